#include "core/platform/signal_hook.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace leto::platform {
namespace {

constexpr std::array StopSignals{SIGINT, SIGTERM, SIGHUP};

// A signal handler can reach only globals, and can do little more than write to a pipe.
std::array<int, 2> signalPipe{-1, -1};
std::atomic_flag signalSeen;
/// It is never closed, since a handler may still be running.
std::array<int, 2> reloadPipe{-1, -1};

void forwardSignal(int signal)
{
    const auto byte = static_cast<unsigned char>(signal);
    if (signalSeen.test_and_set() || write(signalPipe[1], &byte, 1) != 1)
        _exit(128 + signal);
}

/// 0 ends the thread that reads.
void forwardReload(int signal)
{
    const int interrupted = errno;
    const auto byte = static_cast<unsigned char>(signal);
    [[maybe_unused]] const auto written = write(reloadPipe[1], &byte, 1);
    errno = interrupted;
}

void openSignalPipe(std::array<int, 2> &ends)
{
    if (::pipe(ends.data()) != 0)
        throw std::system_error(errno, std::generic_category(), "pipe");
    for (const int end : ends)
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
}

} // namespace

SignalHook::SignalHook(std::function<void(int)> onSignal)
{
    openSignalPipe(signalPipe);
    signalSeen.clear();
    m_thread = std::thread([onSignal = std::move(onSignal)] {
        unsigned char signal = 0;
        if (read(signalPipe[0], &signal, 1) == 1)
            onSignal(signal);
    });
    for (const int signal : StopSignals) {
        // A signal that the parent ignores, as nohup does SIGHUP, stays ignored.
        if (std::signal(signal, forwardSignal) == SIG_IGN && signal == SIGHUP)
            std::signal(signal, SIG_IGN);
    }
}

SignalHook::~SignalHook()
{
    for (const int signal : StopSignals) {
        if (std::signal(signal, SIG_DFL) == SIG_IGN)
            std::signal(signal, SIG_IGN);
    }
    ::close(signalPipe[1]);
    if (m_thread.joinable())
        m_thread.join();
    ::close(signalPipe[0]);
}

ReloadHook::ReloadHook()
{
    openSignalPipe(reloadPipe);
    std::signal(SIGHUP, forwardReload);
}

void ReloadHook::start(std::function<void()> onReload)
{
    m_thread = std::thread([onReload = std::move(onReload)] {
        for (unsigned char signal = 0; read(reloadPipe[0], &signal, 1) == 1 && signal != 0;)
            onReload();
    });
}

void ReloadHook::stop()
{
    std::signal(SIGHUP, SIG_IGN);
    if (!m_thread.joinable())
        return;
    forwardReload(0);
    m_thread.join();
}

void dieOf(int signal)
{
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void surviveFileSizeLimit()
{
    std::signal(SIGXFSZ, SIG_IGN);
}

void surviveBrokenPipes()
{
    std::signal(SIGPIPE, SIG_IGN);
}

} // namespace leto::platform
