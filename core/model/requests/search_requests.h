#pragma once

#include "core/model/records/search.h"
#include "core/model/requests/requests.h"

namespace leto::request {

/// Any user. Covers the current releases that the user may view.
struct Search : SearchQuery {
    static constexpr Traits traits{Lane::SlowRead, Feature::Search, Body::Small, Timeout::Long, Resend::Always};
    using Response = SearchResults;
};

using SearchRequests = boost::mp11::mp_list<Search>;

} // namespace leto::request
