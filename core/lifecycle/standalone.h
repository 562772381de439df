#pragma once

#include "core/lifecycle/lifecycle.h"

/// What only a program's main() does. A core that is embedded in a window or a test leaves all this to its host.
namespace leto {

/// A Lifecycle::OverrunHandler: names the culprit on standard error and exits with ShutdownFailed.
[[noreturn]] void exitOnOverrun(const QString &culprit);

/// Closes, prints what failed, and returns `status`, or ShutdownFailed if it was 0 and closing was not clean.
int closeAndReport(Lifecycle &lifecycle, int status);

inline constexpr int ShutdownFailed = 5;

} // namespace leto
