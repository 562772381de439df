#pragma once

#include "core/model/change/change.h"

namespace leto {

class Draft;

/// describeOtherChange() for a conflict on lines of a document, which have no key to name.
QString describeOtherTextChange(const std::optional<Stamp> &changedIn);

/// How many conflicts the draft has, and who caused the first, when and in which release. Empty if it has none.
QString describeConflicts(const Draft &draft);

} // namespace leto
