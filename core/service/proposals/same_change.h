#pragma once

#include "core/model/records/proposal.h"
#include "core/service/secrets/sealing_stage.h"

namespace leto::service {

/// An open proposal that the caller may view, and that holds this change under any id. An approved one comes first.
///
/// The same secret sealed twice gives two fingerprints. They count as the same only for a caller who may reveal both,
/// or who sent both in clear: anyone else would learn whether a guess is right.
Result<std::optional<Proposal>> findProposalWithContent(Call &call, const SealingStage &sealing);

} // namespace leto::service
