#pragma once

#include "core/model/change/finding.h"

namespace leto {

/// The names of the findings' kinds, each once.
QStringList kindsOf(std::span<const Finding> findings);

} // namespace leto
