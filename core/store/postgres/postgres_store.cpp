#include "core/store/engines.h"
#include "core/store/postgres/postgres_database.h"
#include "core/store/postgres/postgres_failover.h"
#include "core/store/schema/schema.h"
#include "core/store/tables/catalog_tables.h"
#include "core/store/tables/tables.h"

#include <QCoreApplication>
#include <QScopeGuard>
#include <QSysInfo>

#include <thread>

// The store's lock is the advisory lock whose key is "Leto" in ASCII. Its holder's application_name, which every role
// can read, is "SECONDS NODE DESCRIPTION".
#define LETO_LOCK_KEY "1281717359"
#define LETO_LOCK_HOLDER                                                                                               \
    " FROM pg_locks l JOIN pg_stat_activity a USING (pid) WHERE l.locktype = 'advisory' AND l.granted AND "            \
    "l.classid = 0 AND l.objid = " LETO_LOCK_KEY " AND a.datname = current_database()"

namespace leto {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view TakeLock =
    "SELECT set_config('application_name', "
    "floor(extract(epoch FROM clock_timestamp())) || ' ' || convert_from(?, 'UTF8'), true), "
    "set_config('tcp_user_timeout', '30s', true), set_config('lock_timeout', '20s', true) FROM "
    "pg_advisory_xact_lock(" LETO_LOCK_KEY ")";

/// A holder is taken for paused or gone if the server waits for it, and its node has shown no life for a while. Ending
/// its session rolls its transaction back, so nothing depends on that guess being right.
constexpr std::string_view EvictLifelessHolder =
    "SELECT pg_terminate_backend(a.pid)" LETO_LOCK_HOLDER " AND a.wait_event_type = 'Client' "
    "AND a.xact_start < now() - interval '4s' AND a.application_name ~ '^[0-9]+ [0-9a-f]{8} ' "
    "AND NOT EXISTS (SELECT FROM pg_stat_activity n WHERE n.state_change > now() - interval '4s' "
    "AND n.application_name = 'leto node ' || split_part(a.application_name, ' ', 2))";

constexpr std::string_view SurveyTables =
    "SELECT count(*) FILTER (WHERE c.relname = 'leto_header' AND n.nspname = ANY (current_schemas(false))), count(*) "
    "FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind IN ('r', 'p') "
    "AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema' "
    "AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = c.tableoid AND d.objid = c.oid AND d.deptype = 'e')";

constexpr std::string_view ListTablesToPurge =
    "SELECT quote_ident(tablename), (pg_has_role(tableowner, 'USAGE') OR pg_has_role(datdba, 'USAGE'))::int "
    "FROM pg_tables, pg_database WHERE schemaname = current_schema() AND datname = current_database() "
    "AND tablename !~ '^leto_'";

/// Every role can read these columns, also of other roles' sessions. The asking session counts too: its own snapshot
/// reaches back to the oldest write that is open in any database.
constexpr std::string_view CountOlderSnapshots =
    "SELECT count(*) FROM (SELECT backend_xmin FROM pg_stat_activity WHERE datname = current_database() "
    "OR datname IS NULL UNION ALL SELECT xmin FROM pg_replication_slots) AS snapshots (oldest) "
    "WHERE age(oldest) > age(CAST(? AS bigint)::text::xid)";

/// What a store has on PostgreSQL beside the tables of its migrations.
constexpr std::array<std::string_view, 3> OwnTables{
    "CREATE TABLE leto_header (application_id BIGINT NOT NULL, user_version BIGINT NOT NULL)",
    "INSERT INTO leto_header VALUES (0, 0)",
    "CREATE TABLE leto_nodes (id BLOB PRIMARY KEY, promised BIGINT NOT NULL, renewed timestamptz NOT NULL)"};

class PostgresStore : public Store {
public:
    explicit PostgresStore(StoreOptions options)
        : Store(std::move(options)),
          m_presence(this->options().presence ? this->options().presence : std::shared_ptr<Presence>(new Presence{"-"}))
    {
    }

    Result<bool> open() override
    {
        if (!m_presence->opened) {
            LETO_TRY(version, withConnection([this]() -> Result<int> {
                         if (!m_hasOwnSession)
                             LETO_CHECK(m_database->requireOwnSession());
                         m_hasOwnSession = true;
                         return findVersion();
                     }));
            if (version == 0) {
                if (!m_empty) {
                    LETO_TRY(empty, openEmptyStore(options().path));
                    m_empty = std::move(empty);
                }
                return false;
            }
            if (options().upgrade && version < currentSchemaVersion())
                LETO_CHECK(create(Housekeeping));
            m_presence->opened = true;
        }
        m_empty.reset();
        return true;
    }

    Result<> create(std::string_view user) override
    {
        LETO_CHECK(lock(user, {}, [] {}));
        if (Result<> made = makeOrMigrate(); !made) {
            m_database->rollback();
            return made;
        }
        LETO_CHECK(m_database->commit());
        m_empty.reset();
        m_presence->opened = true;
        return {};
    }

    Result<> beginRead() override
    {
        if (m_empty)
            return m_empty->beginRead();
        return beginOnKnownServer([this] {
            return withConnection([this]() -> Result<> {
                LETO_CHECK(m_database->beginRead());
                prefetchIdentity();
                return settleOrRollBack();
            });
        });
    }

    Result<> beginWrite(std::string_view user, const std::stop_token &stop) override
    {
        if (m_empty)
            return m_empty->beginWrite();
        LETO_CHECK(beginOnKnownServer([&] {
            return lock(user, stop, [this] {
                m_database->prefetch(ApplicationIdQuery);
                m_database->prefetch(SchemaVersionQuery);
                prefetchIdentity();
            });
        }));
        const Result<int> version = readSchemaVersion(*m_database, options().path);
        if (version)
            return {};
        rollback();
        // In a rolling upgrade, another node can take the write.
        return Failure(Error{ErrorKind::Unavailable, version.error().message});
    }

    Result<> commit(std::int64_t revision) override
    {
        // A failure here fails the commit.
        if (revision != 0 && !m_empty)
            std::ignore = tellPeers(*m_database, PeerMessage::Committed, m_presence->id, revision);
        return database().commit();
    }

    void rollback() override
    {
        database().rollback();
        dropLostConnection();
    }

    Database &database() override { return m_empty ? *m_empty : *m_database; }

    Result<std::optional<LockHolder>> lockHolder() override
    {
        if (!m_database)
            return std::optional<LockHolder>();
        return m_database->selectOne("SELECT a.application_name, a.pid" LETO_LOCK_HOLDER, {}, [](SqlRow &row) {
            const QString name = toQString(row.text());
            const std::chrono::seconds since(name.section(' ', 0, 0).toLongLong());
            if (since == 0s)
                return LockHolder{toUtf8(fill(QStringLiteral("PostgreSQL's process %1"), row.number())), currentTime()};
            return LockHolder{toUtf8(name.section(' ', 2)), Time(since)};
        });
    }

    /// Those name their sessions "leto", and later ones "leto store".
    Result<bool> hasOlderNodes() override
    {
        if (m_empty)
            return false;
        LETO_TRY(sessions,
                 m_database->selectNumber("SELECT count(*) FROM pg_stat_activity WHERE datname = "
                                          "current_database() AND application_name = 'leto'"));
        return sessions > 0;
    }

    Result<> purge() override
    {
        if (m_empty)
            return {};
        // Nodes that find the same purge due would otherwise all copy every table at once.
        LETO_CHECK(awaitZero("SELECT (NOT pg_try_advisory_lock(" LETO_LOCK_KEY ", CAST(? AS bigint)::int))::int", 1,
                             QObject::tr("Another process is compacting %1")));
        const auto unlock = qScopeGuard([this] {
            for (const char *sql : {"SELECT pg_advisory_unlock_all()", "RESET lock_timeout", "RESET statement_timeout"})
                std::ignore = m_database->execute(sql);
        });
        // A vacuum cannot run in a transaction, so these are set for the session.
        LETO_CHECK(m_database->execute(
            "SELECT set_config('lock_timeout', CAST(? AS text), false), set_config('statement_timeout', '0', false)",
            {m_database->lockWait().count()}));
        LETO_CHECK(awaitOldSnapshots());
        LETO_TRY(tables, m_database->select(ListTablesToPurge, {}, [](SqlRow &row) {
            return std::pair{row.text(), row.flag()};
        }));
        for (const auto &[table, isOwned] : tables) {
            // PostgreSQL would skip it with no more than a warning.
            if (!isOwned)
                return fail(ErrorKind::Unavailable, QObject::tr("Only the owner of the table %1 can compact it"),
                            table);
            LETO_CHECK(vacuum("(FULL, ANALYZE) " + table));
        }
        // The planner's earlier statistics hold samples of the old values. Only the database's owner may do this.
        LETO_CHECK(awaitOldSnapshots());
        return vacuum("FULL pg_catalog.pg_statistic");
    }

private:
    void prefetchIdentity()
    {
        if (options().upgrade)
            m_database->prefetch(store::tables::Identity.queryOfAll());
    }

    /// No transaction sees the store between a failover and its resuming.
    Result<> beginOnKnownServer(const std::function<Result<>()> &begin)
    {
        for (;;) {
            LETO_CHECK(begin());
            if (m_knowsServer || !options().upgrade)
                return {};
            const Result<bool> mustResume = findIfMustResume();
            m_knowsServer = mustResume == false;
            if (m_knowsServer)
                return {};
            rollback();
            LETO_CHECK(mustResume);
            LETO_CHECK(resume());
        }
    }

    /// A store that a newer Leto has migrated is left to that.
    Result<bool> findIfMustResume()
    {
        LETO_TRY(version, m_database->selectNumber(SchemaVersionQuery));
        return version == currentSchemaVersion() ? failover::hasHappened(*m_database) : false;
    }

    Result<> resume()
    {
        LETO_CHECK(lock(Housekeeping, {}, [] {}));
        const Result<std::int64_t> revision = [this]() -> Result<std::int64_t> {
            LETO_TRY(mustResume, findIfMustResume());
            return mustResume ? failover::resume(*m_database) : 0;
        }();
        if (revision) {
            // Nothing that a caller asked for has been written, whatever became of this.
            const Result<> committed = commit(*revision);
            return committed ? committed : Failure(Error{ErrorKind::Unavailable, committed.error().message});
        }
        rollback();
        if (!revision.error().isDamage)
            return Failure(revision.error());
        // Whatever reads the store meets the damage too, but a restore must be able to begin.
        m_knowsServer = true;
        return {};
    }

    /// A vacuum keeps the rows that an open transaction, or a standby that reports its own, can still see.
    Result<> awaitOldSnapshots()
    {
        LETO_TRY(now, m_database->selectNumber("SELECT txid_snapshot_xmax(txid_current_snapshot()) % 4294967296"));
        return awaitZero(CountOlderSnapshots, now,
                         QObject::tr("A long read keeps earlier contents in the files of %1"));
    }

    /// Repeats the query until it gives 0. `obstacle` is the error if it never does, with %1 for the store.
    Result<> awaitZero(std::string_view query, std::int64_t argument, const QString &obstacle)
    {
        for (const QDeadlineTimer deadline(options().lockTimeout);; std::this_thread::sleep_for(10ms)) {
            LETO_TRY(count, m_database->selectNumber(query, {argument}));
            if (count == 0)
                return {};
            if (deadline.hasExpired())
                return fail(ErrorKind::Busy, obstacle, options().path);
        }
    }

    Result<> vacuum(const std::string &arguments)
    {
        for (const QDeadlineTimer deadline(options().lockTimeout);;) {
            Result<> vacuumed = m_database->execute("VACUUM " + arguments);
            if (vacuumed || vacuumed.error().kind != ErrorKind::Busy || deadline.hasExpired())
                return vacuumed;
        }
    }

    /// A connection that broke while it lay idle shows that only when it is used, so `work` then gets a new one.
    template<typename Work>
    auto withConnection(Work work) -> decltype(work())
    {
        dropLostConnection();
        for (;;) {
            if (m_presence->silent)
                return PostgresDatabase::notAnswering(options());
            const bool isNew = !m_database;
            if (isNew) {
                LETO_TRY(database, PostgresDatabase::open(options(), "leto store", 30s));
                m_database = std::move(database);
                m_knowsServer = false;
            }
            auto result = work();
            const bool tryAgain = !isNew && m_database->isLost() && !m_database->wentSilent();
            if (!result)
                dropLostConnection();
            if (result || !tryAgain)
                return result;
        }
    }

    /// At once, since a session that was given up may still hold the lock.
    void dropLostConnection()
    {
        if (m_database && m_database->isLost())
            m_database.reset();
    }

    Result<> settleOrRollBack()
    {
        Result<> settled = m_database->settle();
        if (!settled)
            m_database->rollback();
        return settled;
    }

    /// Begins a transaction that holds the lock. What `sendAhead` asks for comes back in the same round trip.
    Result<> lock(std::string_view user, const std::stop_token &stop, const std::function<void()> &sendAhead)
    {
        static const QString host = QSysInfo::machineHostName().section('.', 0, 0);
        const std::string holder = toUtf8(fill(QStringLiteral("%1 %2 (process %3 on %4)"), m_presence->id, user,
                                               QCoreApplication::applicationPid(), host));
        for (const QDeadlineTimer deadline(options().lockTimeout);;) {
            Result<> locked = withConnection([&]() -> Result<> {
                LETO_CHECK(m_database->beginWrite());
                std::ignore = m_database->execute(TakeLock, {holder});
                sendAhead();
                return settleOrRollBack();
            });
            if (locked || locked.error().kind != ErrorKind::Busy || !m_database)
                return locked;
            // Unlike Busy, this has the client try another node.
            if (stop.stop_requested())
                return fail(ErrorKind::Unavailable, QObject::tr("Leto is shutting down"));
            if (deadline.hasExpired()) {
                LETO_TRY(other, lockHolder());
                return other ? lockIsHeldBy(*other) : locked;
            }
            // Without the right to do this, the server's own timeout ends that session.
            std::ignore = m_database->execute(EvictLifelessHolder);
        }
    }

    /// 0 if the database is empty.
    Result<int> findVersion()
    {
        LETO_TRY(tables, m_database->selectOne(SurveyTables, {}, [](SqlRow &row) {
            return std::array{row.number(), row.number()};
        }));
        const auto [headers, all] = *tables;
        if (headers != 0)
            return readSchemaVersion(*m_database, options().path);
        if (all != 0)
            return fail(ErrorKind::Invalid,
                        QObject::tr("%1 is not a Leto store: it holds other tables. Give Leto a database of its own"),
                        options().path);
        return 0;
    }

    /// Under the lock, so of the nodes that start together only the first finds anything to do.
    Result<> makeOrMigrate()
    {
        LETO_TRY(version, findVersion());
        if (version != 0) {
            if (version < currentSchemaVersion())
                LETO_CHECK(migrateSchema(*m_database, version));
            return failover::beginWatching(*m_database);
        }
        for (const std::string_view statement : OwnTables)
            LETO_CHECK(m_database->execute(statement));
        LETO_CHECK(migrateSchema(*m_database, 0));
        // An index entry holds some 2,700 bytes here, and an item's key can be longer.
        LETO_CHECK(m_database->execute("ALTER TABLE marks DROP CONSTRAINT marks_pkey"));
        LETO_CHECK(m_database->execute("CREATE INDEX ON marks (app_key, namespace_key, substr(item_key, 1, 1024))"));
        // The default compression would take a good part of a submit's time. Not every server is built with LZ4.
        LETO_TRY(hasLz4,
                 m_database->selectNumber("SELECT count(*) FROM pg_settings WHERE name = 'default_toast_compression' "
                                          "AND 'lz4' = ANY (enumvals)"));
        if (hasLz4 != 0) {
            LETO_CHECK(m_database->execute("ALTER TABLE releases ALTER entries SET COMPRESSION lz4"));
            LETO_CHECK(m_database->execute("ALTER TABLE checkpoints ALTER items SET COMPRESSION lz4"));
            LETO_CHECK(m_database->execute("ALTER TABLE log_parts ALTER bytes SET COMPRESSION lz4"));
        }
        LETO_CHECK(failover::beginWatching(*m_database));
        return store::nameStore(*m_database, newId());
    }

    const std::shared_ptr<Presence> m_presence;
    std::unique_ptr<PostgresDatabase> m_database;
    /// Set while the store does not exist.
    std::unique_ptr<Database> m_empty;
    bool m_hasOwnSession = false;
    /// This connection has seen that its server lacks no commit, or has had the store resume.
    bool m_knowsServer = false;
};

} // namespace

std::unique_ptr<Store> makePostgresStore(StoreOptions options)
{
    return std::make_unique<PostgresStore>(std::move(options));
}

} // namespace leto
