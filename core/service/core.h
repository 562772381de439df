#pragma once

#include "core/lifecycle/lifecycle.h"
#include "core/service/access/passwords.h"
#include "core/service/access/throttle.h"
#include "core/service/secrets/cleanup_timer.h"
#include "core/service/worker.h"
#include "core/store/store_health.h"

namespace leto {

class Peers;

/// A running service core: a thread for each request::Lane, each with its own connection, so that reads never wait for
/// the lock or for a large submit. A core with a follower has one more, for applications' reads alone. Writes that
/// queue up share one transaction and one flush to disk, and each still lands or fails whole and by itself.
/// Thread-safe. It touches the store only when first asked.
class Core {
public:
    /// Called on a core thread, after the revision's releases have become readable on every node.
    using Listener = std::function<void(Revision)>;

    /// Keeps something of its own in step with the store. It is called at the end of a transaction that sees a revision
    /// which is not published yet, on any core thread. What it returns runs if the transaction succeeds, before anyone
    /// hears of that revision; such steps run one at a time, in the order of their revisions.
    using Follower = std::function<std::function<void()>(Ledger &)>;

    /// With a follower, the core is a node that answers from memory, and other nodes wait for it.
    Core(Lifecycle &lifecycle, const StoreOptions &options, Listener onChanged, Follower follower = {});
    ~Core();
    Q_DISABLE_COPY_MOVE(Core)

    /// `done` gets the result on a core thread; for a write, only when it is durable and readable on every node.
    /// Defined in dispatch.h.
    template<typename Request>
    void handle(const Caller &caller, Request request, std::function<void(request::ResultOf<Request>)> done);

    /// As handle(), for any operation that takes a Call & and returns a Result. The caller is authenticated first, and
    /// a refusal is audited before `done` hears of it.
    template<typename Operation, typename Done>
    void run(request::Lane lane, const Caller &caller, Operation operation, Done done)
    {
        using Outcome = std::invoke_result_t<Operation, Call &>;
        auto guarded = [operation = std::move(operation)](Call &call) -> Outcome {
            LETO_CHECK(call.authenticate());
            return operation(call);
        };
        runForAnyone(lane, caller, std::move(guarded), [this, caller, done = std::move(done)](Outcome outcome) mutable {
            if (outcome || !isRefusal(outcome.error()))
                return done(std::move(outcome));
            auditRefusal(caller, outcome.error(),
                         [done, error = outcome.error()]() mutable { done(Outcome(Failure(error))); });
        });
    }

    /// As run(), with no authentication.
    template<typename Operation, typename Done>
    void runForAnyone(request::Lane lane, const Caller &caller, Operation operation, Done done)
    {
        using Outcome = std::invoke_result_t<Operation, Call &>;
        post(workerOf(lane), std::make_unique<TypedJob<Outcome>>(caller, std::move(operation), std::move(done)));
    }

    /// As runForAnyone(), for a read that applications wait for. No request shares its thread or its connection.
    template<typename Operation, typename Done>
    void runForDelivery(Operation operation, Done done)
    {
        using Outcome = std::invoke_result_t<Operation, Call &>;
        post(m_follower ? m_delivery : m_reader,
             std::make_unique<TypedJob<Outcome>>(Caller{}, std::move(operation), std::move(done)));
    }

    /// Users and tokens as they were last seen, for a quick check on any thread; null before the first call.
    std::shared_ptr<const store::Access> lastSeenAccess();

    /// Whether what the follower holds may be served: it has all that any node has announced, or the database is out of
    /// reach. It takes no lock and runs no SQL. If not, use catchUp().
    bool isCurrent() const;
    /// Runs `then` on a core thread once the follower has all that is committed now, or the attempt has failed; serve
    /// either way. Calls that come together share one transaction.
    void catchUp(std::function<void()> then);
    StoreHealth health() const;
    Passwords &passwords() { return m_passwords; }

private:
    static bool isRefusal(const Error &error);
    void auditRefusal(const Caller &caller, const Error &error, const std::function<void()> &then);
    Worker &workerOf(request::Lane lane);
    void post(Worker &worker, std::unique_ptr<Job> job);
    void startCatchingUp();
    void runReads(Ledger &ledger, const Jobs &jobs);
    void runWrites(Ledger &ledger, Jobs &jobs);
    /// A transaction for each group. One ends before each of the positions in `ends`.
    void runWritesInGroups(Ledger &ledger, Jobs &jobs, std::vector<std::size_t> ends);
    /// Returns whether the ledger's revision is news to the listener.
    bool publish(const Ledger &ledger, bool wrote, const std::function<void()> &followUp);
    std::function<void()> follow(Ledger &ledger);
    void cleanUpIfDue(Ledger &ledger);
    Result<> close(QDeadlineTimer deadline);

    const Listener m_onChanged;
    const Follower m_follower;
    StoreOptions m_options;
    const std::unique_ptr<Peers> m_peers;
    std::mutex m_catchUpMutex;
    /// Those who wait for the next catching up; and whether one is under way.
    std::vector<std::function<void()>> m_awaitingCatchUp;
    bool m_isCatchingUp = false;
    std::mutex m_mutex;
    std::optional<Revision> m_published;
    std::shared_ptr<const store::Access> m_access;
    /// Strangers must not be able to fill the disk with audit records.
    Throttle m_strangersBySource{20, std::chrono::seconds(10)};
    Throttle m_strangers{200, std::chrono::seconds(1)};
    std::stop_source m_stopWaitingForLock;
    CleanupTimer m_cleanupTimer;
    HeadCache m_heads{m_options.cacheBudget.bytesFor(Cache::Heads)};
    Passwords m_passwords;
    Worker m_writer;
    Worker m_slowReader;
    Worker m_reader;
    Worker m_delivery;
    Lifecycle::Registration m_closeStore;
    Lifecycle::Registration m_stopWaiting;
};

} // namespace leto
