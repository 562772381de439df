#pragma once

#include <QString>

#include <chrono>

namespace leto {

using Time = std::chrono::sys_time<std::chrono::microseconds>;

Time currentTime();

/// ISO 8601 in UTC, to the second: 2027-01-02T08:00:00Z.
QString toIsoString(Time time);
/// For a sentence, by the local clock: 2027-01-02 09:00 CET.
QString toLocalString(Time time);

} // namespace leto
