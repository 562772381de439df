#pragma once

#include "core/model/release.h"

/// The answers that a review offers to a change's Impact. Each gives the change a new id.
namespace leto {

/// Adds a create for each item that the cluster's clients would lose.
Change withHiddenCopied(Change change, const Impact &impact);
/// Adds the edits of others that the release would ship, so that they are read with the rest.
Change withUnreleasedIncluded(Change change, const Impact &impact);

} // namespace leto
