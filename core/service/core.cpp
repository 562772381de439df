#include "core/service/core.h"

namespace leto {
namespace {

/// How soon another process's write is noticed.
constexpr std::chrono::milliseconds PollInterval(100);
constexpr std::size_t WritesPerTransaction = 64;

} // namespace

Core::Core(Lifecycle &lifecycle, const StoreOptions &options, Listener onChanged, Follower follower)
    : m_onChanged(std::move(onChanged)), m_follower(std::move(follower)), m_passwords(*this),
      m_writer({"leto-writer", WritesPerTransaction, {}, std::bind_front(&Core::runWrites, this)}, options, m_heads),
      m_slowReader({"leto-slow-reads", 1, {}, std::bind_front(&Core::runReads, this)}, options, m_heads),
      m_reader({"leto-reader", 1, PollInterval, std::bind_front(&Core::runReads, this)}, options, m_heads),
      m_closeStore(lifecycle.add(fill(QObject::tr("the store %1"), options.path), Phase::CloseStore,
                                 std::bind_front(&Core::close, this))),
      m_stopWaiting(
          lifecycle.add(QObject::tr("the wait for the store's lock"), Phase::AnswerWaiters, [this](QDeadlineTimer) {
              m_stopWaitingForLock.request_stop();
              return Result<>();
          }))
{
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
        m_onChanged(ledger.revision());
}

void Core::runWrites(Ledger &ledger, const Jobs &jobs)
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
    for (const auto &job : jobs)
        job->finish(transaction);
    if (isNews)
        m_onChanged(ledger.revision());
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
    // What the first read finds is no news.
    return std::exchange(m_published, ledger.revision()).has_value() || wrote;
}

Result<> Core::close(QDeadlineTimer deadline)
{
    // In the order in which they hand work to each other.
    if (m_reader.close(deadline) && m_slowReader.close(deadline) && m_passwords.waitUntilIdle(deadline)
        && m_writer.close(deadline))
        return {};
    return fail(ErrorKind::Busy, QObject::tr("a call is still running"));
}

} // namespace leto
