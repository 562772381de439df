#pragma once

#include "core/client/backend.h"

#include <QPointer>
#include <QTimer>

namespace leto {

/// A window's connection to one store: the backend, its live catalog, and writes that reply once the window shows
/// them. It lives on the window's thread and never blocks it.
class StoreSession : public QObject {
    Q_OBJECT

public:
    /// Starts to load the catalog.
    explicit StoreSession(std::unique_ptr<Backend> backend);

    Backend &backend() const { return *m_backend; }
    /// Empty until the first catalogChanged().
    const Catalog &catalog() const { return m_catalog; }
    bool hasCatalog() const { return m_hasCatalog; }
    /// Why the catalog could not be read, the last time that was tried.
    const std::optional<Error> &catalogError() const { return m_catalogError; }
    /// While a server cannot be reached, catalog and drafts stand on what was last read from it.
    bool isOnline() const { return m_backend->isOnline(); }
    /// The server wants a credential, or another one.
    bool needsSignIn() const
    {
        return m_catalogError && m_catalogError->kind == ErrorKind::Unauthenticated && m_backend->capabilities().signIn;
    }
    /// Reads the catalog again, and all that follows it. This also happens by itself.
    void refresh();
    /// Calls `then` as soon as neither the catalog nor a draft is being loaded: at once, if none is.
    void whenSettled(QObject *context, std::function<void()> then);

    /// As whenDone(), and the session is not settled until then.
    template<typename T, typename Handler>
    void load(const QFuture<T> &future, QObject *context, Handler then)
    {
        ++m_loads;
        whenDone(future, this, [this, alive = QPointer(context), then = std::move(then)](T result) {
            if (alive)
                then(std::move(result));
            finishLoad();
        });
    }

    /// The reply to any write, once catalog and drafts show what it did.
    template<typename T>
    Reply<T> settledAfter(const Reply<T> &write)
    {
        const auto promise = std::make_shared<QPromise<Result<T>>>();
        promise->start();
        whenDone(write, this, [this, promise](const Result<T> &result) {
            refresh();
            whenSettled(this, [promise, result] {
                promise->addResult(result);
                promise->finish();
            });
        });
        return promise->future();
    }
    /// These three send the change as it is, and leave the drafts to follow.
    Reply<Receipt> submit(Change change, std::string emergency = {}, Consent accept = {});
    Reply<Proposal> propose(Change change, Consent accept = {});
    Reply<Proposal> revise(ProposalId id, Change change, Consent accept = {});

signals:
    /// The catalog has been read, or has failed to be. catalogChanged() follows.
    void catalogRead();
    /// catalog(), catalogError(), isOnline() or Workspace::revising() changed, or a freeze began or ended.
    void catalogChanged();
    /// Nothing is being loaded any more.
    void settled();

private:
    void noteBackendChanged();
    void readCatalog(std::optional<Revision> since);
    void takeCatalog(Result<Catalog> catalog);
    void finishLoad();
    void awaitFreezes();

    std::unique_ptr<Backend> m_backend;
    Catalog m_catalog;
    std::optional<Error> m_catalogError;
    QTimer m_nextFreeze;
    bool m_hasCatalog = false;
    bool m_readingCatalog = false;
    bool m_catalogStale = false;
    bool m_feedPending = false;
    int m_loads = 0;
};

} // namespace leto
