#include "core/client/apollo/apollo_backend.h"

#include "core/client/apollo/directory.h"
#include "core/client/apollo/history.h"
#include "core/client/apollo/planning.h"
#include "core/client/apollo/submission.h"
#include "core/model/requests/all_requests.h"

#include <QMetaMethod>
#include <QThreadPool>

namespace leto::portal {
namespace {

constexpr std::chrono::seconds PollInterval(5);

class ApolloBackend : public Backend {
public:
    ApolloBackend(Lifecycle &lifecycle, const Settings &settings)
        : m_portal(m_channelLifecycle, settings), m_directory(m_portal, [this] { emit changed(); })
    {
        m_readers.setMaxThreadCount(3);
        m_writer.setMaxThreadCount(1);

        m_registration = lifecycle.add(fill(QObject::tr("the work on %1"), settings.location), Phase::Drain,
                                       std::bind_front(&ApolloBackend::close, this));
    }

    QString location() const override { return m_portal.settings().location; }
    Capabilities capabilities() const override
    {
        return capabilitiesOf(m_portal.settings(), m_portal.link().hasLogin());
    }
    bool isOnline() const override { return m_online; }

    void setToken(const std::string &token) override
    {
        m_portal.setToken(token);
        m_directory.expire();
        m_isRefused = false;
    }

    void send(const Envelope &envelope) override
    {
        using Requests = boost::mp11::mp_push_back<request::AllEmbedded, request::RunDue>;
        envelope.open(Requests(), [this](const auto &pending) { dispatch(pending); });
    }

protected:
    /// The portal is polled only once somebody listens.
    void connectNotify(const QMetaMethod &signal) override
    {
        if (signal == QMetaMethod::fromSignal(&Backend::changed) && !m_polls.exchange(true))
            schedulePoll();
    }

private:
    static Failure shuttingDown() { return fail(ErrorKind::Unavailable, QObject::tr("Leto is shutting down")); }

    bool start(QThreadPool &pool, std::function<void()> work)
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_isClosing)
            pool.start(std::move(work));
        return !m_isClosing;
    }

    Result<> close(QDeadlineTimer deadline)
    {
        {
            const std::scoped_lock lock(m_mutex);
            m_isClosing = true;
        }
        // A submit that needs longer fails when the channel closes, and says what it leaves behind.
        m_writer.waitForDone(static_cast<int>(deadline.remainingTime() / 2));
        std::ignore = m_channelLifecycle.close();
        m_writer.waitForDone();
        m_readers.waitForDone();
        return {};
    }

    void schedulePoll()
    {
        m_portal.link().channel().post([this] { start(m_readers, [this] { poll(); }); }, PollInterval);
    }

    void poll()
    {
        const Result<> polled = m_isRefused ? Result<>() : m_directory.poll();
        noteReach();
        // The next call will say so. Asking again is pointless until there is another credential.
        if (!polled && polled.error().kind == ErrorKind::Unauthenticated) {
            m_isRefused = true;
            m_directory.expire();
            emit changed();
        }
        schedulePoll();
    }

    void noteReach()
    {
        const bool online = m_portal.link().isOnline();
        if (m_isClosing || m_online.exchange(online) == online)
            return;
        emit onlineChanged(online);
        if (online)
            emit changed();
    }

    /// The whole catalog is a right answer to a request for less.
    Result<Catalog> answer(const request::GetCatalog & /*request*/) { return m_directory.catalog(); }

    Result<NamespaceState> answer(const request::ReadNamespace &request)
    {
        LETO_TRY(address, m_directory.addressOf(request.namespaceId));
        const Directory::Ticket asked = m_directory.ticket();
        Result<Content> content = m_portal.read(address);
        if (!content)
            return failAt(printable(address.toString()), content.error());
        const NamespaceInfo info = m_directory.note(address, content->published, asked);
        if (request.release && *request.release != info.release) {
            LETO_TRY(earlier, contentAt(m_portal, address, content->working, *request.release));
            return NamespaceState{info, earlier.published.release, earlier.released()};
        }
        return NamespaceState{info, content->published.release, content->released()};
    }

    Result<std::vector<HistoryRecord>> answer(const request::ListHistory &request)
    {
        LETO_TRY(address, m_directory.addressOf(request.namespaceId));
        return portal::history(m_portal, address, request);
    }

    Result<ItemChangeSet> answer(const request::GetChanges &request)
    {
        LETO_TRY(address, m_directory.addressOf(request.namespaceId));
        return portal::changesOf(m_portal, address, request.release);
    }

    Result<Preview> answer(const request::PreviewChange &request) { return portal::preview(m_portal, request.change); }

    Result<Receipt> answer(const request::Submit &request)
    {
        Result<Receipt> receipt =
            portal::submit(m_portal, request, [this](const Address &address, const Published &latest) {
                m_directory.note(address, latest, m_directory.ticket());
            });
        if (std::ranges::count(request.change.sets, NamespaceAction::Create, &ItemChangeSet::action) > 0)
            m_directory.expire();
        if (receipt)
            receipt->revision = m_directory.revision();
        emit changed();
        return receipt;
    }

    Result<IssuedToken> answer(const request::SignIn &request)
    {
        LETO_TRY(secret, m_portal.link().signIn(request.user, request.password));
        return IssuedToken{{.user = request.user, .created = currentTime(), .session = true}, std::move(secret)};
    }

    Result<> answer(const request::SignOut & /*request*/) { return m_portal.link().signOut(); }

    template<typename Request>
    void dispatch(const std::shared_ptr<Pending<Request>> &pending)
    {
        if constexpr (requires { this->answer(pending->request); }) {
            const bool started = start(Request::traits.writes() ? m_writer : m_readers, [this, pending] {
                if (m_isClosing)
                    return pending->finish(shuttingDown());
                auto result = answer(pending->request);
                noteReach();
                pending->finish(std::move(result));
            });
            if (!started)
                pending->finish(shuttingDown());
        } else {
            constexpr Feature Needed = Request::traits.feature.value();
            pending->finish(lacking(Needed));
        }
    }

    std::mutex m_mutex;
    std::atomic<bool> m_isClosing = false;
    std::atomic<bool> m_online = true;
    std::atomic<bool> m_polls = false;
    std::atomic<bool> m_isRefused = false;
    /// Closed by close(), after the submit in flight has had its time.
    Lifecycle m_channelLifecycle{std::chrono::seconds(1)};
    mutable Portal m_portal;
    Directory m_directory;
    QThreadPool m_readers;
    QThreadPool m_writer;
    Lifecycle::Registration m_registration;
};

} // namespace

std::unique_ptr<Backend> makeBackend(Lifecycle &lifecycle, const Settings &settings)
{
    return std::make_unique<ApolloBackend>(lifecycle, settings);
}

} // namespace leto::portal
