#pragma once

#include "core/model/requests/schedule_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(DueWork, (), (released, held, delivered, undelivered))

} // namespace leto

namespace leto::request {

BOOST_DESCRIBE_STRUCT(ScheduleProposal, (), (id, fingerprint, time, accept))
BOOST_DESCRIBE_STRUCT(UnscheduleProposal, (), (id))

} // namespace leto::request

namespace leto::wire {

LETO_ROUTE(ScheduleProposal, "PUT", "/proposals/{id}/schedule");
LETO_ROUTE(UnscheduleProposal, "DELETE", "/proposals/{id}/schedule");

} // namespace leto::wire
