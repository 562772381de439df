#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

#include <list>

namespace leto::test {

class ListenerTest : public QObject {
    Q_OBJECT

    static int health(const TestServer &server)
    {
        return RawClient(server.port()).exchange(RawClient::format("GET", "/health")).status;
    }

private slots:
    void aBodyIsJudgedBeforeItIsSent()
    {
        TestServer server({.bodyBudget = 3 * limits::MiB});
        const auto offer = [&](RawClient &client, const QByteArray &token, std::size_t length) {
            return client.exchange(RawClient::format("POST", "/api/v1/changes", token, {}, static_cast<qint64>(length))
                                       .replace("Host:", "Expect: 100-continue\r\nHost:"));
        };
        for (const auto &[token, length, status] :
             {std::tuple("", limits::MiB, 401), std::tuple("wrong", limits::MiB, 401),
              std::tuple(AdminToken, limits::ChangeBytes + 1, 413)}) {
            RawClient client(server.port());
            QCOMPARE(offer(client, token, length).status, status);
        }
        RawClient first(server.port());
        RawClient second(server.port());
        QCOMPARE(offer(first, AdminToken, 2 * limits::MiB).status, 100);
        QVERIFY(offer(second, AdminToken, 2 * limits::MiB).body.contains("busy with other large changes"));
        release(server.admin(), "shop/dev", "small=1");
        QCOMPARE(first.exchange(QByteArray(2 * limits::MiB, ' ')).status, 400);
        QCOMPARE(offer(first, AdminToken, 2 * limits::MiB).status, 100);
    }

    void aRefusalReachesAClientThatIsStillUploading()
    {
        TestServer server;
        Change large = changeTo(server.admin(), "shop/dev", "");
        for (int i = 0; i < 12; ++i)
            large.sets[0].entries.push_back({nullptr, makeItem({std::to_string(i), std::string(limits::MiB, 'x')})});
        QVERIFY_FAILS(server.connect("wrong").submit(large).result(), ErrorKind::Unauthenticated, "token");
    }

    void malformedAndOversizedRequestsAreRefused()
    {
        const TestServer server;
        const QByteArray chunked = "POST /api/v1/sessions HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
        const std::vector<std::pair<QByteArray, int>> cases{
            {"hello there\r\n\r\n", 400},
            {"GET /health HTTP/1.1\r\nX: " + QByteArray(20'000, 'x'), 431},
            {"POST /api/v1/sessions HTTP/1.1\r\nContent-Length: 2\r\nContent-Length: 3\r\n\r\n{}", 400},
            {chunked + "2000\r\n" + QByteArray(0x2000, ' '), 413},
            {chunked + "1;" + QByteArray(20'000, 'x'), 431},
            {chunked + "1\r\n{\r\n2\r\n]}\r\n0\r\n\r\n", 400}};
        for (const auto &[bytes, status] : cases) {
            const RawClient::Reply reply = RawClient(server.port()).exchange(bytes);
            QCOMPARE(reply.status, status);
            QVERIFY(reply.body.startsWith(R"({"error":{"kind":"invalid",)"));
        }
        QCOMPARE(health(server), 200);
    }

    void requestsShareAConnection()
    {
        const TestServer server;
        RawClient client(server.port());
        client.send(RawClient::format("GET", "/api/v1/catalog", AdminToken) + RawClient::format("GET", "/none")
                    + RawClient::format("GET", "/metrics"));
        QCOMPARE(client.receive().status, 200);
        QCOMPARE(client.receive().status, 404);
        QVERIFY(client.receive().body.contains(
            "leto_requests_total{method=\"GET\",route=\"/api/v1/catalog\",status=\"200\"} 1\n"));
    }

    void slowClientsRunOutOfTime()
    {
        TestServer server({.clientTimeout = std::chrono::milliseconds(800)});
        RawClient silent(server.port());
        RawClient stalledHead(server.port());
        RawClient trickling(server.port());
        stalledHead.send("GET /health HT");
        trickling.send(RawClient::format("POST", "/api/v1/changes", AdminToken, {}, 10'000));
        QCOMPARE(health(server), 200);
        int status = 0;
        for (int bytes = 0; bytes < 500 && status == 0; ++bytes) {
            trickling.send(" ");
            status = trickling.receive(50).status;
        }
        QCOMPARE(status, 408);
        QVERIFY(stalledHead.receive().body.contains("too slowly"));
        QVERIFY(silent.socket.waitForDisconnected());
    }

    void aClientThatStopsReadingIsDropped()
    {
        TestServer server({.clientTimeout = std::chrono::milliseconds(800)});
        std::string id;
        {
            Clients clients;
            id = release(clients.connect(server.storePath()), "shop/dev", "big=" + std::string(limits::MiB, 'x'))
                     .outcomes.at(0)
                     .namespaceId;
        }
        RawClient client(server.port());
        client.socket.setReadBufferSize(1);
        client.send(
            RawClient::format("GET", "/api/v1/namespaces/" + QByteArray::fromStdString(id), AdminToken).repeated(50));
        QVERIFY(client.socket.waitForReadyRead());
        QTRY_COMPARE_WITH_TIMEOUT(server.api().metrics().connections.load(), 0, 30'000);
    }

    void connectionsBeyondTheLimitAreToldSo()
    {
        TestServer server({.maxConnections = 3});
        std::list<RawClient> clients;
        for (int i = 0; i < 3; ++i)
            QCOMPARE(clients.emplace_back(server.port()).exchange(RawClient::format("GET", "/health")).status, 200);
        QVERIFY(RawClient(server.port())
                    .exchange(RawClient::format("GET", "/health"))
                    .body.contains("limit of 3 connections"));
        QCOMPARE(clients.front().exchange(RawClient::format("GET", "/health")).status, 200);
        clients.clear();
        QTRY_COMPARE(health(server), 200);
    }

    void aHeldRequestIsForgottenWhenItsClientLeaves()
    {
        TestServer server;
        RawClient client(server.port());
        const QByteArray tag = client.exchange(RawClient::format("GET", "/api/v1/feed", AdminToken)).body.mid(8, 32);
        client.send(RawClient::format("GET", "/api/v1/feed?after=" + tag, AdminToken));
        QTRY_COMPARE(server.api().metrics().heldRequests.load(), 1);
        client.socket.abort();
        QTRY_COMPARE(server.api().metrics().heldRequests + server.api().metrics().connections, 0);
    }

    void readsGoOnWhileWritesAndSignInsWait()
    {
        TestServer server({}, std::chrono::seconds(120));
        release(server.admin(), "shop/dev", "a=1");
        StoreLock lock(server.storePath());
        QVERIFY_OK(lock.acquire("mei", QDeadlineTimer(5000)));
        const Reply<Receipt> submit = server.admin().submit(changeTo(server.admin(), "shop/dev", "a=2"));
        const Reply<IssuedToken> signIn = server.admin().call(request::SignIn{"admin", "a guess"});
        QCOMPARE(contentOf(server.admin(), "shop/dev"), "a=1");
        QCOMPARE(must(ask(server.admin(), request::ListLocks{})).size(), 1U);
        QVERIFY(!submit.isFinished() && !signIn.isFinished());
        lock.release();
        QVERIFY_OK(submit.result());
        QVERIFY(!signIn.result());
    }
};

LETO_TEST(ListenerTest)

} // namespace leto::test

#include "listener_test.moc"
