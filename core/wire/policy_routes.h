#pragma once

#include "core/model/requests/policy_requests.h"
#include "core/wire/account_routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(ApprovalRule, (), (scope, count, group))
BOOST_DESCRIBE_STRUCT(NewFreeze, (), (freeze, matchesNothing, schedules))

} // namespace leto

namespace leto::request {

BOOST_DESCRIBE_STRUCT(ListApprovalRules, (), ())
BOOST_DESCRIBE_STRUCT(SetApprovalRule, (), (scope, required, count, group))
BOOST_DESCRIBE_STRUCT(AddFreeze, (), (scope, until, from, reason))
BOOST_DESCRIBE_STRUCT(LiftFreeze, (), (id))

} // namespace leto::request

namespace leto::wire {

LETO_ROUTE(ListApprovalRules, "GET", "/approval-rules");
LETO_ROUTE(SetApprovalRule, "POST", "/approval-rules");
LETO_ROUTE(AddFreeze, "POST", "/freezes");
LETO_ROUTE(LiftFreeze, "DELETE", "/freezes/{id}");

} // namespace leto::wire
