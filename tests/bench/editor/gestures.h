#pragma once

#include <QString>

#include <functional>
#include <optional>

namespace leto::bench {

inline constexpr double Frame = 16;

/// Reports the median time of a gesture with the painting that follows it, and how much of that the window's thread
/// was busy, which other programs on the machine do not inflate.
void measureGesture(const QString &name, std::optional<double> goal, int runs,
                    const std::function<void(int run)> &gesture, const std::function<void()> &undo = {});

} // namespace leto::bench
