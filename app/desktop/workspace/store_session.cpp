#include "app/desktop/workspace/store_session.h"

namespace leto {

StoreSession::StoreSession(std::unique_ptr<Backend> backend) : m_backend(std::move(backend))
{
    connect(m_backend.get(), &Backend::changed, this, &StoreSession::noteBackendChanged);
    connect(m_backend.get(), &Backend::onlineChanged, this, &StoreSession::catalogChanged);
    m_nextFreeze.setSingleShot(true);
    m_nextFreeze.setTimerType(Qt::PreciseTimer);
    connect(&m_nextFreeze, &QTimer::timeout, this, &StoreSession::catalogChanged);
    connect(this, &StoreSession::catalogChanged, this, &StoreSession::awaitFreezes);
    refresh();
}

/// A freeze begins and ends with no write, so the feed says nothing of it.
void StoreSession::awaitFreezes()
{
    if (m_catalog.freezes.empty())
        return m_nextFreeze.stop();
    const Time now = currentTime();
    // A timer stands still while the machine sleeps.
    Time next = now + std::chrono::minutes(10);
    for (const Freeze &freeze : m_catalog.freezes) {
        if (freeze.until > now)
            next = std::min(next, freeze.from > now ? freeze.from : freeze.until);
    }
    m_nextFreeze.start(std::chrono::ceil<std::chrono::milliseconds>(next - now));
}

void StoreSession::refresh()
{
    m_catalogStale = m_readingCatalog;
    if (std::exchange(m_readingCatalog, true))
        return;
    readCatalog(m_hasCatalog && !m_catalogError ? std::optional(m_catalog.revision) : std::nullopt);
}

void StoreSession::readCatalog(std::optional<Revision> since)
{
    // Taken, since a copy of a large catalog would cost a frame.
    const Reply<Catalog> reply = m_backend->call(request::GetCatalog{.since = since});
    ++m_loads;
    auto *watcher = new QFutureWatcher<Result<Catalog>>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher] {
        watcher->deleteLater();
        takeCatalog(watcher->future().takeResult());
        finishLoad();
    });
    watcher->setFuture(reply);
}

void StoreSession::takeCatalog(Result<Catalog> catalog)
{
    if (catalog && !m_catalog.update(std::move(*catalog)))
        return readCatalog(std::nullopt);
    m_readingCatalog = false;
    m_catalogError = catalog ? std::nullopt : std::optional(catalog.error());
    m_hasCatalog = m_hasCatalog || catalog;
    if (m_catalogStale)
        refresh();
    emit catalogRead();
    emit catalogChanged();
}

void StoreSession::noteBackendChanged()
{
    // A store that is written without pause must not keep the session from ever settling.
    m_feedPending = m_loads > 0;
    if (!m_feedPending)
        refresh();
}

void StoreSession::whenSettled(QObject *context, std::function<void()> then)
{
    if (m_loads == 0)
        then();
    else
        connect(this, &StoreSession::settled, context, std::move(then), Qt::SingleShotConnection);
}

void StoreSession::finishLoad()
{
    if (--m_loads > 0)
        return;
    emit settled();
    if (m_feedPending)
        noteBackendChanged();
}

Reply<Receipt> StoreSession::submit(Change change, std::string emergency, Consent accept)
{
    return settledAfter(m_backend->call(request::Submit{std::move(change), std::move(emergency), std::move(accept)}));
}

Reply<Proposal> StoreSession::propose(Change change, Consent accept)
{
    return settledAfter(m_backend->call(request::Propose{std::move(change), std::move(accept)}));
}

Reply<Proposal> StoreSession::revise(ProposalId id, Change change, Consent accept)
{
    return settledAfter(m_backend->call(request::ReviseProposal{id, std::move(change), std::move(accept)}));
}

} // namespace leto
