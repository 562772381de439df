#include "core/model/revisions.h"
#include "tests/app/server/served_store.h"
#include "tests/support/service/test_postgres.h"

#include <csignal>

namespace leto::test {
namespace {

QByteArray servedBy(const ServerProcess &node)
{
    return RawClient(node.port()).exchange(ServedStore::request("/configfiles/json/shop/default/application")).body;
}

std::unique_ptr<RawClient> pollOn(const ServerProcess &node, Revision known)
{
    auto client = std::make_unique<RawClient>(node.port());
    client->send(ServedStore::request(
        ServedStore::pollTarget("appId=shop&cluster=default", {{"application", notificationIdOf(known)}})));
    return client;
}

void signalNode(const ServerProcess &node, int signal)
{
    ::kill(static_cast<pid_t>(node.process.processId()), signal);
}

} // namespace

/// Real letod processes that share a store.
class ClusterTest : public QObject {
    Q_OBJECT

    static void addEngines()
    {
        QTest::addColumn<bool>("postgres");
        QTest::newRow("sqlite") << false;
        QTest::newRow("postgres") << true;
    }

    static QString storeFor(const Letoctl &letoctl)
    {
        QFETCH(bool, postgres);
        return postgres ? TestPostgres::shared().createDatabase() : letoctl.store();
    }

private slots:
    void aClientWokenByOneNodeGetsTheReleaseFromAnother_data() { addEngines(); }
    void aClientWokenByOneNodeGetsTheReleaseFromAnother()
    {
        const Letoctl letoctl;
        const QString store = storeFor(letoctl);
        const ServerProcess a(store, ServedStore::openToLoopback());
        const ServerProcess b(store, ServedStore::openToLoopback());
        const ServerProcess c(store, ServedStore::openToLoopback());
        const std::array nodes{&a, &b, &c};
        Clients clients;
        Backend &admin = clients.connect(a.url());
        Revision known = release(admin, "shop/dev", "n=0").revision;
        for (int round = 1; round <= 18; ++round) {
            const auto poll = pollOn(*nodes.at(round % 3), known);
            const Reply<Receipt> reply = admin.submit(changeTo(admin, "shop/dev", "n=" + std::to_string(round)));
            QCOMPARE(poll->receive().status, 200);
            QCOMPARE(servedBy(*nodes.at(round / 3 % 3)), "{\"n\":\"" + QByteArray::number(round) + "\"}");
            known = must(reply.result()).revision;
        }
        QVERIFY(a.logText().find(TestPostgres::Password) == std::string::npos);
    }

    void aNodeThatWasPausedServesNothingStale_data() { addEngines(); }
    void aNodeThatWasPausedServesNothingStale()
    {
        const Letoctl letoctl;
        const QString store = storeFor(letoctl);
        const ServerProcess a(store, ServedStore::openToLoopback());
        const ServerProcess b(store, ServedStore::openToLoopback());
        Clients clients;
        Backend &admin = clients.connect(a.url());
        release(admin, "shop/dev", "n=1");
        const Change change = changeTo(admin, "shop/dev", "n=2");
        RawClient early(b.port());
        signalNode(b, SIGSTOP);
        const Result<Receipt> receipt = admin.submit(change).result();
        early.send(ServedStore::request("/configfiles/json/shop/default/application"));
        signalNode(b, SIGCONT);
        QVERIFY_OK(receipt);
        QCOMPARE(early.receive().body, "{\"n\":\"2\"}");
    }

    void nodesServeAndStopWhileTheDatabaseHangs()
    {
        TestPostgres &database = TestPostgres::shared();
        const QString store = database.createDatabase();
        const ServerProcess staying(store, ServedStore::openToLoopback());
        ServerProcess leaving(store, ServedStore::openToLoopback());
        Clients clients;
        Backend &admin = clients.connect(staying.url());
        release(admin, "shop/dev", "n=1");
        const Change change = changeTo(admin, "shop/dev", "n=2");

        database.pause();
        RawClient waiting(leaving.port());
        waiting.send(RawClient::format("GET", "/api/v1/catalog", AdminToken));
        leaving.process.terminate();
        const bool hasLeft = leaving.process.waitForFinished();
        const Result<Receipt> refused = admin.submit(change).result();
        const QByteArray served = servedBy(staying);
        const QByteArray metrics = RawClient(staying.port()).exchange(ServedStore::request("/metrics")).body;
        const int health = RawClient(staying.port()).exchange(ServedStore::request("/health")).status;
        database.resume();

        QVERIFY2(hasLeft && leaving.process.exitCode() == 0, leaving.logText().c_str());
        QVERIFY_FAILS(refused, ErrorKind::Unavailable, "Cannot use the database");
        QCOMPARE(served, "{\"n\":\"1\"}");
        QVERIFY(metrics.contains("\nleto_database_up 0\n"));
        QCOMPARE(health, 200);
        QVERIFY_OK(admin.submit(change).result());
        QCOMPARE(servedBy(staying), "{\"n\":\"2\"}");
    }

    void aClientWithANewerIdGetsWhatIsRestoredAndWhatFollows_data() { addEngines(); }
    void aClientWithANewerIdGetsWhatIsRestoredAndWhatFollows()
    {
        const Letoctl letoctl;
        const QString store = storeFor(letoctl);
        const QString direct = "-c " + store + ' ';
        const ServerProcess node(store, ServedStore::openToLoopback());
        const auto releaseKey = [&] {
            const auto reply =
                RawClient(node.port()).exchange(ServedStore::request("/configs/shop/default/application"));
            return QJsonDocument::fromJson(reply.body)["releaseKey"].toString();
        };
        Clients clients;
        Backend &admin = clients.connect(node.url());
        release(admin, "shop/dev", "n=1");
        QSet<QString> keys{releaseKey()};
        QVERIFY_RUN(letoctl.run(direct + "backup copy"), 0, "key to the secrets is not in");
        auto poll = pollOn(node, release(admin, "shop/dev", "n=lost").revision);
        keys << releaseKey();

        QVERIFY_RUN(letoctl.run("-c " + node.url() + " restore copy"), 2, "works on the store itself");
        QVERIFY_RUN(letoctl.run(direct + "restore copy"), 2, "--replace");
        QVERIFY_RUN(letoctl.run(direct + "restore copy --replace"), 0, "releases: 1");
        QCOMPARE(servedBy(node), "{\"n\":\"1\"}");
        keys << releaseKey();
        poll = pollOn(node, ServedStore::notificationsIn(poll->receive()).at(0).second);
        release(admin, "shop/dev", "n=2");
        QCOMPARE(poll->receive().status, 200);
        QCOMPARE(servedBy(node), "{\"n\":\"2\"}");
        QCOMPARE((keys << releaseKey()).size(), 4);

        QVERIFY_RUN(letoctl.run(direct + "check"), 0, "No damage found");
        runSql(store, "UPDATE releases SET entries = x'00' WHERE number = 1");
        QVERIFY_RUN(letoctl.run(direct + "check --json"), 1, "release 1 does not match its checksum");
    }
};

LETO_TEST(ClusterTest)

} // namespace leto::test

#include "cluster_test.moc"
