#pragma once

#include "core/model/proposal.h"
#include "core/service/call.h"

namespace leto::service {

/// Requires the role on every namespace of the change, and then that the change is valid.
Result<> authorise(const Call &call, const Change &change, Role role);

/// Fails unless an authorised change would merge now and have an effect.
Result<> checkProposable(Call &call, const Change &change);

/// What lets a change into an environment that requires approval.
struct Clearance {
    std::string emergency{};
    /// The proposal that is being released, if any.
    const Proposal *proposal = nullptr;
};

/// The one road to a release: checks rights and approval, merges with the current releases, and writes the result,
/// whole or not at all.
Result<Receipt> submit(Call &call, const Change &sent, const Clearance &clearance);

} // namespace leto::service
