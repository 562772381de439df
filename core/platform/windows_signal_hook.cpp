#include "core/platform/process.h"
#include "core/platform/signal_hook.h"

#include <windows.h>

#include <atomic>
#include <csignal>

namespace leto::platform {
namespace {

// A handler can reach only globals. The event is never closed, since a handler may still be running.
HANDLE stopEvent = nullptr;
std::atomic<int> stopSignal = 0;

BOOL WINAPI forwardRequest(DWORD request)
{
    const bool isKey = request == CTRL_C_EVENT || request == CTRL_BREAK_EVENT;
    if (stopSignal.exchange(isKey ? SIGINT : SIGTERM) != 0)
        dieOf(SIGINT);
    SetEvent(stopEvent);
    // When the console closes, Windows ends the process as soon as this returns, or else after five seconds.
    if (!isKey)
        Sleep(INFINITE);
    return TRUE;
}

} // namespace

SignalHook::SignalHook(std::function<void(int)> onSignal)
{
    if (!stopEvent)
        stopEvent = CreateEventW(nullptr, TRUE, FALSE, nullptr);
    ResetEvent(stopEvent);
    stopSignal = 0;
    m_thread = std::thread([onSignal = std::move(onSignal)] {
        WaitForSingleObject(stopEvent, INFINITE);
        if (const int signal = stopSignal)
            onSignal(signal);
    });
    SetConsoleCtrlHandler(forwardRequest, TRUE);
}

SignalHook::~SignalHook()
{
    // Removing a handler waits for one that is running, and after the console has closed that never returns.
    if (stopSignal != SIGTERM)
        SetConsoleCtrlHandler(forwardRequest, FALSE);
    SetEvent(stopEvent);
    if (m_thread.joinable())
        m_thread.join();
}

ReloadHook::ReloadHook() = default;
// NOLINTBEGIN(performance-unnecessary-value-param, readability-convert-member-functions-to-static): as on POSIX.
void ReloadHook::start(std::function<void()> /*onReload*/) {}
void ReloadHook::stop() {}
// NOLINTEND(performance-unnecessary-value-param, readability-convert-member-functions-to-static)

void dieOf(int /*signal*/)
{
    exitAtOnce(static_cast<int>(STATUS_CONTROL_C_EXIT));
}

// On Windows such writes fail with an error anyway.
void surviveFileSizeLimit() {}
void surviveBrokenPipes() {}

} // namespace leto::platform
