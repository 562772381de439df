#pragma once

#include "core/service/served/served_state.h"
#include "core/service/submit/merged_change.h"

namespace leto::service {

/// What a step does to the gray change that its namespace has, and what that hides of the step. `before` has one.
std::vector<Finding> findGrayConsequences(const ItemChangeSet &sent, const Step &step, const ServablePtr &before,
                                          const ServablePtr &after);

/// The keys that a namespace gives its usual or its chosen clients. Empty if it is null, or cannot be layered.
Snapshot keysGivenBy(const ServablePtr &servable, bool withGray);

} // namespace leto::service
