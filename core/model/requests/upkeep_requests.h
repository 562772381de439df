#pragma once

#include "core/model/records/retention.h"
#include "core/model/requests/requests.h"

namespace leto {

struct CheckReport {
    std::size_t namespaces = 0;
    std::size_t releases = 0;
    std::size_t checkpoints = 0;
    /// A sentence for each damage, naming its place. Empty if the store is sound.
    std::vector<std::string> damages{};
};

} // namespace leto

namespace leto::request {

/// Admin of everything. Reads the whole store, and changes nothing.
struct CheckStore {
    static constexpr Traits traits{Lane::SlowRead, Feature::Upkeep, Body::None, Timeout::Hour, Resend::Always};
    using Response = CheckReport;
};

/// Admin of everything. One for each kind of record.
struct ListRetention {
    static constexpr Traits traits{Lane::Read, Feature::Upkeep, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<Retention>;
};

/// Only the store's owner, never through a server. Removes at once what is older, and gives the number of those.
struct SetRetention : Retention {
    static constexpr Traits traits{Lane::Write, Feature::Upkeep, Body::Small, Timeout::Hour, Resend::IfNotRun};
    using Response = std::size_t;
    /// Only count them.
    bool dryRun = false;
};

/// Without the one that no server answers.
using UpkeepRequests = boost::mp11::mp_list<CheckStore, ListRetention>;

} // namespace leto::request
