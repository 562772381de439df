#include "core/service/core.h"
#include "core/service/handlers.h"
#include "core/service/restore/restore.h"
#include "core/store/tables/tables.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <future>
#include <thread>

namespace leto::test {

/// A core that serves one namespace from memory, as letod does.
class MemoryNode {
public:
    explicit MemoryNode(
        const QString &store, Core::Listener listener = [](Revision) {})
        : core(lifecycle, must(locateStore(store)), std::move(listener), std::bind_front(&MemoryNode::follow, this))
    {
        catchUp();
    }

    QString fetch()
    {
        if (!core.isCurrent())
            catchUp();
        const std::scoped_lock lock(m_mutex);
        return m_content;
    }

    template<typename Operation>
    auto write(Operation operation)
    {
        using Outcome = std::invoke_result_t<Operation, Call &>;
        const auto promise = std::make_shared<std::promise<Outcome>>();
        core.run(request::Lane::Write, Caller::local(), operation,
                 [promise](Outcome outcome) { promise->set_value(std::move(outcome)); });
        return promise->get_future().get();
    }

    Result<Receipt> submit(const Change &change)
    {
        return write([&](Call &call) { return service::handle(call, request::Submit{change}); });
    }

    /// How long it takes this node to load a release.
    std::atomic<int> loadMilliseconds = 0;

private:
    void catchUp()
    {
        const auto done = std::make_shared<std::promise<void>>();
        core.catchUp([done] { done->set_value(); });
        done->get_future().wait();
    }

    std::function<void()> follow(Ledger &ledger)
    {
        std::this_thread::sleep_for(std::chrono::milliseconds(loadMilliseconds));
        const NamespaceInfo *info = ledger.find(addressOf("shop/dev"));
        return [this, content = info ? describe(ledger.head(*info).value_or(store::LogPosition()).items) : QString()] {
            const std::scoped_lock lock(m_mutex);
            m_content = content;
        };
    }

    std::mutex m_mutex;
    QString m_content;

public:
    Lifecycle lifecycle{std::chrono::seconds(30)};
    Core core;
};

class NodesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;

    QString newStore() const
    {
        QFETCH(bool, postgres);
        return postgres ? TestPostgres::shared().createDatabase() : m_folder->filePath("store");
    }

private slots:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void whatOneNodeAnnouncesEveryNodeServes_data() { addEngines(); }
    void whatOneNodeAnnouncesEveryNodeServes()
    {
        const QString store = newStore();
        Clients clients;
        Backend &direct = clients.connect(store);
        release(direct, "shop/dev", "a=0");
        std::atomic<Revision> announced = 0;
        MemoryNode writer(store);
        MemoryNode waker(store, [&](Revision revision) { announced = std::max<Revision>(announced, revision); });
        MemoryNode slow(store);
        slow.loadMilliseconds = 20;
        for (int round = 1; round <= 12; ++round) {
            const std::string content = "a=" + std::to_string(round);
            const Change change = changeTo(direct, "shop/dev", content);
            const Revision before = catalogOf(direct).revision;
            auto receipt = std::async(
                std::launch::async, [&] { return round % 2 ? writer.submit(change) : direct.submit(change).result(); });
            // By turns, after the reply and after another node's announcement.
            if (round % 4 < 2)
                receipt.wait();
            for (const QDeadlineTimer deadline(30'000); round % 4 >= 2 && announced <= before; QTest::qSleep(1))
                QVERIFY(!deadline.hasExpired());
            QCOMPARE(slow.fetch(), toQString(content));
            QVERIFY_OK(receipt.get());
        }
    }

    void aNodeThatLoadsForLongHoldsUpNoWriteAndServesNothingStale()
    {
        LETO_REQUIRE_POSIX("PostgreSQL");
        const QString store = TestPostgres::shared().createDatabase();
        Clients clients;
        Backend &direct = clients.connect(store);
        release(direct, "shop/dev", "a=1");
        MemoryNode slow(store);
        MemoryNode other(store);
        QTRY_COMPARE_WITH_TIMEOUT(other.core.health().nodes, 2, 20'000);
        slow.loadMilliseconds = 2500;
        release(direct, "shop/dev", "a=2");
        QCOMPARE(slow.fetch(), "a=2");
        QVERIFY(slow.lifecycle.close().isClean());
        QTRY_COMPARE_WITH_TIMEOUT(other.core.health().nodes, 1, 20'000);
    }

    void aRevokedTokenOrGrantStopsWorkingOnEveryNode()
    {
        LETO_REQUIRE_POSIX("PostgreSQL");
        const QString store = TestPostgres::shared().createDatabase();
        TestServer first(store);
        TestServer second(store);
        release(first.admin(), "shop/dev", "a=1");
        Backend &mei = second.connect(addUser(first.admin(), "mei", Role::Release, "shop"));
        release(mei, "shop/dev", "a=2");
        const Change change = changeTo(mei, "shop/dev", "a=3");
        QVERIFY_OK(ask(first.admin(), request::RevokeRole{"mei", Role::Release, scopeOf("shop")}));
        QVERIFY_FAILS(mei.submit(change).result(), ErrorKind::Forbidden, "mei");
        QVERIFY_OK(
            ask(first.admin(), request::RevokeToken{must(ask(first.admin(), request::ListTokens{"mei"})).at(0).id}));
        QVERIFY_FAILS(mei.catalog().result(), ErrorKind::Unauthenticated, "revoked");
    }

    void nodesServeThroughAnOutageAndRecover_data()
    {
        QTest::addColumn<QString>("outage");
        for (const char *outage : {"stop", "crash", "pause"})
            QTest::newRow(outage) << QString(outage);
    }
    void nodesServeThroughAnOutageAndRecover()
    {
        LETO_REQUIRE_POSIX("PostgreSQL");
        QFETCH(QString, outage);
        TestPostgres &server = TestPostgres::shared();
        const QString store = server.createDatabase();
        Clients clients;
        Backend &direct = clients.connect(store);
        release(direct, "shop/dev", "a=1");
        MemoryNode first(store);
        MemoryNode second(store);
        MemoryNode leaving(store);
        const Change change = changeTo(direct, "shop/dev", "a=2");

        std::invoke(outage == "stop"        ? &TestPostgres::stop
                        : outage == "crash" ? &TestPostgres::crash
                                            : &TestPostgres::pause,
                    server);
        const Result<Receipt> refused = direct.submit(change).result();
        const bool leftCleanly = leaving.lifecycle.close().isClean();
        const bool noticed =
            QTest::qWaitFor([&] { return !first.core.health().reachable && !second.core.health().reachable; }, 30'000);
        const QString served = first.fetch() + ' ' + second.fetch();
        const Result<Receipt> refusedAgain = first.submit(change);
        std::invoke(outage == "pause" ? &TestPostgres::resume : &TestPostgres::start, server);

        QVERIFY_FAILS(refused, ErrorKind::Unavailable, "Cannot use the database");
        QVERIFY_FAILS(refusedAgain, ErrorKind::Unavailable, "Cannot use the database");
        QVERIFY(leftCleanly && noticed);
        QCOMPARE(served, "a=1 a=1");
        QTRY_VERIFY_WITH_TIMEOUT(first.submit(change).has_value(), 30'000);
        QCOMPARE(second.fetch(), "a=2");
        QTRY_COMPARE_WITH_TIMEOUT(second.core.health().nodes, 2, 20'000);
    }

    void droppedConnectionsFailNoCall()
    {
        LETO_REQUIRE_POSIX("PostgreSQL");
        const QString store = TestPostgres::shared().createDatabase();
        Clients clients;
        Backend &direct = clients.connect(store);
        release(direct, "shop/dev", "a=1");
        MemoryNode node(store);
        runSql(
            store,
            "SELECT count(pg_terminate_backend(pid, 20000)) FROM pg_stat_activity WHERE datname = current_database() "
            "AND usename = current_user AND pid <> pg_backend_pid()");
        release(direct, "shop/dev", "a=2");
        QCOMPARE(node.fetch(), "a=2");
    }

    void runningNodesFollowARestoreAndWhatComesAfter_data() { addEngines(); }
    void runningNodesFollowARestoreAndWhatComesAfter()
    {
        const QString store = newStore();
        const QString backup = m_folder->filePath("backup");
        Clients clients;
        Backend &direct = clients.connect(store);
        release(direct, "shop/dev", "a=1");
        QVERIFY_OK(store::writeBackup(must(locateStore(store)), backup));
        MemoryNode node(store);
        release(direct, "shop/dev", "a=2 lost=1");
        const Revision seen = release(direct, "late/dev", "b=1").revision;
        QCOMPARE(node.fetch(), "a=2 lost=1");

        QVERIFY_OK(service::restoreBackup(must(locateStore(store)), backup, {"mei", true}));
        QCOMPARE(node.fetch(), "a=1");
        QCOMPARE(catalogOf(direct).namespaces.size(), 1U);
        QVERIFY(catalogOf(direct).namespaces.at(0).revision > seen);
        // Release 2 is now another one than that which both have held.
        QVERIFY_OK(node.submit(changeTo(direct, "shop/dev", "a=3")));
        QCOMPARE(node.fetch(), "a=3");
        QCOMPARE(contentOf(direct, "shop/dev"), "a=3");
    }

    void rewrittenHistoryIsPurgedAndReadAgain_data() { addEngines(); }
    void rewrittenHistoryIsPurgedAndReadAgain()
    {
        const QString store = newStore();
        Clients clients;
        Backend &direct = clients.connect(store);
        release(direct, "shop/dev", "a=old");
        release(direct, "model/dev", "a=new");
        MemoryNode writer(store);
        MemoryNode other(store);
        QCOMPARE(other.fetch(), "a=old");
        QVERIFY_OK(writer.write([](Call &call) -> Result<> {
            LETO_CHECK(call.ledger.database().execute("UPDATE releases SET (checksum, entries) = (SELECT checksum, "
                                                      "entries FROM releases ORDER BY revision DESC LIMIT 1)"));
            LETO_CHECK(store::tables::Releases.sumRows(call.ledger.database()));
            return call.ledger.historyRewritten();
        }));
        QCOMPARE(writer.fetch() + ' ' + other.fetch() + ' ' + contentOf(direct, "shop/dev"), "a=new a=new a=new");
        QCOMPARE(runSql(store, "SELECT count(*) FROM store WHERE purged = generation AND purged > 0"), 1);
    }
};

LETO_TEST(NodesTest)

} // namespace leto::test

#include "nodes_test.moc"
