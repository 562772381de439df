#pragma once

#include "core/service/call.h"

#include <QThread>

#include <condition_variable>
#include <deque>

namespace leto {

/// A call that waits for its turn on a store connection.
class Job {
public:
    explicit Job(Caller caller) : caller(std::move(caller)) {}
    virtual ~Job() = default;
    Q_DISABLE_COPY_MOVE(Job)

    /// Returns whether the call succeeded. It may be run again; the last result counts.
    virtual bool run(Ledger &ledger) = 0;
    /// Hands over the result, or the error that ended the transaction. Called exactly once.
    virtual void finish(const Result<> &transaction) = 0;

    const Caller caller;
};
using Jobs = std::vector<std::unique_ptr<Job>>;

/// A thread with one store connection and a queue of jobs. It starts with the first job.
class Worker {
public:
    /// Gets at most `batchSize` jobs, and none when the worker has been idle for `idleInterval`.
    using Handler = std::function<void(Ledger &, const Jobs &)>;

    struct Setup {
        QString name;
        std::size_t batchSize = 1;
        std::optional<std::chrono::milliseconds> idleInterval{};
        Handler handler;
    };

    Worker(Setup setup, StoreOptions options, HeadCache &heads);
    ~Worker();
    Q_DISABLE_COPY_MOVE(Worker)

    /// Once closing has begun, the job finishes at once with an error.
    void post(std::unique_ptr<Job> job);

    /// Refuses new jobs; those queued still run, and then the connection closes.
    void beginClosing();
    /// Returns whether the thread ended in time.
    bool waitUntilClosed(QDeadlineTimer deadline);

private:
    void serve();
    /// Nothing when it is time to stop.
    std::optional<Jobs> takeJobs();

    const Setup m_setup;
    const StoreOptions m_options;
    HeadCache &m_heads;
    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::deque<std::unique_ptr<Job>> m_queue;
    bool m_closing = false;
    std::unique_ptr<QThread> m_thread;
};

} // namespace leto
