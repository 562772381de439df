#pragma once

#include "core/model/clock.h"
#include "core/model/result.h"

namespace leto::cli {

/// Reads "+90m", "2027-03-01 08:00" in local time, or that with Z or an offset such as +08:00. A local time that a
/// change of the clocks skips or repeats is refused.
Result<Time> parseReleaseTime(const std::string &text, Time now);

} // namespace leto::cli
