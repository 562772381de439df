#pragma once

#include "core/model/clock.h"
#include "core/model/result.h"

/// Times and durations as people type them.
namespace leto {

using Duration = std::chrono::milliseconds;

/// "90", "500ms", "30s", "5m", "1h", "2d" or "4w".
Result<Duration> parseDuration(std::string_view text);

/// "2027-03-01 08:00" in local time, or that with Z or an offset such as +08:00; or a delay such as "+90m". A local
/// time that a change of the clocks skips or repeats is refused.
Result<Time> parseFutureTime(std::string_view text, Time now);
/// The same with an age such as "2h" in place of a delay. A date alone is the start of that day.
Result<Time> parsePastTime(std::string_view text, Time now);

} // namespace leto
