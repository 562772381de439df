#pragma once

#include "core/model/requests/requests.h"

namespace leto {

struct NewFreeze {
    Freeze freeze{};
    /// Its scope has no namespace yet.
    bool matchesNothing = false;
    /// The proposals that are scheduled within it, and so will be held.
    std::vector<ProposalId> schedules{};
};

} // namespace leto

/// Approval rules and freezes.
namespace leto::request {

/// Any user. The rules for Catalog::approvalRules.
struct ListApprovalRules {
    static constexpr Traits traits{Lane::SlowRead, Feature::Accounts, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<ApprovalRule>;
};

/// Admin of the scope, which is APP/ENV; either part may be "*". Replaces the rule for exactly that scope.
struct SetApprovalRule {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = ScopeMatch;
    Scope scope;
    bool required = true;
    int count = 1;
    std::string group{};
};

/// Admin of the scope. Catalog::freezes lists them.
struct AddFreeze {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = NewFreeze;
    Scope scope;
    Time until{};
    /// If unset, now.
    std::optional<Time> from{};
    std::string reason{};
};

/// Admin of the freeze's scope.
struct LiftFreeze {
    static constexpr Traits traits{Lane::Write, Feature::Accounts, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::int64_t id = 0;
};

using PolicyRequests = boost::mp11::mp_list<ListApprovalRules, SetApprovalRule, AddFreeze, LiftFreeze>;

} // namespace leto::request
