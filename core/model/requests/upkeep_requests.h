#pragma once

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

using UpkeepRequests = boost::mp11::mp_list<CheckStore>;

} // namespace leto::request
