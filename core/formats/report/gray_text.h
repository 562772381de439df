#pragma once

#include "core/model/change/change.h"

namespace leto {

/// A sentence, on one line, about the set's gray step. Empty if it has none.
QString describeGrayStep(const ItemChangeSet &set);

} // namespace leto
