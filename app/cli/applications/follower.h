#pragma once

#include "app/cli/session.h"
#include "app/cli/status.h"
#include "core/client/served/subscription.h"

#include <QEventLoop>

namespace leto::cli {

/// The options that run and sync share.
struct FollowOptions {
    bool watch = false;
    std::string section;
    std::string label;
    std::string ip;

    /// All but --watch, which each command describes itself.
    void define(Syntax &syntax);
};

/// Hands a command what is served, one state at a time, and tells the user of an outage and its end.
class Follower {
public:
    /// Reads as an application if there is an access key, or a server and no token. `task` tells this instance from
    /// others on the machine.
    static Result<std::unique_ptr<Follower>> start(Session &session, const FollowOptions &options,
                                                   std::span<const std::string> addresses, const QString &task);
    Follower(Session &session, std::unique_ptr<Subscription> subscription);

    /// The first read.
    Result<ServedCopies> first();
    /// Says why the reads fail, unless that has been said. They go on.
    void noticeTrouble(const Error &error);
    /// The latest state that is new. Nothing once the deadline has passed, after wake(), or if interrupted.
    std::optional<ServedCopies> next(QDeadlineTimer deadline = QDeadlineTimer::Forever);
    void wake();
    bool isInterrupted() const { return m_isInterrupted; }

    void report(const ServedCopies &copies, std::optional<ApplyFailure> failure = {});
    /// Gives the reports a moment to arrive.
    void flush();

private:
    void waitUntil(const std::function<bool()> &isDone, QDeadlineTimer deadline);

    Session &m_session;
    std::unique_ptr<Subscription> m_subscription;
    QEventLoop m_loop;
    std::optional<Result<ServedCopies>> m_news;
    /// What was last said of the present failure.
    QString m_trouble;
    int m_unsentReports = 0;
    bool m_isWoken = false;
    bool m_isInterrupted = false;
    Lifecycle::Registration m_registration;
};

inline bool isOutage(const Error &error)
{
    return statusOf(error.kind) == Status::Unreachable;
}

} // namespace leto::cli
