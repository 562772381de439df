#pragma once

#include <QOperatingSystemVersion>
#include <QProcess>

#include <chrono>
#include <optional>

namespace leto::platform {

/// A program on this process's standard streams, along with whatever it starts. On a terminal, POSIX keeps it in this
/// process's group, so that it can read there; then only the program itself is stopped.
class ChildProcess : public QProcess {
public:
    enum class Kind {
        /// It ends if this process dies.
        Service,
        /// The same, but it is never asked to stop, so on Windows it gets the console's keys itself.
        Foreground,
        /// What it prints goes to standard error, and what it starts may outlive it.
        Helper,
    };

    explicit ChildProcess(Kind kind);
    ~ChildProcess() override;
    Q_DISABLE_COPY_MOVE(ChildProcess)

    /// In place of a program and arguments: a line for /bin/sh, or for cmd.exe.
    void setShellCommand(const QString &line);
    /// Returns whether it has started.
    bool launch();
    /// As a shell gives it: 128 and the signal, if one has ended the program.
    int exitStatusOfShell() const;

    /// A signal of signalNamed().
    void send(int signal);
    /// Asks with SIGTERM or Ctrl+Break, and kills what is left after `grace`. Returns whether asking was enough.
    bool stop(std::chrono::milliseconds grace);

private:
    /// POSIX's process group, or Windows's job. 0 for none.
    qintptr m_group = 0;
    bool m_hasGroup = false;
};

/// While it lives, the signals that this process is sent go to a child instead. It takes them from the SignalHook.
class SignalForwarder {
public:
    /// On Windows, a service that has not ended `grace` after a request to stop is killed.
    SignalForwarder(ChildProcess::Kind kind, std::chrono::milliseconds grace);
    ~SignalForwarder();
    Q_DISABLE_COPY_MOVE(SignalForwarder)

    /// 0 for nobody. A request to stop that has come before is passed on too.
    static void forwardTo(qint64 processId);
    /// SIGTERM, SIGINT, or their like on Windows.
    static bool wasAskedToStop();
};

/// By a name such as HUP or SIGUSR1, in any letter case. Windows has none.
std::optional<int> signalNamed(const QString &name);

inline constexpr bool CanReplaceProcess = QOperatingSystemVersion::currentType() != QOperatingSystemVersion::Windows;
/// Makes this process the program, and returns only the cause of a failure.
QString replaceProcess(const QString &path, const QStringList &words, const QProcessEnvironment &environment);

} // namespace leto::platform
