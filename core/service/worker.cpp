#include "core/service/worker.h"

namespace leto {

Worker::Worker(Setup setup, StoreOptions options, HeadCache &heads)
    : m_setup(std::move(setup)), m_options(std::move(options)), m_heads(heads)
{
}

Worker::~Worker()
{
    close(QDeadlineTimer::Forever);
}

void Worker::post(std::unique_ptr<Job> job)
{
    std::unique_lock lock(m_mutex);
    if (m_closing) {
        lock.unlock();
        job->finish(fail(ErrorKind::Unavailable, QObject::tr("Leto is shutting down")));
        return;
    }
    m_queue.push_back(std::move(job));
    if (!m_thread) {
        m_thread.reset(QThread::create([this] { serve(); }));
        m_thread->setObjectName(m_setup.name);
        m_thread->start();
    }
    lock.unlock();
    m_wake.notify_one();
}

bool Worker::close(QDeadlineTimer deadline)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_closing = true;
    }
    m_wake.notify_one();
    return !m_thread || m_thread->wait(deadline);
}

void Worker::serve()
{
    Ledger ledger(m_options, m_heads);
    while (std::optional<Jobs> jobs = takeJobs())
        m_setup.handler(ledger, *jobs);
}

std::optional<Jobs> Worker::takeJobs()
{
    std::unique_lock lock(m_mutex);
    const auto hasWork = [this] { return m_closing || !m_queue.empty(); };
    if (m_setup.idleInterval)
        m_wake.wait_for(lock, *m_setup.idleInterval, hasWork);
    else
        m_wake.wait(lock, hasWork);
    if (m_closing && m_queue.empty())
        return std::nullopt;
    Jobs jobs;
    for (; !m_queue.empty() && jobs.size() < m_setup.batchSize; m_queue.pop_front())
        jobs.push_back(std::move(m_queue.front()));
    return jobs;
}

} // namespace leto
