#pragma once

#include "core/model/palette.h"

#include <map>

namespace leto {

/// By line number, from 0. A line has Tone::Delete if lines were removed just above it, or below the last one.
using LineMarks = std::map<int, Tone>;

LineMarks markChangedLines(std::string_view released, std::string_view edited);

} // namespace leto
