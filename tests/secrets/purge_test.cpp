#include "core/model/requests/all_requests.h"
#include "core/store/log/log_bytes.h"
#include "core/store/purge.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/secrets/traces.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <thread>

namespace leto::test {

/// What has been overwritten leaves the store's files.
class PurgeTest : public QObject {
    Q_OBJECT

    /// As sealing does: overwrites the value, and starts a new generation.
    static void overwrite(const QString &store)
    {
        alterSoundly(store, "UPDATE audit SET detail = x'00'");
        alterSoundly(store, "UPDATE store SET generation = generation + 1");
    }

    /// The hexadecimal is "needle".
    static void plant(const QString &store) { alterSoundly(store, "UPDATE audit SET detail = x'6e6565646c65'"); }

    static std::unique_ptr<Store> opened(const QString &target, std::chrono::milliseconds patience)
    {
        StoreOptions options = must(locateStore(target));
        options.lockTimeout = patience;
        std::unique_ptr<Store> store = Store::make(options);
        must(store->open());
        return store;
    }

    static std::unique_ptr<Store> reading(const QString &target)
    {
        std::unique_ptr<Store> store = opened(target, std::chrono::seconds(10));
        must(store->beginRead());
        must(store->database().selectNumber("SELECT count(*) FROM store"));
        return store;
    }

private slots:
    void readsThatOverlapWithoutAPauseDoNotPreventIt()
    {
        const Letoctl leto;
        TestServer server(leto.store());
        release(server.admin(), "shop/dev", "pw=needle");
        QVERIFY(!filesHolding(leto.path("."), "needle").isEmpty());
        std::vector<std::jthread> readers;
        readers.reserve(3);
        for (int i = 0; i < 3; ++i) {
            readers.emplace_back([&](const std::stop_token &stop) {
                while (!stop.stop_requested()) {
                    const std::unique_ptr<Store> store = reading(leto.store());
                    std::this_thread::sleep_for(std::chrono::milliseconds(30));
                }
            });
        }
        leto.ok("set shop/dev pw --secret");
        QCOMPARE(filesHolding(leto.path("."), "needle"), QStringList());
    }

    void anIdleServerFinishesOneThatALongReadPrevented()
    {
        const Letoctl leto;
        TestServer server(leto.store());
        plant(leto.store());
        std::unique_ptr<Store> longRead = reading(leto.store());
        overwrite(leto.store());
        QVERIFY_FAILS(store::purgeIfDue(*opened(leto.store(), std::chrono::seconds(1))), ErrorKind::Busy, "long read");
        QVERIFY(!filesHolding(leto.path("."), "needle").isEmpty());
        longRead.reset();
        QTRY_COMPARE_WITH_TIMEOUT(filesHolding(leto.path("."), "needle"), QStringList(), 90'000);
    }

    void aLogInPartsIsReadSealedAndRestoredWhole_data() { addEngines(); }
    void aLogInPartsIsReadSealedAndRestoredWhole()
    {
        QFETCH(bool, postgres);
        const Letoctl leto;
        qputenv("LETO_SECRET_KEY_FILE", leto.path("key").toUtf8());
        const auto unset = qScopeGuard([] { qunsetenv("LETO_SECRET_KEY_FILE"); });
        const QString store = postgres ? TestPostgres::shared().createDatabase() : leto.store();
        const auto run = [&](const QString &command) { return leto.ok("-c " + store + ' ' + command); };
        for (const char letter : {'a', 'b', 'c'}) {
            std::string text;
            for (std::size_t key = 0; text.size() <= store::LogPartBytes; ++key)
                text += std::to_string(key) + '=' + std::string(900'000, letter) + '\n';
            leto.put("a.properties", text + "pw=needle" + letter);
            run("apply shop/dev a.properties --create");
        }
        QFile::remove(leto.path("a.properties"));
        QCOMPARE(runSql(store, "SELECT count(DISTINCT owner) FROM log_parts"), 2);
        const auto partsWithIt = [&] {
            return runSql(store,
                          postgres ? "SELECT count(*) FROM log_parts WHERE position(x'6e6565646c65' IN bytes) > 0"
                                   : "SELECT count(*) FROM log_parts WHERE instr(bytes, x'6e6565646c65') > 0");
        };
        QVERIFY(partsWithIt() > 3);
        run("set shop/dev pw --secret");
        QCOMPARE(partsWithIt(), 0);
        QCOMPARE(filesHolding(leto.path("."), "needle"), QStringList());
        run("backup copy");
        run("restore copy --replace");
        QVERIFY(run("check").contains("No damage"));
        QCOMPARE(run("get shop/dev pw --reveal --release 1"), "needlea\n");
        QCOMPARE(run("get shop/dev 4"), QString(900'000, u'c') + '\n');
    }

    void aRestoreLeavesNothingOfWhatItReplaced()
    {
        const Letoctl leto;
        TestServer server(leto.store());
        leto.ok("backup copy");
        release(server.admin(), "shop/dev", "pw=needle");
        leto.ok("restore copy --replace");
        QCOMPARE(filesHolding(leto.path("."), "needle"), QStringList());
    }

    void postgresLosesItFromTablesAndStatistics()
    {
        LETO_REQUIRE_POSIX("PostgreSQL");
        TestPostgres postgres;
        const QString store = postgres.createDatabase();
        Clients clients;
        release(clients.connect(store), "shop/dev", "a=1");
        release(clients.connect(store), "shop/dev", "a=2");
        const QString folder = postgres.dataFolder() + "/base/"
            + QString::number(runSql(store, "SELECT oid::bigint FROM pg_database WHERE datname = current_database()"));
        // A server that stops writes out all that it holds in memory.
        const auto filesWithIt = [&] {
            postgres.stop();
            QStringList files = filesHolding(folder, "needle");
            postgres.start();
            return files;
        };
        plant(store);
        runSql(store, "ANALYZE audit");
        QCOMPARE(filesWithIt().size(), 2);

        std::unique_ptr<Store> longRead = reading(store);
        overwrite(store);
        QVERIFY_FAILS(store::purgeIfDue(*opened(store, std::chrono::seconds(1))), ErrorKind::Busy, "long read");
        longRead.reset();
        QVERIFY_OK(store::purgeIfDue(*opened(store, std::chrono::seconds(30))));
        QCOMPARE(filesWithIt(), QStringList());
    }
};

LETO_TEST(PurgeTest)

} // namespace leto::test

#include "purge_test.moc"
