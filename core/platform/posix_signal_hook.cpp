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

void forwardSignal(int signal)
{
    const auto byte = static_cast<unsigned char>(signal);
    if (signalSeen.test_and_set() || write(signalPipe[1], &byte, 1) != 1)
        _exit(128 + signal);
}

} // namespace

SignalHook::SignalHook(std::function<void(int)> onSignal)
{
    if (::pipe(signalPipe.data()) != 0)
        throw std::system_error(errno, std::generic_category(), "pipe");
    for (const int end : signalPipe)
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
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
