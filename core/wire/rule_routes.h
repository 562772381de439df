#pragma once

#include "core/model/requests/rule_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(Breach, (), (address, key, rule, problem))
BOOST_DESCRIBE_STRUCT(RuleReport, (), (breaches, total, matchesNothing))

} // namespace leto

namespace leto::request {

BOOST_DESCRIBE_STRUCT(SetRules, (), (app, base, rules))
BOOST_DESCRIBE_STRUCT(CheckRules, (), (app, rules))

} // namespace leto::request

namespace leto::wire {

LETO_ROUTE(SetRules, "PUT", "/apps/{app}/rules");
LETO_ROUTE(CheckRules, "POST", "/apps/{app}/rule-checks");

} // namespace leto::wire
