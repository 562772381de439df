#include "core/platform/child_process.h"
#include "core/platform/signal_hook.h"

#include <QDeadlineTimer>
#include <QThread>

#include <windows.h>

#include <atomic>
#include <bit>
#include <csignal>

namespace leto::platform {
namespace {

// A handler can reach only globals.
std::atomic<DWORD> forwardingTarget = 0;
std::atomic<bool> hasStopRequest = false;
std::atomic<bool> isForService = false;
std::atomic<DWORD> graceMilliseconds = 0;

/// A service has a group of its own, which hears only Ctrl+Break. Any other child has had the request too. Ending this
/// process ends the child.
BOOL WINAPI forwardToChild(DWORD request)
{
    if (hasStopRequest.exchange(true) && isForService)
        dieOf(SIGINT);
    if (isForService) {
        SignalForwarder::forwardTo(forwardingTarget);
        Sleep(graceMilliseconds);
        dieOf(SIGINT);
    }
    // When the console closes, Windows ends the process as soon as this returns, or else after five seconds.
    if (request != CTRL_C_EVENT && request != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

bool hasMembers(HANDLE job)
{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION counts{};
    return QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &counts, sizeof counts, nullptr)
        && counts.ActiveProcesses > 0;
}

} // namespace

ChildProcess::ChildProcess(Kind kind)
    : m_group(std::bit_cast<qintptr>(CreateJobObjectW(nullptr, nullptr))), m_hasGroup(kind == Kind::Service)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = kind == Kind::Helper ? 0 : JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(std::bit_cast<HANDLE>(m_group), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    setProcessChannelMode(ForwardedChannels);
    setInputChannelMode(ForwardedInputChannel);
    setCreateProcessArgumentsModifier([kind](CreateProcessArguments *arguments) {
        if (kind == Kind::Service)
            arguments->flags |= CREATE_NEW_PROCESS_GROUP;
        if (kind == Kind::Helper)
            arguments->startupInfo->hStdOutput = arguments->startupInfo->hStdError;
    });
}

ChildProcess::~ChildProcess()
{
    CloseHandle(std::bit_cast<HANDLE>(m_group));
}

void ChildProcess::setShellCommand(const QString &line)
{
    setProgram(qEnvironmentVariable("COMSPEC", QStringLiteral("cmd.exe")));
    setNativeArguments(QStringLiteral("/d /s /c \"") + line + u'"');
}

bool ChildProcess::launch()
{
    start();
    if (!waitForStarted(-1))
        return false;
    if (HANDLE process = OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, static_cast<DWORD>(processId()))) {
        AssignProcessToJobObject(std::bit_cast<HANDLE>(m_group), process);
        CloseHandle(process);
    }
    return true;
}

int ChildProcess::exitStatusOfShell() const
{
    return exitCode();
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): as on POSIX.
void ChildProcess::send(int /*signal*/) {}

bool ChildProcess::stop(std::chrono::milliseconds grace)
{
    const QDeadlineTimer deadline(grace);
    auto *job = std::bit_cast<HANDLE>(m_group);
    if (m_hasGroup && state() == Running)
        GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, static_cast<DWORD>(processId()));
    terminate();
    bool hasEnded = state() == NotRunning || waitForFinished(static_cast<int>(deadline.remainingTime()));
    while (hasEnded && hasMembers(job) && (hasEnded = !deadline.hasExpired()))
        QThread::msleep(5);
    if (!hasEnded) {
        TerminateJobObject(job, 1);
        kill();
        waitForFinished(-1);
    }
    return hasEnded;
}

SignalForwarder::SignalForwarder(ChildProcess::Kind kind, std::chrono::milliseconds grace)
{
    isForService = kind == ChildProcess::Kind::Service;
    graceMilliseconds = static_cast<DWORD>(grace.count());
    SetConsoleCtrlHandler(forwardToChild, TRUE);
}

SignalForwarder::~SignalForwarder()
{
    // Removing a handler waits for one that is running, and after the console has closed that never returns.
    if (!hasStopRequest)
        SetConsoleCtrlHandler(forwardToChild, FALSE);
}

void SignalForwarder::forwardTo(qint64 processId)
{
    forwardingTarget = static_cast<DWORD>(processId);
    if (processId > 0 && hasStopRequest && isForService)
        GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, forwardingTarget);
}

bool SignalForwarder::wasAskedToStop()
{
    return hasStopRequest;
}

std::optional<int> signalNamed(const QString & /*name*/)
{
    return std::nullopt;
}

QString replaceProcess(const QString & /*path*/, const QStringList & /*words*/,
                       const QProcessEnvironment & /*environment*/)
{
    return qt_error_string(ERROR_NOT_SUPPORTED);
}

} // namespace leto::platform
