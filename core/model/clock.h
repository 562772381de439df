#pragma once

#include <QString>

#include <chrono>

namespace leto {

using Time = std::chrono::sys_time<std::chrono::microseconds>;

Time currentTime();

/// ISO 8601 in UTC, to the second: 2027-01-02T08:00:00Z.
QString toIsoString(Time time);

} // namespace leto
