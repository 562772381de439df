#pragma once

#include "core/model/requests/upkeep_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(CheckReport, (), (namespaces, releases, checkpoints, damages))
BOOST_DESCRIBE_STRUCT(Retention, (), (what, days))

} // namespace leto

namespace leto::request {

BOOST_DESCRIBE_STRUCT(CheckStore, (), ())
BOOST_DESCRIBE_STRUCT(ListRetention, (), ())

} // namespace leto::request

namespace leto::wire {

LETO_ROUTE(CheckStore, "GET", "/check");
LETO_ROUTE(ListRetention, "GET", "/retention");

} // namespace leto::wire
