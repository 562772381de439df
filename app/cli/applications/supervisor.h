#pragma once

#include "app/cli/applications/follower.h"
#include "app/cli/applications/kept_copy.h"
#include "core/platform/child_process.h"

namespace leto::cli {

/// What "letoctl run" starts, and how.
struct Launch {
    /// The program's file, and its words from its name on.
    QString path;
    QStringList words;
    std::string prefix;
    /// Sent on a release, in place of a restart.
    std::optional<int> signal;
    Duration grace = std::chrono::seconds(10);
    /// How long the program must stay up for a release to count as applied.
    Duration settling = std::chrono::seconds(1);
    std::optional<KeptCopy> kept;

    /// Says why, and gives a shell's status for it.
    Status refuse(Session &session, const QString &cause) const;
};

/// Runs a program until it ends by itself, and gives it each release that changes its variables.
class Supervisor {
public:
    Supervisor(Session &session, Follower &follower, const FollowOptions &options, const Launch &launch);

    /// `copies` is what the variables were made from; nothing if they are a kept copy's. Returns the program's status.
    Status run(Variables variables, std::optional<ServedCopies> copies);

private:
    bool start(const Variables &variables);
    void apply(ServedCopies copies);
    void restartWith(Variables variables, ServedCopies copies);
    void signalWith(Variables variables, ServedCopies copies);
    void awaitSettling(std::optional<ServedCopies> copies);
    void confirm();
    void reject(const ServedCopies &copies, ApplyFailure failure, const QString &cause);

    Session &m_session;
    Follower &m_follower;
    const FollowOptions &m_options;
    const Launch &m_launch;
    platform::SignalForwarder m_forwarder;
    platform::ChildProcess m_program;
    Variables m_variables;
    /// What the program has been given, until it has stayed up for long enough.
    std::optional<ServedCopies> m_unconfirmed;
    QDeadlineTimer m_settled;
};

} // namespace leto::cli
