#pragma once

#include "core/model/address.h"
#include "core/model/requests/request.h"

namespace leto {

struct ListedFile {
    /// In a repository, its path. On Nacos, NAMESPACE/GROUP/DATA-ID.
    std::string path;
    /// Unset if it is left out, and `reason` then says why.
    std::optional<Address> address{};
    QString reason{};
};

struct FileListing {
    /// Empty if none was given and none is recognised.
    std::string layout{};
    /// The folder to which the layout applies; empty for the top.
    std::string folder{};
    /// Those that could be configuration, sorted by path.
    std::vector<ListedFile> files{};
};

/// "left out: REASON"
QString describeLeftOut(const ListedFile &file);
/// One sentence with the layout and the counts.
QString describeListing(const FileListing &listing);

namespace request {

/// Only a backend that keeps files answers: which address each has.
struct ListFiles {
    static constexpr Traits traits{Lane::SlowRead, EveryBackend, Body::None, Timeout::Long, Resend::Always};
    using Response = FileListing;
    /// To try in place of the connection's own.
    std::optional<std::string> layout{};
    std::optional<std::string> folder{};
};

} // namespace request
} // namespace leto
