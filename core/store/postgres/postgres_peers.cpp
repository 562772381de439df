#include "core/platform/socket_waiter.h"
#include "core/store/engines.h"
#include "core/store/postgres/postgres_database.h"

#include <QRandomGenerator>
#include <QThread>

#include <list>
#include <mutex>

namespace leto {
namespace {

using namespace std::chrono_literals;

/// A node answers from memory only while it has everything that the store held this long ago.
constexpr auto Lease = 1500ms;
constexpr auto RenewalInterval = 400ms;
constexpr auto ReconnectInterval = 200ms;
/// A server that is silent for this long over a renewal is taken to hang.
constexpr auto RenewalPatience = 2000ms;
constexpr int RenewalsBetweenSweeps = 150;

/// A thread and a connection that listen, renew this node's lease, and hold announcements back. See
/// docs/internals/storage.md.
///
/// A node's promise is a revision below which it will not answer. Messages arrive in the order of their commits, so a
/// node that has heard of a revision knows every lease from before it; and a lease from after it includes it.
class PostgresPeers : public Peers {
public:
    PostgresPeers(StoreOptions options, bool serves, std::function<void()> onNews)
        : m_options(std::move(options)), m_presence(*m_options.presence), m_serves(serves), m_onNews(std::move(onNews))
    {
        m_thread->setObjectName("leto-peers");
    }

    ~PostgresPeers() override { PostgresPeers::close(QDeadlineTimer::Forever); }
    Q_DISABLE_COPY_MOVE(PostgresPeers)

    void start() override
    {
        std::call_once(m_started, [this] { m_thread->start(); });
    }

    void published(Revision revision) override
    {
        m_published = revision;
        m_waiter.wake();
    }

    void afterAll(Revision revision, std::function<void()> then) override
    {
        std::unique_lock lock(m_mutex);
        if (revision == 0 || isConfirmed(revision, Clock::now())) {
            lock.unlock();
            return then();
        }
        m_held.push_back({revision, Clock::now(), std::move(then)});
        m_waiter.wake();
    }

    bool isCurrent() override
    {
        return !m_reachable || (Clock::now() < m_leaseEnd.load() && m_published >= m_required);
    }

    StoreHealth health() override
    {
        const std::scoped_lock lock(m_mutex);
        const Moment now = Clock::now();
        return {m_reachable, countLivePeers(now) + (m_serves && now < m_leaseEnd.load() ? 1 : 0), m_outages, m_lapses};
    }

    void hurry() override { m_hurrying = true; }

    bool close(QDeadlineTimer deadline) override
    {
        std::call_once(m_started, [] {});
        m_closing = true;
        m_waiter.wake();
        return m_thread->wait(deadline);
    }

private:
    using Clock = std::chrono::steady_clock;
    using Moment = Clock::time_point;

    struct Peer {
        Revision promised = 0;
        Moment leaseEnd{};
    };

    struct Held {
        Revision revision = 0;
        Moment since{};
        std::function<void()> then{};
    };

    void serve()
    {
        while (releaseHeld() || !m_closing) {
            const bool mayConnect = !m_closing && !(m_hurrying && m_presence.silent);
            if (!m_database && mayConnect && Clock::now() >= m_nextTurn)
                connect();
            if (m_database && !converse() && m_database->isLost())
                disconnect();
            const auto pause = std::chrono::ceil<std::chrono::milliseconds>(m_nextTurn - Clock::now());
            // A lease that lapses sends no message.
            const bool holds = releaseHeld();
            if (holds || !m_closing)
                m_waiter.wait(m_database ? m_database->socket() : -1, holds ? 10ms : std::max(pause, 1ms));
        }
        m_leaseEnd = Moment();
        if (m_database && m_serves && m_renewals > 0) {
            std::ignore = m_database->execute("DELETE FROM leto_nodes WHERE id = ?", {m_presence.id});
            std::ignore = tell(PeerMessage::Left, 0);
        }
        m_database.reset();
    }

    void connect()
    {
        const Moment start = Clock::now();
        // With no presence, this connection does not give up because of what it has itself found earlier.
        StoreOptions options = m_options;
        options.presence.reset();
        options.lockTimeout = 500ms;
        auto opened = PostgresDatabase::open(options, "leto node " + toQString(m_presence.id), RenewalPatience);
        m_reachable = opened && (*opened)->execute("LISTEN leto");
        m_presence.silent = !m_reachable && Clock::now() - start > 1s;
        m_nextTurn = Clock::now() + (m_reachable ? 0ms : ReconnectInterval);
        if (!m_reachable)
            return;
        m_database = std::move(*opened);
        m_connected = Clock::now();
        m_renewals = 0;
        m_told = 0;
        // Other nodes may not have found out yet that the server is back, and answer without a lease.
        if (m_outages > 0)
            m_allLiveUntil = Clock::now() + Lease;
        m_onNews();
    }

    void disconnect()
    {
        if (m_database->wentSilent()) {
            m_presence.silent = true;
            m_reachable = false;
        }
        m_database.reset();
        ++m_outages;
        const std::scoped_lock lock(m_mutex);
        m_knowsPeers = false;
        // A server that drops every connection at once must not be flooded with new ones.
        m_nextTurn = Clock::now() + (Clock::now() > m_connected + ReconnectInterval ? 0ms : ReconnectInterval);
    }

    /// Returns with no message unread, since one that libpq has taken in no longer shows on the socket.
    Result<> converse()
    {
        if (Clock::now() >= m_nextTurn || (m_presence.opened && !m_hasJoined)) {
            m_nextTurn = Clock::now() + RenewalInterval;
            m_hasJoined = m_presence.opened;
            // If only a ping is possible, it still shows that whoever holds the lock here is alive.
            std::ignore = m_hasJoined ? renew() : m_database->execute("SELECT 1");
            if (m_heard > m_published)
                m_onNews();
        }
        for (;;) {
            LETO_TRY(messages, m_database->takeNotifications());
            for (const QByteArray &message : messages)
                hear(message.split(' '));
            releaseHeld();
            if (!speak())
                return {};
        }
    }

    Result<> renew()
    {
        const Moment start = Clock::now();
        if (m_serves) {
            LETO_CHECK(m_database->beginWrite());
            // Leases need no flush to disk: after a restart of the server, nodes trust none of what it says about them.
            std::ignore = m_database->execute("SELECT set_config('synchronous_commit', 'off', true)");
            std::ignore = m_database->execute(
                "INSERT INTO leto_nodes VALUES (?, ?, clock_timestamp()) ON CONFLICT (id) DO UPDATE SET "
                "promised = excluded.promised, renewed = excluded.renewed",
                {m_presence.id, promise()});
            if (++m_renewals % RenewalsBetweenSweeps == 0)
                std::ignore =
                    m_database->execute("DELETE FROM leto_nodes WHERE renewed < now() - ? * interval '1s'", {60});
            std::ignore = tell(PeerMessage::Renewed, promise());
            LETO_CHECK(m_database->commit());
        }
        Revision revision = 0;
        LETO_CHECK(m_database->visit(
            "SELECT s.revision, n.id, n.promised, CAST(1000 * extract(epoch FROM clock_timestamp() - "
            "greatest(n.renewed, pg_postmaster_start_time())) AS BIGINT) FROM store s LEFT JOIN leto_nodes n ON true",
            {}, [&](SqlRow &row) {
                revision = row.number();
                const std::string id = row.text();
                const Revision promised = row.number();
                const std::chrono::milliseconds age(std::max<std::int64_t>(row.number(), 0));
                if (!id.empty())
                    notePeer(id, promised, std::max(Clock::now() + Lease - age, m_allLiveUntil));
                return true;
            }));
        m_required = revision;
        m_leaseEnd = start + Lease;
        const std::scoped_lock lock(m_mutex);
        m_knowsPeers = true;
        m_heard = std::max<Revision>(m_heard, revision);
        std::erase_if(m_peers, [start](const auto &peer) { return peer.second.leaseEnd + 10 * Lease < start; });
        return {};
    }

    void hear(const QByteArrayList &message)
    {
        if (message.size() != 3 || message[0].size() != 1)
            return;
        const std::string id = message[1].toStdString();
        const Revision revision = message[2].toLongLong();
        switch (static_cast<PeerMessage>(message[0][0])) {
        case PeerMessage::Committed:
            m_heard = std::max<Revision>(m_heard, revision);
            if (id != m_presence.id && revision > m_published)
                m_onNews();
            break;
        case PeerMessage::Renewed:
            notePeer(id, revision, Clock::now() + Lease);
            break;
        case PeerMessage::Promised:
            notePeer(id, revision, {});
            break;
        case PeerMessage::Asked:
            m_askedFor = std::max(m_askedFor, revision);
            m_told = 0;
            break;
        case PeerMessage::Left: {
            const std::scoped_lock lock(m_mutex);
            m_peers.erase(id);
            break;
        }
        }
    }

    /// Sends the message that is due, and returns whether there was one. Nodes tell each other of every promise, but a
    /// lone node only when it is asked, as by letoctl.
    bool speak()
    {
        std::unique_lock lock(m_mutex);
        const bool hasListeners = countLivePeers(Clock::now()) > 0 || m_told < m_askedFor;
        const Revision awaited = m_held.empty() ? 0 : m_held.back().revision;
        lock.unlock();
        if (m_serves && hasListeners && promise() > m_told)
            std::ignore = tell(PeerMessage::Promised, m_told = promise());
        else if (!m_serves && awaited > m_lastAsked)
            std::ignore = tell(PeerMessage::Asked, m_lastAsked = awaited);
        else
            return false;
        return true;
    }

    Result<> tell(PeerMessage kind, Revision revision) { return tellPeers(*m_database, kind, m_presence.id, revision); }
    Revision promise() const { return std::max<Revision>(m_published, m_required); }

    void notePeer(const std::string &id, Revision promised, Moment leaseEnd)
    {
        if (id == m_presence.id)
            return;
        const std::scoped_lock lock(m_mutex);
        const auto [place, isNew] = m_peers.try_emplace(id);
        place->second = {std::max(place->second.promised, promised), std::max(place->second.leaseEnd, leaseEnd)};
        if (isNew)
            m_told = 0;
    }

    int countLivePeers(Moment now) const
    {
        return static_cast<int>(
            std::ranges::count_if(m_peers, [now](const auto &peer) { return peer.second.leaseEnd > now; }));
    }

    /// Whether every node whose lease reaches beyond that moment has promised the revision.
    bool isConfirmed(Revision revision, Moment moment) const
    {
        return m_knowsPeers && m_heard >= revision && std::ranges::all_of(m_peers, [&](const auto &peer) {
                   return peer.second.promised >= revision || peer.second.leaseEnd <= moment;
               });
    }

    /// Returns whether any are still held.
    bool releaseHeld()
    {
        std::list<Held> due;
        std::unique_lock lock(m_mutex);
        const Moment now = Clock::now();
        // After a whole lease, nothing need be known about the others.
        while (!m_held.empty() && (isConfirmed(m_held.front().revision, now) || now > m_held.front().since + Lease)) {
            if (!isConfirmed(m_held.front().revision, m_held.front().since))
                ++m_lapses;
            due.splice(due.end(), m_held, m_held.begin());
        }
        lock.unlock();
        for (const Held &held : due)
            held.then();
        lock.lock();
        return !m_held.empty();
    }

    const StoreOptions m_options;
    Presence &m_presence;
    const bool m_serves;
    const std::function<void()> m_onNews;

    std::atomic<Revision> m_published = 0;
    /// The store's revision at the last renewal.
    std::atomic<Revision> m_required = 0;
    /// The latest revision that is known to be committed.
    std::atomic<Revision> m_heard = 0;
    std::atomic<Moment> m_leaseEnd{};
    std::atomic<bool> m_reachable = true;
    std::atomic<std::int64_t> m_outages = 0;
    std::atomic<bool> m_hurrying = false;
    std::atomic<bool> m_closing = false;

    std::mutex m_mutex;
    std::map<std::string, Peer> m_peers;
    /// The leases from before this connection began to listen have been read.
    bool m_knowsPeers = false;
    std::list<Held> m_held;
    std::int64_t m_lapses = 0;

    // These belong to the thread.
    std::unique_ptr<PostgresDatabase> m_database;
    Moment m_connected{};
    Moment m_nextTurn{};
    Moment m_allLiveUntil{};
    bool m_hasJoined = false;
    int m_renewals = 0;
    Revision m_told = 0;
    Revision m_askedFor = 0;
    Revision m_lastAsked = 0;

    platform::SocketWaiter m_waiter;
    std::once_flag m_started;
    const std::unique_ptr<QThread> m_thread{QThread::create([this] { serve(); })};
};

} // namespace

Result<> tellPeers(Database &database, PeerMessage kind, const std::string &node, Revision revision)
{
    return database.execute("SELECT pg_notify('leto', convert_from(?, 'UTF8'))",
                            {std::string{static_cast<char>(kind), ' '} + node + ' ' + std::to_string(revision)});
}

std::unique_ptr<Peers> makePostgresPeers(StoreOptions &options, bool serves, const std::function<void()> &onNews)
{
    const QString id = QString::number(QRandomGenerator::system()->generate(), 16).rightJustified(8, '0');
    options.presence.reset(new Presence{id.toStdString()});
    return std::make_unique<PostgresPeers>(options, serves, onNews);
}

} // namespace leto
