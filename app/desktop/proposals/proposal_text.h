#pragma once

#include "core/model/palette.h"
#include "core/model/proposal.h"

/// How a proposal is put into words, as plain text.
namespace leto {

/// "Open", "Awaiting approval", "Approved", "Released", "Rejected" or "Withdrawn".
QString stateText(const Proposal &proposal);
std::optional<Tone> stateTone(const Proposal &proposal);

/// Its namespaces.
QString targetsText(const Proposal &proposal);
EntryCounts countsOf(const Proposal &proposal);

/// "mei approved"
QString describeEvent(const ProposalEvent &event);

} // namespace leto
