#pragma once

#include "core/model/records/proposal.h"

class QWidget;

namespace leto {

class Workspace;

/// Asks for a local time, and schedules the proposal for it if it still has the fingerprint that was read.
void askForSchedule(Workspace &workspace, const Proposal &proposal, const std::string &fingerprint,
                    const Consent &consent, QWidget *parent);

} // namespace leto
