#pragma once

#include "core/service/change_plan.h"

namespace leto::service {

/// What the plan's steps would do beyond their entries.
Result<std::vector<Impact>> findImpacts(Call &call, const Plan &plan);

} // namespace leto::service
