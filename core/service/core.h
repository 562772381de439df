#pragma once

#include "core/lifecycle/lifecycle.h"
#include "core/service/worker.h"

namespace leto {

/// A running service core: a thread that writes and a thread that reads, each with its own connection, so that reads
/// never wait for the lock or for a large submit. Writes that queue up share one transaction and one flush to disk.
/// Thread-safe. It touches the store only when first asked.
class Core {
public:
    /// Called on a core thread, after the revision's releases have become readable.
    using Listener = std::function<void(Revision)>;

    Core(Lifecycle &lifecycle, const StoreOptions &options, Listener onChanged);
    Q_DISABLE_COPY_MOVE(Core)

    /// `operation` takes a Call & and returns a Result, which `done` gets on a core thread.
    template<typename Operation, typename Done>
    void read(Caller caller, Operation operation, Done done)
    {
        m_reader.post(makeJob(std::move(caller), std::move(operation), std::move(done)));
    }

    /// As read(). `done` is called only when what the operation wrote is durable.
    template<typename Operation, typename Done>
    void write(Caller caller, Operation operation, Done done)
    {
        m_writer.post(makeJob(std::move(caller), std::move(operation), std::move(done)));
    }

private:
    template<typename Operation, typename Done>
    static std::unique_ptr<Job> makeJob(Caller caller, Operation operation, Done done)
    {
        using Outcome = std::invoke_result_t<Operation, Call &>;
        struct OperationJob : Job {
            OperationJob(Caller caller, Operation operation, Done done)
                : Job(std::move(caller)), operation(std::move(operation)), done(std::move(done))
            {
            }
            bool run(Ledger &ledger) override
            {
                Call call(ledger, caller);
                return outcome.emplace(operation(call)).has_value();
            }
            void finish(const Result<> &transaction) override
            {
                done(transaction ? std::move(*outcome) : Outcome(Failure(transaction.error())));
            }
            Operation operation;
            Done done;
            std::optional<Outcome> outcome;
        };
        return std::make_unique<OperationJob>(std::move(caller), std::move(operation), std::move(done));
    }

    void runReads(Ledger &ledger, const Jobs &jobs);
    void runWrites(Ledger &ledger, const Jobs &jobs);
    void announce(Revision revision, bool onlyIfKnown);
    Result<> close(QDeadlineTimer deadline);

    const Listener m_onChanged;
    std::atomic<Revision> m_announced = -1;
    std::stop_source m_stopWaitingForLock;
    HeadCache m_heads;
    Worker m_reader;
    Worker m_writer;
    Lifecycle::Registration m_registration;
};

} // namespace leto
