#pragma once

#include "core/model/records/proposal.h"

class QWidget;

/// A proposal on git is a branch, which is reviewed on the git host.
namespace leto {

class Banner;

/// Names the branch, with the host's link to open or copy.
void showSideBranch(const Proposal &proposal, QWidget *window);
/// Adds buttons for that link to the banner's message, if the host has printed one.
void offerLink(Banner &banner, const Proposal &proposal);

} // namespace leto
