#include "core/formats/plan/plan.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

#include <csignal>
#include <future>
#include <list>

namespace leto::test {

class ProgramTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    QString store() const { return m_folder->filePath("store.leto"); }

    static QByteArray metrics(const ServerProcess &server)
    {
        return RawClient(server.port()).exchange(RawClient::format("GET", "/metrics")).body;
    }

    static QByteArray submitOf(const Change &change)
    {
        return RawClient::format("POST", "/api/v1/changes", AdminToken, QByteArray::fromStdString(writePlan(change)));
    }

private slots:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void theFirstTokenIsShownOnceAndNeverLogged()
    {
        Clients clients;
        std::string token;
        {
            ServerProcess server(store(), {}, "");
            token = server.process.readAllStandardOutput().trimmed().split(' ').last().toStdString();
            QCOMPARE(catalogOf(clients.connect(server.url(), token)).user, "admin");
            QVERIFY(server.logText().find(token) == std::string::npos);
        }
        ServerProcess server(store());
        QCOMPARE(server.process.readAllStandardOutput(), "");
        QVERIFY_OK(clients.connect(server.url(), token).catalog().result());
        QVERIFY(!clients.connect(server.url(), AdminToken).catalog().result());
    }

    void theFirstTokenCanGoToAFile()
    {
        const QString file = m_folder->filePath("token");
        ServerProcess server(store(), {"--admin-token-file", file}, "");
        Clients clients;
        QVERIFY_OK(clients.connect(server.url(), fileContents(file)).catalog().result());
        QCOMPARE(server.process.readAllStandardOutput(), "");
        QVERIFY(isOwnerOnly(file));
    }

    void aFailedStartNamesItsCause()
    {
        const ServerProcess running(store());
        putFile(m_folder->filePath("text"), "not a store");
        const std::vector<std::tuple<QStringList, int, const char *>> cases{
            {{"--listen", "127.0.0.1:" + QString::number(running.port())}, 5, "Address already in use"},
            {{"--listen", "8080"}, 2, "HOST:PORT"},
            {{"--listen", "127.0.0.1:0", "--store", m_folder->filePath("text")}, 2, "not a Leto store"},
            {{"--tls-cert", m_folder->filePath("text"), "--tls-key", m_folder->filePath("text")},
             2,
             "Cannot load the certificate"}};
        for (const auto &[arguments, status, cause] : cases) {
            QProcess process;
            process.start(programPath("letod"), arguments);
            QVERIFY(process.waitForFinished());
            QCOMPARE(process.exitCode(), status);
            QVERIFY2(process.readAllStandardError().contains(cause), cause);
        }
    }

    void aSignalEndsHeldRequestsAndASubmitIsAsItsReplySaid_data()
    {
        QTest::addColumn<int>("signal");
        QTest::addColumn<int>("delay");
        QTest::newRow("at once") << SIGTERM << 0;
        QTest::newRow("soon") << SIGINT << 5;
        QTest::newRow("later") << SIGTERM << 60;
    }

    void aSignalEndsHeldRequestsAndASubmitIsAsItsReplySaid()
    {
        QFETCH(int, signal);
        QFETCH(int, delay);
        Clients clients;
        int status = 0;
        {
            ServerProcess server(store());
            Backend &admin = clients.connect(server.url());
            release(admin, "shop/dev", "");
            Change change = changeTo(admin, "shop/dev", "");
            for (int i = 0; i < 3000; ++i)
                change.sets[0].entries.push_back({nullptr, makeItem({std::to_string(i), "v"})});
            std::list<RawClient> polls;
            for (int i = 0; i < 3; ++i) {
                RawClient &poll = polls.emplace_back(server.port());
                const QByteArray tag =
                    poll.exchange(RawClient::format("GET", "/api/v1/feed", AdminToken)).body.mid(8, 32);
                poll.send(RawClient::format("GET", "/api/v1/feed?after=" + tag, AdminToken));
            }
            QTRY_VERIFY(metrics(server).contains("\nleto_held_requests 3\n"));
            RawClient writer(server.port());
            writer.send(submitOf(change));
            QTest::qSleep(delay + 1);
            kill(static_cast<pid_t>(server.process.processId()), signal);
            for (RawClient &poll : polls)
                QCOMPARE(poll.receive().status, 200);
            status = writer.receive().status;
            // An overrun of the four-second deadline would make the status 5.
            QVERIFY(server.process.waitForFinished());
            QCOMPARE(server.process.exitCode(), 0);
        }
        const ServerProcess restarted(store());
        QCOMPARE(stateOf(clients.connect(restarted.url()), "shop/dev").items.size(), status == 200 ? 3000U : 0U);
    }

    void aWaiterForTheLockDoesNotHoldUpTheShutdown()
    {
        ServerProcess server(store(), {"--lock-timeout", "600"});
        StoreLock lock(store());
        QVERIFY_OK(lock.acquire("mei", QDeadlineTimer(5000)));
        RawClient writer(server.port());
        writer.send(submitOf(makeChange({}, {creationOf(addressOf("shop/dev"))})));
        QCOMPARE(writer.receive(500).status, 0);
        server.process.terminate();
        QVERIFY(writer.receive().body.contains("busy: mei"));
        QVERIFY(server.process.waitForFinished());
        QCOMPARE(server.process.exitCode(), 0);
    }

    void aSecondSignalExitsAtOnce()
    {
        ServerProcess server(store(), {"--shutdown-timeout", "600"});
        Clients clients;
        std::string pairs;
        for (int i = 0; i < 16; ++i)
            pairs += std::to_string(i) + '=' + std::string(limits::MiB, 'x') + ' ';
        const std::string id = release(clients.connect(store()), "shop/dev", pairs).outcomes.at(0).namespaceId;
        // A client that does not read an answer larger than the sockets' buffers keeps the shutdown waiting.
        RawClient client(server.port());
        client.socket.setReadBufferSize(1);
        client.send(RawClient::format("GET", "/api/v1/namespaces/" + QByteArray::fromStdString(id), AdminToken));
        QVERIFY(client.socket.waitForReadyRead());
        server.process.terminate();
        QTRY_VERIFY(server.logText().find("stopping") != std::string::npos);
        server.process.terminate();
        QVERIFY(server.process.waitForFinished());
        QCOMPARE(server.process.exitCode(), 128 + SIGTERM);
    }

    /// Also the workload for the sanitizers.
    void concurrentClientsLoseNoUpdate()
    {
        constexpr int Writers = 6;
        constexpr int Increments = 10;
        const ServerProcess server(store());
        Clients clients;
        Backend &admin = clients.connect(server.url());
        release(admin, "shop/dev", "n=0");
        std::vector<std::future<void>> writers;
        for (int i = 0; i < Writers; ++i) {
            Backend &backend =
                clients.connect(server.url(), addUser(admin, "writer" + std::to_string(i), Role::Release, "*"));
            connect(&backend, &Backend::changed, this, [] {});
            writers.push_back(std::async(std::launch::async, [&backend] {
                for (int done = 0; done < Increments;) {
                    const NamespaceState state = stateOf(backend, "shop/dev");
                    const ItemPtr seen = state.items.find("n");
                    // The comment keeps two equal increments from merging into one.
                    const ItemPtr next = makeItem({"n", std::to_string(std::stoi(seen->value.shown()) + 1), newId()});
                    const Result<Receipt> result =
                        backend.submit(makeChange(catalogOf(backend), {editOf(state.info, {{seen, next}})})).result();
                    if (!result && result.error().kind != ErrorKind::Conflict)
                        must(result);
                    done += result ? 1 : 0;
                }
            }));
        }
        QVERIFY_OK(ask(admin, request::SetPassword{"writer0", "a password"}));
        QVERIFY_OK(ask(admin, request::SignIn{"writer0", "a password", "my own password"}));
        release(admin, "shop/dev/large", "big=" + std::string(200'000, 'x'));
        QVERIFY(metrics(server).contains("leto_requests_total"));
        writers.clear();
        QCOMPARE(contentOf(admin, "shop/dev"), "n=" + QString::number(Writers * Increments));
    }
};

LETO_TEST(ProgramTest)

} // namespace leto::test

#include "program_test.moc"
