#pragma once

#include "core/model/requests/schedule_requests.h"
#include "core/service/call.h"

namespace leto::service {

/// Releases the proposal that has been due for longest, or holds it, and notes that in `done`. It decides under the
/// write lock and ends the schedule in the release's transaction, which is why several nodes release it only once.
Result<> runDueSchedule(Ledger &ledger, Time now, DueWork &done);

/// Holds every schedule that waits, and returns their proposals.
Result<std::vector<ProposalId>> holdSchedules(Call &call, const QString &reason);

} // namespace leto::service
