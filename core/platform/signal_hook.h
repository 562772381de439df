#pragma once

#include <QtGlobal>

#include <functional>
#include <thread>

/// These act on the whole process, so they are for a program's main().
namespace leto::platform {

/// Catches the requests to stop while it lives: SIGINT, SIGTERM and SIGHUP or, on Windows, Ctrl+C, Ctrl+Break and the
/// closing of the console. A process has at most one. The first request calls `onSignal` on a thread of the hook's own,
/// and a second ends the process at once.
class SignalHook {
public:
    explicit SignalHook(std::function<void(int signal)> onSignal);
    ~SignalHook();
    Q_DISABLE_COPY_MOVE(SignalHook)

    /// Returns once the first signal has been handled.
    void wait() { m_thread.join(); }

private:
    std::thread m_thread;
};

/// Takes SIGHUP from the SignalHook, which must be made first, as a request to reload. Windows has no such request.
class ReloadHook {
public:
    ReloadHook();
    ~ReloadHook() { stop(); }
    Q_DISABLE_COPY_MOVE(ReloadHook)

    /// Calls `onReload` on a thread of its own for each request, also for one that came before.
    void start(std::function<void()> onReload);
    void stop();

private:
    std::thread m_thread;
};

/// Ends the process as if the hook had not caught the signal, which tells a calling shell to stop its script too.
void dieOf(int signal);

/// A write past a limit on file size fails, and does not end the process.
void surviveFileSizeLimit();
/// A write to a pipe or socket whose reader has gone fails, and does not end the process.
void surviveBrokenPipes();

} // namespace leto::platform
