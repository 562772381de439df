#pragma once

#include "core/model/palette.h"
#include "core/model/records/proposal.h"

/// How a proposal is put into words, as plain text.
namespace leto {

/// "Open", "Awaiting approval", "Approved", "Scheduled", "Held", "Released", "Rejected" or "Withdrawn".
QString stateText(const Proposal &proposal);
/// Followed by the time of its release, or by why it is held.
QString stateWithSchedule(const Proposal &proposal);
std::optional<Tone> stateTone(const Proposal &proposal);

/// Who has approved it and what is missing, as sentences; empty if there is neither.
QString approvalText(const Proposal &proposal);
/// When it goes out, or why it did not, as a sentence; empty if it has no schedule.
QString scheduleText(const Proposal &proposal);
/// The local date and time, to the minute, with the zone.
QString zonedTime(Time time);

/// Its namespaces, and which of them it does a gray step in.
QString targetsText(const Proposal &proposal);
EntryCounts countsOf(const Proposal &proposal);

/// "mei approved"
QString describeEvent(const ProposalEvent &event);

} // namespace leto
