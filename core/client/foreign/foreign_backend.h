#pragma once

#include "core/client/backend.h"
#include "core/lifecycle/lifecycle.h"

#include <QThreadPool>

#include <condition_variable>

namespace leto::foreign {

/// A Backend whose answers block: it runs them on threads of its own, one write at a time, and polls for the feed.
/// A request that it does not serve() is refused with the reason from its capabilities().
class ForeignBackend : public Backend {
public:
    bool isOnline() const final { return m_online; }
    void send(const Envelope &envelope) final;

protected:
    using Duration = std::chrono::steady_clock::duration;

    ForeignBackend();

    /// For the constructor. `answer` takes the request, and gives its result.
    template<typename Request, typename Answer>
    void serve(Answer answer)
    {
        m_routes.emplace_back([this, answer](const Envelope &envelope) {
            const std::shared_ptr<Pending<Request>> pending = envelope.as<Request>();
            if (pending)
                start(Request::traits.writes() ? m_writer : m_readers, envelope, [this, answer, pending] {
                    request::ResultOf<Request> result = answer(pending->request);
                    noteReach();
                    pending->finish(std::move(result));
                });
            return pending != nullptr;
        });
    }

    template<typename... Requests, typename Answer>
    void serveEach(Answer answer)
    {
        (serve<Requests>(answer), ...);
    }

    /// To keep as the subclass's last member, so that no answer outlives the others.
    Lifecycle::Registration registerWith(Lifecycle &lifecycle);
    /// Polling stops when a credential is refused. This goes on with it.
    void resumePolling() { m_isRefused = false; }

    /// One round of the feed. It emits changed() if it finds something.
    virtual Result<> poll() = 0;
    /// The pause after a round that took so long.
    virtual Duration pauseAfter(Duration round) const;
    /// Whether the last attempt reached the store.
    virtual bool isReachable() const = 0;
    /// Makes the calls in flight, and any later ones, fail.
    virtual void interrupt() = 0;

    /// The store is polled only once somebody listens.
    void connectNotify(const QMetaMethod &signal) override;

private:
    void start(QThreadPool &pool, const Envelope &envelope, std::function<void()> work);
    void keepPolling();
    void noteReach();
    Result<> close(QDeadlineTimer deadline);

    std::vector<std::function<bool(const Envelope &)>> m_routes;
    std::mutex m_mutex;
    std::condition_variable m_closed;
    std::atomic<bool> m_isClosing = false;
    std::atomic<bool> m_online = true;
    std::atomic<bool> m_isRefused = false;
    bool m_polls = false;
    QThreadPool m_readers;
    QThreadPool m_writer;
    QThreadPool m_poller;
};

} // namespace leto::foreign
