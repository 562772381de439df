#pragma once

#include "core/model/requests/activity_requests.h"
#include "core/service/call.h"

namespace leto::service {

// timeline.cpp
Result<ChangeList> handle(Call &call, const request::ListActivity &request);
Result<RecordedChange> handle(Call &call, const request::GetActivity &request);
Result<std::vector<ReleaseAt>> handle(Call &call, const request::ListReleasesAt &request);

// reversals.cpp
Result<Reversal> handle(Call &call, const request::ComposeRevert &request);
Result<Reversal> handle(Call &call, const request::ComposeRollback &request);

/// The change with all the outcomes that had an effect, if the caller may view one of them.
Result<ChangeRecord> findChange(Call &call, const std::string &id);

} // namespace leto::service
