#include "app/cli/applications/supervisor.h"

#include <QFileInfo>

namespace leto::cli {

using platform::ChildProcess;
using platform::SignalForwarder;

namespace {

ChildProcess::Kind kindOfChild(const FollowOptions &options)
{
    return options.watch ? ChildProcess::Kind::Service : ChildProcess::Kind::Foreground;
}

std::chrono::milliseconds graceOf(const Launch &launch)
{
    constexpr std::chrono::milliseconds Longest(INT_MAX);
    return std::min(std::chrono::ceil<std::chrono::milliseconds>(launch.grace), Longest);
}

} // namespace

Status Launch::refuse(Session &session, const QString &cause) const
{
    constexpr int CannotRun = 126;
    constexpr int NotFound = 127;
    session.report(
        {ErrorKind::Invalid, fill(QObject::tr("Cannot start %1: %2"), inQuotes(toUtf8(words.front())), cause)});
    return static_cast<Status>(QFileInfo::exists(path) ? CannotRun : NotFound);
}

Supervisor::Supervisor(Session &session, Follower &follower, const FollowOptions &options, const Launch &launch)
    : m_session(session), m_follower(follower), m_options(options), m_launch(launch),
      m_forwarder(kindOfChild(options), graceOf(launch)), m_program(kindOfChild(options))
{
    m_program.setProgram(launch.path);
    m_program.setArguments(launch.words.mid(1));
    QObject::connect(&m_program, &QProcess::finished, [&follower] {
        SignalForwarder::forwardTo(0);
        follower.wake();
    });
}

Status Supervisor::run(Variables variables, std::optional<ServedCopies> copies)
{
    m_variables = std::move(variables);
    start(m_variables);
    awaitSettling(std::move(copies));
    while (m_program.state() == QProcess::Running && !m_follower.isInterrupted()) {
        std::optional<ServedCopies> news = m_follower.next(m_unconfirmed ? m_settled : QDeadlineTimer::Forever);
        if (m_program.state() != QProcess::Running)
            break;
        if (m_unconfirmed && m_settled.hasExpired())
            confirm();
        if (news && m_options.watch && !SignalForwarder::wasAskedToStop())
            apply(std::move(*news));
    }
    // What a program leaves running when it is told to stop would have no supervisor.
    if (m_options.watch && (SignalForwarder::wasAskedToStop() || m_follower.isInterrupted()))
        m_program.stop(graceOf(m_launch));

    const Status status = m_program.error() == QProcess::FailedToStart
        ? m_launch.refuse(m_session, m_program.errorString())
        : static_cast<Status>(m_program.exitStatusOfShell());
    if (m_unconfirmed && status == Status::Done)
        confirm();
    else if (m_unconfirmed && !SignalForwarder::wasAskedToStop())
        m_follower.report(*m_unconfirmed, ApplyFailure::Start);
    m_follower.flush();
    return status;
}

bool Supervisor::start(const Variables &variables)
{
    m_program.setProcessEnvironment(environmentWith(variables));
    const bool hasStarted = m_program.launch();
    SignalForwarder::forwardTo(m_program.processId());
    return hasStarted;
}

void Supervisor::apply(ServedCopies copies)
{
    Result<Variables> variables = variablesOf(copies, m_options.section, m_launch.prefix);
    if (!variables)
        return reject(copies, ApplyFailure::Keys, variables.error().message);
    if (*variables == m_variables)
        m_unconfirmed = std::move(copies);
    else if (m_launch.signal)
        signalWith(std::move(*variables), std::move(copies));
    else
        restartWith(std::move(*variables), std::move(copies));
}

void Supervisor::restartWith(Variables variables, ServedCopies copies)
{
    m_session.notice(fill(QObject::tr("letoctl: restarting %1 for a release"), printable(toUtf8(m_launch.words[0]))));
    if (!m_program.stop(graceOf(m_launch)))
        m_session.notice(QObject::tr("letoctl: it did not stop in time, and was killed"));
    if (SignalForwarder::wasAskedToStop())
        return;
    if (start(variables)) {
        m_variables = std::move(variables);
        return awaitSettling(std::move(copies));
    }
    reject(copies, ApplyFailure::Start, m_program.errorString());
    start(m_variables);
}

void Supervisor::signalWith(Variables variables, ServedCopies copies)
{
    // A running program's variables cannot change, so this is where it finds the new ones.
    if (const Result<> saved = m_launch.kept ? m_launch.kept->save(variables) : Result<>(); !saved)
        return reject(copies, ApplyFailure::Write, saved.error().message);
    m_variables = std::move(variables);
    m_program.send(m_launch.signal.value_or(0));
    awaitSettling(std::move(copies));
}

void Supervisor::awaitSettling(std::optional<ServedCopies> copies)
{
    m_unconfirmed = std::move(copies);
    m_settled.setRemainingTime(m_launch.settling);
}

void Supervisor::confirm()
{
    if (const Result<> saved = m_launch.kept ? m_launch.kept->save(m_variables) : Result<>(); !saved)
        m_session.notice(QStringLiteral("letoctl: ") + saved.error().message);
    if (const auto copies = std::exchange(m_unconfirmed, std::nullopt))
        m_follower.report(*copies);
}

void Supervisor::reject(const ServedCopies &copies, ApplyFailure failure, const QString &cause)
{
    m_session.notice(fill(QObject::tr("letoctl: the program keeps its old variables: %1"), cause));
    // To confirm an earlier release later would hide this failure.
    m_unconfirmed.reset();
    m_follower.report(copies, failure);
}

} // namespace leto::cli
