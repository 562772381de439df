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

    /// Returns what the call asks of its transaction. It may be run again; the last result counts.
    virtual Ledger::Ending run(Ledger &ledger) = 0;
    /// Hands over the result, or the error that ended the transaction. Called exactly once.
    virtual void finish(const Result<> &transaction) = 0;

    const Caller caller;
};

template<typename Outcome>
class TypedJob : public Job {
public:
    TypedJob(Caller caller, std::function<Outcome(Call &)> operation, std::function<void(Outcome)> done)
        : Job(std::move(caller)), m_operation(std::move(operation)), m_done(std::move(done))
    {
    }

    Ledger::Ending run(Ledger &ledger) override
    {
        Call call(ledger, caller);
        if (m_outcome.emplace(m_operation(call)))
            return Ledger::Ending::Commit;
        return call.hasWritesToUndo() ? Ledger::Ending::RollBack : Ledger::Ending::CommitIfStoreExists;
    }

    void finish(const Result<> &transaction) override
    {
        m_done(transaction ? std::move(*m_outcome) : Outcome(Failure(transaction.error())));
    }

private:
    std::function<Outcome(Call &)> m_operation;
    std::function<void(Outcome)> m_done;
    std::optional<Outcome> m_outcome;
};

using Jobs = std::vector<std::unique_ptr<Job>>;

/// A thread with one store connection and a queue of jobs. It starts with the first job.
class Worker {
public:
    /// Gets at most `batchSize` jobs, and none when the worker has been idle for `idleInterval`.
    using Handler = std::function<void(Ledger &, Jobs &)>;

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
    /// Returns whether the thread ended in time.
    bool close(QDeadlineTimer deadline);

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
