#include "core/client/embedded/embedded_backend.h"
#include "core/store/postgres/postgres_database.h"
#include "core/store/postgres/postgres_dialect.h"
#include "core/store/schema/schema.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <QRandomGenerator>
#include <QTcpServer>

#include <unistd.h>

namespace leto::test {

class PostgresTest : public QObject {
    Q_OBJECT

    QString m_url;

    /// A connection that holds the lock, as part of the node with that id.
    std::unique_ptr<Store> holdLock(const std::string &node) const
    {
        StoreOptions options = must(locateStore(m_url));
        options.presence.reset(new Presence{node});
        std::unique_ptr<Store> store = Store::make(options);
        must(store->open());
        must(store->beginWrite("mei", {}));
        return store;
    }

private slots:
    void init() { m_url = TestPostgres::shared().createDatabase(); }

    void theDialectIsTranslatedOutsideQuotes()
    {
        QCOMPARE(toPostgresDialect("SELECT '?', 'BLOB', x'41' WHERE a = ? AND b = ?"),
                 "SELECT '?', 'BLOB', decode('41', 'hex') WHERE a = $1 AND b = $2");
        QCOMPARE(toPostgresDialect("CREATE TABLE t (a BLOB, b INTEGER) WITHOUT ROWID"),
                 "CREATE TABLE t (a BYTEA, b BIGINT) ");
    }

    void aPasswordIsNeverShown()
    {
        QCOMPARE(must(locateStore(
                          "postgresql://u:hunter2@h1:1,h2:2/db?sslmode=require&pass%77ord=hunter2&sslpassword=hunter2"))
                     .path,
                 "postgresql://u@h1:1,h2:2/db?sslmode=require");
        QCOMPARE(must(locateStore("postgres://u:hun?ter2@[::1]/db")).path, "postgres://u@[::1]/db");
        for (const char *url : {"postgresql://u:a@hunter2@h/db", "postgresql://u:a/hunter2@h/db",
                                "postgresql://u:hunter2%@h/db", "postgresql://h?password=a@hunter2",
                                "postgresql://h:1?password=a@hunter2", "postgresql://h/db?password=a&hunter2=b"}) {
            QVERIFY_FAILS(locateStore(url), ErrorKind::Invalid, "percent-encode");
            QVERIFY(!locateStore(url).error().message.contains("hunter2"));
        }
        Clients clients;
        Backend &backend = clients.connect(m_url.replace(TestPostgres::Password, "hunter2"));
        const Result<Catalog> refused = backend.catalog().result();
        QVERIFY_FAILS(refused, ErrorKind::Unavailable, "password authentication failed");
        QVERIFY(!(refused.error().message + backend.location()).contains("hunter2"));
    }

    void onlyAWriteCreatesTheStore()
    {
        Clients clients;
        Backend &reader = clients.connect(m_url);
        QVERIFY(catalogOf(reader).storeId.empty());
        QCOMPARE(runSql(m_url, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), 0);
        std::atomic<bool> heard = false;
        const auto listening = connect(&reader, &Backend::changed, [&] { heard = true; });
        release(clients.connect(m_url), "shop/dev", "a=1");
        QTRY_VERIFY_WITH_TIMEOUT(heard, 20'000);
        disconnect(listening);
        QCOMPARE(contentOf(reader, "shop/dev"), "a=1");
    }

    void aDatabaseThatHoldsSomethingElseIsRefused()
    {
        runSql(m_url, "CREATE TABLE orders (id INTEGER)");
        Clients clients;
        QVERIFY_FAILS(clients.connect(m_url).submit(makeChange({}, {creationOf(addressOf("new/dev"))})).result(),
                      ErrorKind::Invalid, "holds other tables");
        QCOMPARE(runSql(m_url, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), 1);
    }

    void keysThatDifferInCaseAndTextOfAnySizeAreExact()
    {
        std::vector<ItemPtr> large;
        for (char letter = 'a'; letter < 'u'; ++letter)
            large.push_back(makeItem({{letter}, "\xEF\xBB\xBF'\\x00" + std::string(1'000'000, letter)}));
        {
            Clients clients;
            Backend &backend = clients.connect(m_url);
            release(backend, "shop/dev", "mode=a Mode=b");
            release(backend, "shop/dev", "mode=a");
            QVERIFY_OK(backend.submit(changeTo(backend, "shop/dev/large", Snapshot(large))).result());
        }
        Clients clients;
        Backend &backend = clients.connect(m_url);
        QCOMPARE(describe(stateOf(backend, "shop/dev", 1).items), "mode=a Mode=b");
        QCOMPARE(contentOf(backend, "shop/dev"), "mode=a");
        QVERIFY(stateOf(backend, "shop/dev/large").items == Snapshot(large));
    }

    void aPoolerMustBeInSessionMode_data()
    {
        QTest::addColumn<QString>("mode");
        for (const char *mode : {"session", "transaction"})
            QTest::newRow(mode) << mode;
    }
    void aPoolerMustBeInSessionMode()
    {
        QFETCH(QString, mode);
        const QTemporaryDir folder;
        QTcpServer free;
        QVERIFY(free.listen(QHostAddress::LocalHost));
        QUrl url(m_url);
        url.setPort(free.serverPort());
        free.close();
        putFile(folder.filePath("pooler.ini"),
                toUtf8(fill("[databases]\n* = host=127.0.0.1 port=%1 user=leto password=%2\n[pgbouncer]\nlisten_addr = "
                            "127.0.0.1\nlisten_port = %3\nunix_socket_dir =\nauth_type = any\npool_mode = %4\n%5",
                            TestPostgres::shared().port(), QString(TestPostgres::Password), url.port(), mode,
                            QString(::geteuid() == 0 ? "user = nobody\n" : ""))));
        QProcess pooler;
        pooler.start(qEnvironmentVariable("LETO_TEST_PGBOUNCER", "/usr/sbin/pgbouncer"),
                     {folder.filePath("pooler.ini")});
        const auto stop = qScopeGuard([&] {
            pooler.kill();
            pooler.waitForFinished();
        });
        QByteArray log;
        QTRY_VERIFY2_WITH_TIMEOUT(log.append(pooler.readAllStandardError()).contains("process up"), log, 30'000);
        Clients clients;
        Backend &backend = clients.connect(url.toString());
        if (mode == u"transaction") {
            QVERIFY_FAILS(backend.catalog().result(), ErrorKind::Invalid, "put the pooler in session mode");
            return;
        }
        release(backend, "shop/dev", "a=1");
        TestServer server(url.toString());
        QCOMPARE(contentOf(server.admin(), "shop/dev"), "a=1");
    }

    void noSettingOutlivesItsTransaction()
    {
        const std::unique_ptr<Store> store = Store::make(must(locateStore(m_url)));
        QVERIFY_OK(store->create("mei"));
        QVERIFY_OK(store->beginWrite("mei", {}));
        constexpr std::string_view Changed = "SELECT count(*) FROM pg_settings WHERE source = 'session' AND name !~* "
                                             "'^(client_encoding|datestyle|bytea_output)$'";
        QVERIFY(must(store->database().selectNumber(Changed)) > 0);
        QVERIFY_OK(store->commit(0));
        QVERIFY_OK(store->purge());
        QCOMPARE(must(store->database().selectNumber(Changed)), 0);
    }

    void anErrorAboutSeveralHostsGivesEachCause()
    {
        Clients clients;
        const Result<Catalog> catalog =
            clients.connect(QString(m_url).replace("@", "x@127.0.0.1:1,")).catalog().result();
        QVERIFY_FAILS(catalog, ErrorKind::Unavailable, "port 1 failed: Connection refused");
        QVERIFY_FAILS(catalog, ErrorKind::Unavailable, "password authentication failed");
    }

    void theLongestKeyCanBeMarked()
    {
        QRandomGenerator random(1);
        std::u32string key(1024, U' ');
        std::ranges::generate(key, [&] { return 0x20000 + random.bounded(0xA000); });
        const Mark mark{"shop", "application", toUtf8(QString::fromStdU32String(key)), "Sized"};
        Clients clients;
        Backend &backend = clients.connect(m_url);
        release(backend, "shop/dev", "a=1");
        for (int times = 0; times < 2; ++times)
            QVERIFY_OK(ask(backend, request::ChangeMarks{{mark}}));
        QCOMPARE(must(backend.marks("shop").result()).size(), 1U);
    }

    void visitsNestOnBothEngines()
    {
        const QTemporaryDir folder;
        for (const QString &target : {m_url, folder.filePath("store")}) {
            const std::unique_ptr<Store> store = Store::make(must(locateStore(target)));
            QVERIFY_OK(store->create("mei"));
            QVERIFY_OK(store->beginWrite("mei", {}));
            Database &database = store->database();
            for (int place = 1; place <= 100; ++place)
                QVERIFY_OK(database.execute("INSERT INTO environments VALUES (?, x'', 0, 0)", {place}));
            constexpr std::string_view Above = "SELECT place FROM environments WHERE place > ? ORDER BY place";
            std::int64_t sum = 0;
            QVERIFY_OK(database.visit(Above, {0}, [&](SqlRow &outer) -> Result<bool> {
                LETO_CHECK(database.visit(Above, {outer.number()}, [&](SqlRow &inner) {
                    sum += inner.number();
                    return false;
                }));
                return true;
            }));
            QCOMPARE(sum, 5049);
            QCOMPARE(must(database.selectNumber("SELECT sum(place * -1000000000000) FROM environments")),
                     -5'050'000'000'000'000);

            // A write that fails takes the whole transaction with it, whenever that shows.
            std::ignore = database.execute("INSERT INTO environments VALUES (?, x'', 0, 0)", {1});
            std::ignore = database.execute("DELETE FROM environments WHERE place = ?", {2});
            QVERIFY_FAILS(store->commit(0), ErrorKind::Unavailable, "Cannot use");
            QVERIFY_OK(store->beginWrite("mei", {}));
            QVERIFY_OK(database.execute("DELETE FROM environments WHERE place = ?", {2}));
            QCOMPARE(must(database.selectNumber("SELECT count(*) FROM environments")), 0);
            QVERIFY_OK(store->commit(0));
        }
    }

    void nodesThatStartTogetherMakeAndMigrateTheStoreOnce()
    {
        const auto startTogether = [this] {
            Clients clients;
            std::vector<Reply<Receipt>> replies;
            for (const char *app : {"a", "b", "c", "d"})
                replies.push_back(
                    clients.connect(m_url).submit(makeChange({}, {creationOf(addressOf(app + ("/" + newId())))})));
            for (const Reply<Receipt> &reply : replies)
                must(reply.result());
            return catalogOf(clients.connect(m_url)).namespaces.size();
        };
        QCOMPARE(startTogether(), 4U);

        m_url = TestPostgres::shared().createDatabase();
        runSql(m_url, "CREATE TABLE leto_header AS SELECT 0 AS application_id, 0 AS user_version");
        runSql(m_url, "CREATE TABLE leto_nodes (id BLOB PRIMARY KEY, promised BIGINT, renewed timestamptz)");
        QVERIFY_OK(migrateSchema(
            *must(PostgresDatabase::open(must(locateStore(m_url)), "test", std::chrono::minutes(1))), 0, 2));
        runSql(m_url, "UPDATE store SET id = 'kept'");
        QCOMPARE(startTogether(), 4U);
        QCOMPARE(runSql(m_url, SchemaVersionQuery), currentSchemaVersion());
        QCOMPARE(runSql(m_url, "SELECT count(*) FROM store WHERE id = 'kept'"), 1);
    }

    void aNodeThatIsOutdatedReadsButLeavesWritesToOthers()
    {
        Clients clients;
        Backend &backend = clients.connect(m_url);
        release(backend, "shop/dev", "a=1");
        runSql(m_url, "PRAGMA user_version = 1000");
        QVERIFY_FAILS(backend.submit(changeTo(backend, "shop/dev", "a=2")).result(), ErrorKind::Unavailable,
                      "newer Leto");
        QVERIFY_FAILS(clients.connect(m_url).catalog().result(), ErrorKind::Invalid, "newer Leto");
    }

    void aWaiterIsToldWhoHoldsTheLock()
    {
        StoreOptions options = must(locateStore(m_url));
        options.lockTimeout = std::chrono::milliseconds(50);
        Lifecycle lifecycle;
        EmbeddedBackend backend(lifecycle, options);
        release(backend, "shop/dev", "a=1");
        const std::unique_ptr<Store> other = holdLock("-");
        const Change change = changeTo(backend, "shop/dev", "a=2");
        const LockHolder holder = must(ask(backend, request::ListLocks{})).at(0);
        QVERIFY(holder.description.starts_with("mei (process "));
        QVERIFY(holder.since > currentTime() - std::chrono::minutes(10));
        QVERIFY_FAILS(backend.submit(change).result(), ErrorKind::Busy,
                      toQString(holder.description) + " has held its lock since " + toIsoString(holder.since));
        QVERIFY_OK(other->commit(0));
        QVERIFY(must(ask(backend, request::ListLocks{})).empty());
        QVERIFY_OK(backend.submit(change).result());
    }

    void aHolderWhoseNodeShowsNoLifeLosesTheLockAndItsWrites()
    {
        Clients clients;
        Backend &backend = clients.connect(m_url);
        release(backend, "shop/dev", "a=1");
        const std::unique_ptr<Store> paused = holdLock("0badf00d");
        QVERIFY_OK(paused->database().selectNumber("DELETE FROM audit"));
        release(backend, "shop/dev", "a=2");
        QVERIFY(!paused->commit(0));
        QCOMPARE(must(backend.audit({.action = "release"}).result()).size(), 2U);
    }

    /// A commit that waits for a standby has landed here, and the end of its session takes the reply away.
    void aCommitWhoseReplyIsLostIsInDoubt()
    {
        TestPostgres server({"synchronous_standby_names=absent", "synchronous_commit=local"});
        const QString url = server.createDatabase();
        Clients clients;
        Backend &direct = clients.connect(url);
        release(direct, "shop/dev", "a=1");
        const Change change = changeTo(direct, "shop/dev", "a=2");
        const Reply<Receipt> reply = clients.connect(url + "?options=-csynchronous_commit%3Don").submit(change);
        // QTRY_VERIFY would ask once more, when there is no session left to end.
        const auto endWaiter = [&] {
            return runSql(url,
                          "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE wait_event = 'SyncRep'")
                || reply.isFinished();
        };
        QVERIFY(QTest::qWaitFor(endWaiter, 30'000));
        QVERIFY_FAILS(reply.result(), ErrorKind::OutcomeUnknown, "may or may not");
        QVERIFY(must(direct.submit(change).result()).repeated);
    }
};

LETO_TEST(PostgresTest)

} // namespace leto::test

#include "posix_postgres_test.moc"
