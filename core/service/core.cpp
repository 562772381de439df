#include "core/service/core.h"

#include "core/document/outline_cache.h"
#include "core/service/access/accounts.h"
#include "core/service/secrets/sealed_credentials.h"
#include "core/store/peers.h"

namespace leto {
namespace {

constexpr std::size_t WritesPerTransaction = 64;

/// How soon another process's write to a file is noticed. PostgreSQL tells of one by itself.
std::optional<std::chrono::milliseconds> pollIntervalOf(const StoreOptions &options)
{
    return options.isPostgres() ? std::nullopt : std::optional(std::chrono::milliseconds(100));
}

} // namespace

Core::Core(Lifecycle &lifecycle, const StoreOptions &options, Listener onChanged, Follower follower)
    : m_onChanged(std::move(onChanged)), m_follower(std::move(follower)), m_options(options),
      m_peers(Peers::make(m_options, m_follower != nullptr, [this] { catchUp([] {}); })), m_passwords(*this),
      m_writer({"leto-writer", WritesPerTransaction, {}, std::bind_front(&Core::runWrites, this)}, m_options, m_heads),
      m_slowReader({"leto-slow-reads", 1, {}, std::bind_front(&Core::runReads, this)}, m_options, m_heads),
      m_reader({"leto-reader", 1, m_follower ? std::nullopt : pollIntervalOf(options),
                std::bind_front(&Core::runReads, this)},
               m_options, m_heads),
      m_delivery({"leto-delivery", 1, pollIntervalOf(options), std::bind_front(&Core::runReads, this)}, m_options,
                 m_heads),
      m_closeStore(lifecycle.add(fill(QObject::tr("the store %1"), options.path), Phase::CloseStore,
                                 std::bind_front(&Core::close, this))),
      m_stopWaiting(
          lifecycle.add(QObject::tr("the wait for the store's lock"), Phase::AnswerWaiters, [this](QDeadlineTimer) {
              m_stopWaitingForLock.request_stop();
              m_peers->hurry();
              return Result<>();
          }))
{
    document::setOutlineCacheSize(options.cacheBudget.bytesFor(Cache::Documents));
}

Core::~Core()
{
    m_stopWaiting = {};
    m_closeStore = {};
    // Even after an overrun, no thread may outlive what it calls.
    std::ignore = close(QDeadlineTimer::Forever);
}

bool Core::isCurrent() const
{
    return m_peers->isCurrent();
}

StoreHealth Core::health() const
{
    return m_peers->health();
}

void Core::catchUp(std::function<void()> then)
{
    std::unique_lock lock(m_catchUpMutex);
    m_awaitingCatchUp.push_back(std::move(then));
    if (std::exchange(m_isCatchingUp, true))
        return;
    lock.unlock();
    startCatchingUp();
}

/// Those who come later wait for another round, since this one's transaction may have begun before they asked.
void Core::startCatchingUp()
{
    std::unique_lock lock(m_catchUpMutex);
    auto waiting = std::exchange(m_awaitingCatchUp, {});
    m_isCatchingUp = !waiting.empty();
    lock.unlock();
    if (waiting.empty())
        return;
    runForDelivery([](Call &) { return Result<>(); },
                   [this, waiting = std::move(waiting)](const Result<> &) {
                       for (const auto &then : waiting)
                           then();
                       startCatchingUp();
                   });
}

std::shared_ptr<const store::Access> Core::lastSeenAccess()
{
    const std::scoped_lock lock(m_mutex);
    return m_access;
}

bool Core::isRefusal(const Error &error)
{
    return error.kind == ErrorKind::Forbidden || error.kind == ErrorKind::Unauthenticated;
}

void Core::auditRefusal(const Caller &caller, const Error &error, const std::function<void()> &then)
{
    if (error.kind == ErrorKind::Unauthenticated
        && (m_strangersBySource.attempt(caller.source) || m_strangers.attempt({})))
        return then();
    runForAnyone(
        request::Lane::Write, caller,
        [cause = error.message](Call &call) { return service::auditRefusal(call, cause); },
        [then](const Result<> &) { then(); });
}

Worker &Core::workerOf(request::Lane lane)
{
    const std::array workers{&m_reader, &m_slowReader, &m_writer};
    return *workers.at(static_cast<std::size_t>(lane));
}

void Core::post(Worker &worker, std::unique_ptr<Job> job)
{
    m_peers->start();
    worker.post(std::move(job));
}

void Core::runReads(Ledger &ledger, const Jobs &jobs)
{
    std::function<void()> followUp;
    const Result<> transaction = ledger.reading([&] {
        for (const auto &job : jobs)
            job->run(ledger);
        followUp = follow(ledger);
        cleanUpIfDue(ledger);
    });
    const bool isNews = transaction && publish(ledger, false, followUp);
    for (const auto &job : jobs)
        job->finish(transaction);
    if (isNews)
        m_peers->afterAll(ledger.revision(), std::bind(m_onChanged, ledger.revision()));
}

/// No savepoint is set, since nearly every job that fails does so before it writes. When one does not, or the database
/// refuses a statement, the transaction is rolled back and its jobs are run again in smaller groups.
void Core::runWrites(Ledger &ledger, Jobs &jobs)
{
    using Ending = Ledger::Ending;
    const Caller &first = jobs.front()->caller;
    const std::shared_ptr<const store::Access> access = lastSeenAccess();
    const TokenInfo *token = access ? first.findToken(*access, currentTime()) : nullptr;
    std::function<void()> followUp;
    bool hasRun = false;
    std::optional<std::size_t> undone;
    const Result<> transaction =
        ledger.writing(token ? token->user : first.owner, m_stopWaitingForLock.get_token(), [&] {
            hasRun = true;
            Ending ending = Ending::CommitIfStoreExists;
            for (std::size_t i = 0; i < jobs.size(); ++i) {
                const Ending asked = jobs[i]->run(ledger);
                if (asked == Ending::RollBack) {
                    undone = i;
                    return asked;
                }
                ending = asked == Ending::Commit ? asked : ending;
            }
            followUp = follow(ledger);
            cleanUpIfDue(ledger);
            return ending;
        });
    if (jobs.size() > 1 && transaction && undone)
        return runWritesInGroups(ledger, jobs, {*undone, *undone + 1});
    // PostgreSQL reports a statement's failure late, so it is not known whose it was.
    if (jobs.size() > 1 && !transaction && hasRun && transaction.error().kind == ErrorKind::Unavailable)
        return runWritesInGroups(ledger, jobs, {jobs.size() / 2});

    const bool committed = transaction && !undone;
    const bool isNews = committed && publish(ledger, true, followUp);
    const Revision revision = committed ? ledger.revision() : 0;
    // The writer goes on to the next transaction meanwhile.
    m_peers->afterAll(revision,
                      [this, transaction, isNews, revision, finished = std::make_shared<Jobs>(std::move(jobs))] {
                          if (isNews)
                              m_onChanged(revision);
                          for (const auto &job : *finished)
                              job->finish(transaction);
                      });
}

void Core::runWritesInGroups(Ledger &ledger, Jobs &jobs, std::vector<std::size_t> ends)
{
    ends.push_back(jobs.size());
    for (std::size_t next = 0; const std::size_t end : ends) {
        Jobs group;
        for (; next < end; ++next)
            group.push_back(std::move(jobs[next]));
        if (!group.empty())
            runWrites(ledger, group);
    }
}

/// Any write ends with the purge, if one is due. After a failure, the timer has it tried again.
void Core::cleanUpIfDue(Ledger &ledger)
{
    if (m_cleanupTimer.isDue(ledger))
        runForAnyone(request::Lane::Write, Caller::local(), &service::sealClearCredentials, [](const Result<> &) {});
}

std::function<void()> Core::follow(Ledger &ledger)
{
    if (const std::scoped_lock lock(m_mutex); !m_follower || (m_published && *m_published >= ledger.revision()))
        return {};
    return m_follower(ledger);
}

bool Core::publish(const Ledger &ledger, bool wrote, const std::function<void()> &followUp)
{
    const std::scoped_lock lock(m_mutex);
    if (m_published && *m_published >= ledger.revision())
        return false;
    m_access = ledger.access();
    if (followUp)
        followUp();
    m_peers->published(ledger.revision());
    // What the first read finds is no news.
    return std::exchange(m_published, ledger.revision()).has_value() || wrote;
}

Result<> Core::close(QDeadlineTimer deadline)
{
    // In the order in which they hand work to each other.
    if (m_delivery.close(deadline) && m_reader.close(deadline) && m_slowReader.close(deadline)
        && m_passwords.waitUntilIdle(deadline) && m_writer.close(deadline) && m_peers->close(deadline))
        return {};
    return fail(ErrorKind::Busy, QObject::tr("a call is still running"));
}

} // namespace leto
