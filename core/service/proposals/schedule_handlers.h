#pragma once

#include "core/model/requests/schedule_requests.h"
#include "core/service/call.h"

namespace leto::service {

Result<Proposal> handle(Call &call, const request::ScheduleProposal &request);
Result<Proposal> handle(Call &call, const request::UnscheduleProposal &request);

} // namespace leto::service
