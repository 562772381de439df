#pragma once

#include "core/model/audit.h"
#include "core/model/catalog.h"

#include <QFuture>
#include <QFutureWatcher>
#include <QObject>

namespace leto {

/// Always finishes with a result, also when the backend closes first.
template<typename T = void>
using Reply = QFuture<Result<T>>;

/// What a backend can do, so that a front end can disable the rest.
struct Capabilities {
    /// A change over several namespaces lands whole or not at all.
    bool atomicChanges = true;
    bool history = true;
    bool marks = true;
};

/// The only way in which the window and the command line reach a service core. Calls return at once, can be made from
/// any thread, and need no event loop. A call made after a write's reply sees that write.
class Backend : public QObject {
    Q_OBJECT

public:
    /// The target in a canonical form with no credential: an absolute path or a URL.
    virtual QString location() const = 0;
    virtual Capabilities capabilities() const = 0;

    virtual Reply<Catalog> catalog() = 0;
    /// The current release, or the one given. Deleted namespaces can be read too.
    virtual Reply<NamespaceState> read(std::string namespaceId, std::optional<ReleaseNumber> release = {}) = 0;
    /// Newest first.
    virtual Reply<std::vector<HistoryRecord>> history(HistoryQuery query) = 0;
    /// What one release changed.
    virtual Reply<ItemChangeSet> changesOf(std::string namespaceId, ReleaseNumber release) = 0;

    /// Checks and merges as submit() does, and writes nothing. Conflicting keys are part of the preview, not an error.
    virtual Reply<Preview> preview(Change change) = 0;
    /// One check, one lock, one transaction. After a conflict, Error::conflicts lists the keys.
    virtual Reply<Receipt> submit(Change change) = 0;

    /// The "meant to differ" marks of an app.
    virtual Reply<std::vector<Mark>> marks(std::string app) = 0;
    virtual Reply<> changeMarks(std::vector<Mark> marks, Marking marking) = 0;
    /// Stores the order and protection of environments.
    virtual Reply<> setEnvironments(std::vector<Environment> environments) = 0;
    virtual Reply<std::vector<AuditRecord>> audit(AuditQuery query) = 0;

signals:
    /// The feed: something was written, through this backend or by anyone else, and catalog() shows what. Emitted on
    /// the backend's thread; several writes may give one signal.
    void changed();
};

/// Calls `handler` with the future's result on the thread of `context`, unless that is destroyed first.
/// (In Qt 6.4, QFuture::then() does not survive the destruction of its context.)
template<typename T, typename Handler>
void whenDone(const QFuture<T> &future, QObject *context, Handler handler)
{
    auto *watcher = new QFutureWatcher<T>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, context,
                     [watcher, handler = std::move(handler)]() mutable {
                         watcher->deleteLater();
                         if (!watcher->isCanceled())
                             handler(watcher->result());
                     });
    watcher->setFuture(future);
}

} // namespace leto
