#include "core/service/core.h"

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
      m_reader({"leto-reader", 1, pollIntervalOf(options), std::bind_front(&Core::runReads, this)}, m_options, m_heads),
      m_closeStore(lifecycle.add(fill(QObject::tr("the store %1"), options.path), Phase::CloseStore,
                                 std::bind_front(&Core::close, this))),
      m_stopWaiting(
          lifecycle.add(QObject::tr("the wait for the store's lock"), Phase::AnswerWaiters, [this](QDeadlineTimer) {
              m_stopWaitingForLock.request_stop();
              m_peers->hurry();
              return Result<>();
          }))
{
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
    runForAnyone(
        request::Lane::Read, {}, [](Call &) { return Result<>(); },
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
        request::Lane::Write, caller, [cause = error.message](Call &call) { return call.audit("refused", "", cause); },
        [then](const Result<> &) { then(); });
}

void Core::post(request::Lane lane, std::unique_ptr<Job> job)
{
    m_peers->start();
    const std::array workers{&m_reader, &m_slowReader, &m_writer};
    workers.at(static_cast<std::size_t>(lane))->post(std::move(job));
}

void Core::runReads(Ledger &ledger, const Jobs &jobs)
{
    std::function<void()> followUp;
    const Result<> transaction = ledger.reading([&] {
        for (const auto &job : jobs)
            job->run(ledger);
        followUp = follow(ledger);
    });
    const bool isNews = transaction && publish(ledger, false, followUp);
    for (const auto &job : jobs)
        job->finish(transaction);
    if (isNews)
        m_peers->afterAll(ledger.revision(), std::bind(m_onChanged, ledger.revision()));
}

void Core::runWrites(Ledger &ledger, Jobs &jobs)
{
    const Caller &first = jobs.front()->caller;
    const std::shared_ptr<const store::Access> access = lastSeenAccess();
    const TokenInfo *token = access ? first.findToken(*access, currentTime()) : nullptr;
    std::function<void()> followUp;
    const Result<> transaction =
        ledger.writing(token ? token->user : first.owner, m_stopWaitingForLock.get_token(), [&] {
            bool succeeded = false;
            for (const auto &job : jobs)
                succeeded = job->run(ledger) || succeeded;
            followUp = follow(ledger);
            return succeeded;
        });
    const bool isNews = transaction && publish(ledger, true, followUp);
    const Revision revision = transaction ? ledger.revision() : 0;
    // The writer goes on to the next transaction meanwhile.
    m_peers->afterAll(revision,
                      [this, transaction, isNews, revision, finished = std::make_shared<Jobs>(std::move(jobs))] {
                          if (isNews)
                              m_onChanged(revision);
                          for (const auto &job : *finished)
                              job->finish(transaction);
                      });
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
    if (m_reader.close(deadline) && m_slowReader.close(deadline) && m_passwords.waitUntilIdle(deadline)
        && m_writer.close(deadline) && m_peers->close(deadline))
        return {};
    return fail(ErrorKind::Busy, QObject::tr("a call is still running"));
}

} // namespace leto
