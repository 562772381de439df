#pragma once

#include "core/model/change/change.h"
#include "core/model/clock.h"

/// A revision is about the time of its write, in microseconds. Each has a tick of 2^20 microseconds to itself, and the
/// tick's number is its notification id, which some of Apollo's clients keep in 32 bits. A burst of writes therefore
/// runs ahead of the clock.
namespace leto {

Revision nextRevision(Revision last, Time now);
/// For a store that goes on from an earlier state: beyond the revisions that the lost writes can have taken.
Revision revisionAfterLoss(Revision last, Time now);

/// 0 for no revision.
std::int64_t notificationIdOf(Revision revision);
/// The lowest that has the id.
Revision revisionOfNotification(std::int64_t id);

} // namespace leto
