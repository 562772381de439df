#include "core/client/foreign/foreign_backend.h"

#include "core/model/requests/all_requests.h"

#include <QMetaMethod>

namespace leto::foreign {

ForeignBackend::ForeignBackend()
{
    m_readers.setMaxThreadCount(3);
    m_writer.setMaxThreadCount(1);
}

void ForeignBackend::send(const Envelope &envelope)
{
    if (std::ranges::any_of(m_routes, [&](const auto &route) { return route(envelope); }))
        return;
    using Requests = boost::mp11::mp_push_back<request::AllEmbedded, request::RunDue>;
    std::optional<Feature> needed;
    if (!envelope.visit(
            Requests(),
            [&]<typename Request>(const std::shared_ptr<Pending<Request>> &) { needed = Request::traits.feature; })
        || !needed || capabilities().has(*needed))
        return envelope.refuse(Envelope::unknownKind());
    envelope.refuse(capabilities().require(*needed).error());
}

void ForeignBackend::start(QThreadPool &pool, const Envelope &envelope, std::function<void()> work)
{
    auto unlessClosing = [this, envelope, work = std::move(work)] {
        if (m_isClosing)
            envelope.refuse({ErrorKind::Unavailable, QObject::tr("Leto is shutting down")});
        else
            work();
    };
    const std::scoped_lock lock(m_mutex);
    if (m_isClosing)
        unlessClosing();
    else
        pool.start(std::move(unlessClosing));
}

Lifecycle::Registration ForeignBackend::registerWith(Lifecycle &lifecycle)
{
    return lifecycle.add(fill(QObject::tr("the work on %1"), location()), Phase::Drain,
                         std::bind_front(&ForeignBackend::close, this));
}

Result<> ForeignBackend::close(QDeadlineTimer deadline)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_isClosing = true;
    }
    m_closed.notify_all();
    // A submit that needs longer is interrupted, and says what it leaves behind.
    m_writer.waitForDone(static_cast<int>(deadline.remainingTime() / 2));
    interrupt();
    for (QThreadPool *pool : {&m_writer, &m_readers, &m_poller})
        pool->waitForDone();
    return {};
}

void ForeignBackend::connectNotify(const QMetaMethod &signal)
{
    if (signal != QMetaMethod::fromSignal(&Backend::changed))
        return;
    const std::scoped_lock lock(m_mutex);
    if (!m_isClosing && !std::exchange(m_polls, true))
        m_poller.start([this] { keepPolling(); });
}

ForeignBackend::Duration ForeignBackend::pauseAfter(Duration round) const
{
    using namespace std::chrono_literals;
    return std::clamp<Duration>(30 * round, 5s, 60s);
}

void ForeignBackend::keepPolling()
{
    for (Duration round{};;) {
        if (std::unique_lock lock(m_mutex);
            m_closed.wait_for(lock, pauseAfter(round), [this] { return m_isClosing.load(); }))
            return;
        const auto started = std::chrono::steady_clock::now();
        const Result<> polled = m_isRefused ? Result<>() : poll();
        round = std::chrono::steady_clock::now() - started;
        noteReach();
        // The next call will say so. Asking again is pointless, and could lock the account.
        if (!polled && polled.error().kind == ErrorKind::Unauthenticated) {
            m_isRefused = true;
            emit changed();
        }
    }
}

void ForeignBackend::noteReach()
{
    const bool online = isReachable();
    if (m_isClosing || m_online.exchange(online) == online)
        return;
    emit onlineChanged(online);
    if (online)
        emit changed();
}

} // namespace leto::foreign
