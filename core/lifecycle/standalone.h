#pragma once

#include "core/lifecycle/lifecycle.h"

#include <thread>

/// What only a program's main() does. A core that is embedded in a window or a test leaves all this to its host.
namespace leto {

/// Catches SIGINT, SIGTERM and SIGHUP while it lives; a process has at most one. The first signal calls `onSignal`
/// on a thread of the hook's own, and a second ends the process at once.
class SignalHook {
public:
    explicit SignalHook(std::function<void(int signal)> onSignal);
    ~SignalHook();
    Q_DISABLE_COPY_MOVE(SignalHook)

private:
    std::thread m_thread;
};

/// A Lifecycle::OverrunHandler: names the culprit on standard error and exits with ShutdownFailed.
[[noreturn]] void exitOnOverrun(const QString &culprit);

/// Closes, prints what failed, and returns `status`, or ShutdownFailed if it was 0 and closing was not clean.
int closeAndReport(Lifecycle &lifecycle, int status);

inline constexpr int ShutdownFailed = 5;

} // namespace leto
