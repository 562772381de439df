#pragma once

#include "core/model/clock.h"

#include <QCache>

#include <mutex>

namespace leto {

/// Allows each key a burst of attempts, and then one for each interval. Thread-safe, and bounded in memory.
class Throttle {
public:
    Throttle(int burst, std::chrono::microseconds interval) : m_burst(burst), m_interval(interval) {}

    /// Counts an attempt and returns nothing, or returns how long to wait.
    std::optional<std::chrono::seconds> attempt(const std::string &key, Time now = currentTime());
    /// Takes back an attempt that turned out well.
    void refund(const std::string &key);

private:
    static constexpr qsizetype Keys = 20'000;

    const int m_burst;
    const std::chrono::microseconds m_interval;
    std::mutex m_mutex;
    /// When each key will have its whole burst again.
    QCache<std::string, Time> m_restored{Keys};
};

} // namespace leto
