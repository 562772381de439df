#pragma once

#include "core/client/capabilities.h"
#include "core/model/requests/requests.h"

#include <QFuture>
#include <QFutureWatcher>
#include <QObject>
#include <QPromise>

#include <typeindex>

namespace leto {

/// Always finishes with a result, also when the backend closes first.
template<typename T = void>
using Reply = QFuture<Result<T>>;

/// A request on its way, with the promise of its reply.
template<typename Request>
struct Pending {
    Request request;
    QPromise<request::ResultOf<Request>> promise{};

    void finish(request::ResultOf<Request> result)
    {
        promise.addResult(std::move(result));
        promise.finish();
    }
};

/// A Pending of any kind of request.
class Envelope {
public:
    template<typename Request>
    explicit Envelope(std::shared_ptr<Pending<Request>> pending)
        : m_kind(typeid(Request)), m_pending(std::move(pending)), m_refuse([](void *any, Error error) {
              static_cast<Pending<Request> *>(any)->finish(Failure(std::move(error)));
          })
    {
    }

    /// Null if it holds another kind.
    template<typename Request>
    std::shared_ptr<Pending<Request>> as() const
    {
        return m_kind == typeid(Request) ? std::static_pointer_cast<Pending<Request>>(m_pending) : nullptr;
    }

    /// Calls `visitor` with the std::shared_ptr<Pending<Request>> if its kind is in the list, and returns whether it
    /// is.
    template<typename... Requests, typename Visitor>
    bool visit(boost::mp11::mp_list<Requests...> /*known*/, Visitor visitor) const
    {
        return ((m_kind == typeid(Requests) && (visitor(as<Requests>()), true)) || ...);
    }

    /// As visit(), and it refuses any other kind.
    template<typename List, typename Visitor>
    void open(List known, Visitor visitor) const
    {
        if (!visit(known, std::move(visitor)))
            refuse(unknownKind());
    }

    static Error unknownKind() { return {ErrorKind::Invalid, QObject::tr("This store cannot do that")}; }
    void refuse(Error error) const { m_refuse(m_pending.get(), std::move(error)); }

private:
    std::type_index m_kind;
    std::shared_ptr<void> m_pending;
    void (*m_refuse)(void *, Error);
};

/// The only way in which the window and the command line reach a service core. Calls return at once, can be made from
/// any thread, and need no event loop. A call made after a write's reply sees that write.
class Backend : public QObject {
    Q_OBJECT

public:
    /// The target in a canonical form with no credential: an absolute path or a URL.
    virtual QString location() const = 0;
    virtual Capabilities capabilities() const = 0;
    /// False while a server cannot be reached.
    virtual bool isOnline() const { return true; }
    /// The credential for later calls, such as the token that request::SignIn gave.
    virtual void setToken(const std::string & /*token*/) {}

    /// core/model/requests/all_requests.h leads to the requests, which are documented where they are declared.
    template<typename Request>
    Reply<typename Request::Response> call(Request request)
    {
        auto pending = std::make_shared<Pending<Request>>(Pending<Request>{std::move(request)});
        pending->promise.start();
        Reply<typename Request::Response> reply = pending->promise.future();
        send(Envelope(std::move(pending)));
        return reply;
    }

    // Short forms of the commonest calls.
    Reply<Catalog> catalog();
    Reply<NamespaceState> read(std::string namespaceId, std::optional<ReleaseNumber> release = {});
    /// For a caller who has no use for who changed each key, which is slow to find out on some stores.
    Reply<NamespaceState> readValues(std::string namespaceId, std::optional<ReleaseNumber> release = {});
    Reply<std::vector<HistoryRecord>> history(HistoryQuery query);
    Reply<ItemChangeSet> changesOf(std::string namespaceId, ReleaseNumber release);
    Reply<Preview> preview(Change change);
    Reply<Receipt> submit(Change change);
    Reply<std::vector<Mark>> marks(std::string app);
    Reply<> changeMarks(std::vector<Mark> marks, Marking marking);
    Reply<> setEnvironments(std::vector<Environment> environments);
    Reply<std::vector<AuditRecord>> audit(AuditQuery query);

    /// What an implementation provides: it finishes the envelope's Pending exactly once, now or later.
    virtual void send(const Envelope &envelope) = 0;

signals:
    /// The feed: something was written, through this backend or by anyone else, and catalog() shows what. Emitted on
    /// the backend's thread; several writes may give one signal.
    void changed();
    /// Emitted on the backend's thread. Coming back online also emits changed().
    void onlineChanged(bool online);
    /// How far a slow listing or fetch has come. It ends with `done` equal to `total`. Emitted on any thread.
    void progressed(const QString &task, std::size_t done, std::size_t total);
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
