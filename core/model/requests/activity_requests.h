#pragma once

#include "core/model/records/activity.h"
#include "core/model/requests/requests.h"

/// The store-wide record of changes. A change is named by its id, or by the first 8 characters or more of it.
namespace leto::request {

/// Any user. Covers the namespaces that the user may view.
struct ListActivity : ActivityQuery {
    static constexpr Traits traits{Lane::SlowRead, Feature::Activity, Body::None, Timeout::Short, Resend::Always};
    using Response = ChangeList;
};

/// View, on one of its namespaces. The others are left out.
struct GetActivity {
    static constexpr Traits traits{Lane::SlowRead, Feature::Activity, Body::None, Timeout::Long, Resend::Always};
    using Response = RecordedChange;
    std::string changeId;
};

/// View, on every namespace of the change within the scope. What undoes it there and keeps later changes: its entries
/// are based on what the change left, so a key that has been changed again is a conflict when it is submitted.
struct ComposeRevert {
    static constexpr Traits traits{Lane::SlowRead, Feature::Activity, Body::None, Timeout::Long, Resend::Always};
    using Response = Reversal;
    std::string changeId;
    std::optional<Scope> scope{};
};

/// Any user. The namespaces in the scope that existed at the time and that the user may view, in the catalog's order.
struct ListReleasesAt {
    static constexpr Traits traits{Lane::SlowRead, Feature::Activity, Body::None, Timeout::Long, Resend::Always};
    using Response = std::vector<ReleaseAt>;
    Scope scope;
    Time time{};
};

/// Any user. What makes the namespaces in the scope that the user may view as they were at the time. It deletes those
/// created since, and restores those deleted since.
struct ComposeRollback {
    static constexpr Traits traits{Lane::SlowRead, Feature::Activity, Body::None, Timeout::Long, Resend::Always};
    using Response = Reversal;
    Scope scope;
    Time time{};
};

using ActivityRequests =
    boost::mp11::mp_list<ListActivity, GetActivity, ComposeRevert, ListReleasesAt, ComposeRollback>;

} // namespace leto::request
