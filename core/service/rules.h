#pragma once

#include "core/model/catalog.h"
#include "core/service/change_plan.h"

namespace leto::service {

/// Refuses a merged step that would newly break a rule of the namespace's app.
Result<> enforceRules(Call &call, const Step &step);

/// Fills in the rules for a catalog whose namespaces are listed.
Result<> addVisibleRules(Call &call, Catalog &catalog);

/// A text that differs whenever the rules do.
std::string tagOfRules(std::span<const Rule> rules);

} // namespace leto::service
