#include "core/platform/child_process.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QThread>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>

#include <sys/wait.h>
#include <unistd.h>
#ifdef Q_OS_LINUX
#include <sys/prctl.h>
#endif

namespace leto::platform {
namespace {

struct NamedSignal {
    const char *name;
    int number;
};

constexpr std::array<NamedSignal, 7> ForwardedSignals{{{"HUP", SIGHUP},
                                                       {"INT", SIGINT},
                                                       {"QUIT", SIGQUIT},
                                                       {"TERM", SIGTERM},
                                                       {"USR1", SIGUSR1},
                                                       {"USR2", SIGUSR2},
                                                       {"WINCH", SIGWINCH}}};

// A signal handler can reach only globals.
std::atomic<pid_t> forwardingTarget = 0;
std::atomic<int> stopRequest = 0;
std::array<struct sigaction, ForwardedSignals.size()> earlierActions{};

void forwardToChild(int signal, siginfo_t *info, void * /*context*/)
{
    const int interrupted = errno;
    if (signal == SIGTERM || signal == SIGINT)
        stopRequest = signal;
    // A terminal signals its whole group, so a child in that group has the signal already.
    const pid_t target = forwardingTarget;
    const bool isFromTerminal = signal != SIGHUP && info->si_code != SI_USER && info->si_code != SI_QUEUE;
    if (target > 0 && (!isFromTerminal || ::getpgid(target) != ::getpgrp()))
        ::kill(target, signal);
    errno = interrupted;
}

/// A program inherits the signals that this one ignores.
void restoreIgnoredSignals()
{
    std::signal(SIGPIPE, SIG_DFL);
    std::signal(SIGXFSZ, SIG_DFL);
}

bool hasMembers(pid_t group)
{
    // As a container's first process, this one inherits the orphans.
    while (::waitpid(-group, nullptr, WNOHANG) > 0) {
    }
    return ::kill(-group, 0) == 0;
}

std::vector<char *> pointersTo(std::vector<QByteArray> &texts)
{
    std::vector<char *> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(), [](QByteArray &text) { return text.data(); });
    return pointers;
}

std::vector<QByteArray> bytesOfEach(const QStringList &texts)
{
    std::vector<QByteArray> bytes;
    std::ranges::transform(texts, std::back_inserter(bytes), &QFile::encodeName);
    return bytes;
}

} // namespace

ChildProcess::ChildProcess(Kind kind) : m_hasGroup(::isatty(STDIN_FILENO) == 0)
{
    setProcessChannelMode(ForwardedChannels);
    setInputChannelMode(ForwardedInputChannel);
    setChildProcessModifier([kind, hasGroup = m_hasGroup] {
        restoreIgnoredSignals();
        if (hasGroup)
            ::setpgid(0, 0);
        if (kind == Kind::Helper)
            ::dup2(STDERR_FILENO, STDOUT_FILENO);
#ifdef Q_OS_LINUX
        else
            ::prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    });
}

ChildProcess::~ChildProcess() = default;

void ChildProcess::setShellCommand(const QString &line)
{
    setProgram(QStringLiteral("/bin/sh"));
    setArguments({QStringLiteral("-c"), line});
}

bool ChildProcess::launch()
{
    start();
    const bool hasStarted = waitForStarted(-1);
    m_group = hasStarted && m_hasGroup ? processId() : 0;
    return hasStarted;
}

int ChildProcess::exitStatusOfShell() const
{
    return exitStatus() == CrashExit ? 128 + exitCode() : exitCode();
}

void ChildProcess::send(int signal)
{
    if (state() == Running)
        ::kill(static_cast<pid_t>(processId()), signal);
}

bool ChildProcess::stop(std::chrono::milliseconds grace)
{
    const QDeadlineTimer deadline(grace);
    const auto group = static_cast<pid_t>(std::exchange(m_group, 0));
    send(SIGTERM);
    bool hasEnded = state() == NotRunning || waitForFinished(static_cast<int>(deadline.remainingTime()));
    // A script that has not passed the signal on leaves its programs behind.
    if (hasEnded && group != 0 && ::kill(-group, SIGTERM) == 0) {
        while (!(hasEnded = !hasMembers(group)) && !deadline.hasExpired())
            QThread::msleep(5);
    }
    if (!hasEnded) {
        if (group != 0)
            ::kill(-group, SIGKILL);
        kill();
        waitForFinished(-1);
    }
    return hasEnded;
}

SignalForwarder::SignalForwarder(ChildProcess::Kind /*kind*/, std::chrono::milliseconds /*grace*/)
{
    struct sigaction action {};
    action.sa_sigaction = forwardToChild;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    for (std::size_t i = 0; i < ForwardedSignals.size(); ++i) {
        ::sigaction(ForwardedSignals[i].number, nullptr, &earlierActions[i]);
        // One that the parent ignores, as nohup does SIGHUP, stays ignored in the child too.
        if (earlierActions[i].sa_handler != SIG_IGN)
            ::sigaction(ForwardedSignals[i].number, &action, nullptr);
    }
}

SignalForwarder::~SignalForwarder()
{
    for (std::size_t i = 0; i < ForwardedSignals.size(); ++i)
        ::sigaction(ForwardedSignals[i].number, &earlierActions[i], nullptr);
}

void SignalForwarder::forwardTo(qint64 processId)
{
    forwardingTarget = static_cast<pid_t>(processId);
    if (processId > 0 && stopRequest != 0)
        ::kill(forwardingTarget, stopRequest);
}

bool SignalForwarder::wasAskedToStop()
{
    return stopRequest != 0;
}

std::optional<int> signalNamed(const QString &name)
{
    const QString upper = name.toUpper();
    for (const auto &[known, number] : ForwardedSignals) {
        if (upper == QLatin1String(known) || upper == QStringLiteral("SIG") + QLatin1String(known))
            return number;
    }
    return std::nullopt;
}

QString replaceProcess(const QString &path, const QStringList &words, const QProcessEnvironment &environment)
{
    std::vector<QByteArray> arguments = bytesOfEach(words);
    std::vector<QByteArray> variables = bytesOfEach(environment.toStringList());
    restoreIgnoredSignals();
    ::execve(QFile::encodeName(path).constData(), pointersTo(arguments).data(), pointersTo(variables).data());
    return qt_error_string(errno);
}

} // namespace leto::platform
