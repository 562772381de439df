#include "core/service/core.h"

namespace leto {
namespace {

/// How soon another process's write is noticed.
constexpr std::chrono::milliseconds PollInterval(100);
constexpr std::size_t WritesPerTransaction = 64;

} // namespace

Core::Core(Lifecycle &lifecycle, const StoreOptions &options, Listener onChanged)
    : m_onChanged(std::move(onChanged)),
      m_reader({"leto-reader", 1, PollInterval, std::bind_front(&Core::runReads, this)}, options, m_heads),
      m_writer({"leto-writer", WritesPerTransaction, {}, std::bind_front(&Core::runWrites, this)}, options, m_heads),
      m_registration(lifecycle.add(fill(QObject::tr("the store %1"), options.path), Phase::CloseStore,
                                   std::bind_front(&Core::close, this)))
{
}

void Core::runReads(Ledger &ledger, const Jobs &jobs)
{
    const Result<> transaction = ledger.reading([&] {
        for (const auto &job : jobs)
            job->run(ledger);
    });
    for (const auto &job : jobs)
        job->finish(transaction);
    if (transaction)
        announce(ledger.revision(), true);
}

void Core::runWrites(Ledger &ledger, const Jobs &jobs)
{
    const Result<> transaction = ledger.writing(jobs.front()->caller.name, m_stopWaitingForLock.get_token(), [&] {
        return std::ranges::count_if(jobs, [&](const auto &job) { return job->run(ledger); }) > 0;
    });
    for (const auto &job : jobs)
        job->finish(transaction);
    if (transaction)
        announce(ledger.revision(), false);
}

/// The revision that the first read finds is no news, so `onlyIfKnown` records it silently.
void Core::announce(Revision revision, bool onlyIfKnown)
{
    Revision last = m_announced;
    while (last < revision && !m_announced.compare_exchange_weak(last, revision)) {
    }
    if (last < revision && (last >= 0 || !onlyIfKnown))
        m_onChanged(revision);
}

Result<> Core::close(QDeadlineTimer deadline)
{
    m_stopWaitingForLock.request_stop();
    for (Worker *worker : {&m_reader, &m_writer})
        worker->beginClosing();
    for (Worker *worker : {&m_reader, &m_writer}) {
        if (!worker->waitUntilClosed(deadline))
            return fail(ErrorKind::Busy, QObject::tr("a call is still running"));
    }
    return {};
}

} // namespace leto
