#pragma once

#include "core/model/records/catalog.h"
#include "core/service/served/client_changes.h"
#include "core/service/submit/merged_change.h"

namespace leto::service {

/// Refuses a merged step that would newly give any of its clients what breaks a rule of their app.
Result<> enforceRules(Call &call, SealingStage &sealing, const Step &step, std::span<const ClientChange> clients);

/// Fills in the rules for a catalog whose namespaces are listed.
Result<> addVisibleRules(Call &call, Catalog &catalog, const Scope &scope);

/// A text that differs whenever the rules do.
std::string tagOfRules(std::span<const Rule> rules);

} // namespace leto::service
