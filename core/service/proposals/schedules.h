#pragma once

#include "core/model/requests/schedule_requests.h"
#include "core/service/ledger.h"

namespace leto::service {

/// Releases the proposal that has been due for longest, or holds it, and notes that in `done`. It decides under the
/// write lock and ends the schedule in the release's transaction, which is why several nodes release it only once.
Result<> runDueSchedule(Ledger &ledger, Time now, DueWork &done);

} // namespace leto::service
