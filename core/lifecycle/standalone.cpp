#include "core/lifecycle/standalone.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

namespace leto {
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

void printLine(const QString &line)
{
    std::fputs((toUtf8(line) + '\n').c_str(), stderr);
}

} // namespace

SignalHook::SignalHook(std::function<void(int)> onSignal)
{
    if (pipe2(signalPipe.data(), O_CLOEXEC) != 0)
        throw std::system_error(errno, std::generic_category(), "pipe");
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
    m_thread.join();
    ::close(signalPipe[0]);
}

void exitOnOverrun(const QString &culprit)
{
    printLine(fill(QObject::tr("Shutdown ran past its deadline in: %1"), culprit));
    _exit(ShutdownFailed);
}

int closeAndReport(Lifecycle &lifecycle, int status)
{
    const ShutdownReport report = lifecycle.close();
    for (const QString &failure : report.failures)
        printLine(fill(QObject::tr("Shutdown failed in %1"), failure));
    return status == 0 && !report.isClean() ? ShutdownFailed : status;
}

} // namespace leto
