#pragma once

#include "core/service/served/client_changes.h"
#include "core/service/submit/merged_change.h"

namespace leto::service {

/// What a step does that its diff does not show. `sent` is its set, and `clients` what ClientChanges says of it.
Result<std::vector<Finding>> findConsequences(Call &call, ClientChanges &served, std::span<const ClientChange> clients,
                                              const ItemChangeSet &sent, const Step &step, Origin origin);

/// For a reply or a receipt: they list about 100,000 keys in all, and count the rest.
std::vector<Finding> withFewerKeys(std::vector<Finding> findings);
/// The same, and without the keys and remedies that come from a namespace which the caller may not view.
std::vector<Finding> visibleFindings(const Call &call, std::vector<Finding> findings);

/// Fails unless each finding that needs consent has it: now, or among the `accepted` of a proposal. What is given now
/// is audited.
Result<> requireConsent(Call &call, const Change &change, std::span<const Finding> findings, const Consent &consent,
                        std::span<const Finding> accepted = {});

} // namespace leto::service
