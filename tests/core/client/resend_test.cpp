#include "tests/support/service/test_server.h"

#include <QDir>
#include <QTcpServer>
#include <QTcpSocket>

namespace leto::test {
namespace {

/// A load balancer whose nodes are restarting: it gives the next few requests an answer of its own, or hangs up for an
/// empty one, and forwards the rest.
class RestartingBalancer : public QTcpServer {
public:
    explicit RestartingBalancer(quint16 port)
    {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this, port] {
            QTcpSocket *client = nextPendingConnection();
            auto *node = new QTcpSocket(client);
            node->connectToHost(QHostAddress::LocalHost, port);
            connect(node, &QIODevice::readyRead, client, [=] { client->write(node->readAll()); });
            connect(client, &QIODevice::readyRead, node, [=, this] {
                if (answers.isEmpty()) {
                    node->write(client->readAll());
                    return;
                }
                client->disconnect(node);
                client->write(answers.takeFirst());
                client->disconnectFromHost();
            });
        });
    }

    static QByteArray answer(int status, const QByteArray &body = {})
    {
        return "HTTP/1.1 " + QByteArray::number(status)
            + " Away\r\nConnection: close\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body;
    }

    QString url() const { return "http://127.0.0.1:" + QString::number(serverPort()); }

    QByteArrayList answers;
};

template<typename T>
Result<T> resultWithEvents(const Reply<T> &reply)
{
    if (!QTest::qWaitFor([&] { return reply.isFinished(); }, 60'000))
        qFatal("No reply came");
    return reply.result();
}

} // namespace

class ResendTest : public QObject {
    Q_OBJECT

private slots:
    void readsAndSubmitsRideOutARestartAndOtherWritesAreNotRepeatedInDoubt()
    {
        TestServer server;
        RestartingBalancer balancer(server.port());
        Clients clients;
        Backend &backend = clients.connect(balancer.url());
        const QByteArray stopping =
            RestartingBalancer::answer(503, R"({"error":{"kind":"unavailable","message":"Stopping"}})");
        const QByteArrayList restart{stopping, RestartingBalancer::answer(502), "", RestartingBalancer::answer(503)};

        balancer.answers = restart;
        QVERIFY_OK(resultWithEvents(backend.catalog()));
        balancer.answers = restart;
        QVERIFY_OK(resultWithEvents(backend.submit(changeTo(server.admin(), "shop/dev", "a=1"))));
        balancer.answers = {stopping};
        QVERIFY_OK(resultWithEvents(backend.call(request::AddUser{"mei"})));
        balancer.answers = {RestartingBalancer::answer(502)};
        QVERIFY_FAILS(resultWithEvents(backend.call(request::AddUser{"li"})), ErrorKind::OutcomeUnknown,
                      "may or may not");
    }

    void aServerThatRefusesConnectionsIsTriedAgain()
    {
        TestServer server;
        const Change change = changeTo(server.admin(), "shop/dev", "a=1");
        server.stop();
        Clients clients;
        Backend &backend = clients.connect(server.url());
        const Reply<Receipt> reply = backend.submit(change);
        QTRY_VERIFY(!backend.isOnline());
        server.start();
        QVERIFY_OK(reply.result());
    }

    void anOutdatedOfflineCopyIsReplaced()
    {
        TestServer server;
        release(server.admin(), "shop/dev", "a=earlier");
        const QTemporaryDir cache;
        Clients clients;
        Backend &backend = clients.connect({.target = server.url(), .token = AdminToken, .cacheFolder = cache.path()});
        const auto copies = [&] {
            QByteArray all;
            for (const QFileInfo &copy : QDir(cache.path()).entryInfoList({"namespace-*.json"})) {
                if (QFile file(copy.filePath()); file.open(QIODevice::ReadOnly))
                    all += file.readAll();
            }
            return all;
        };
        QCOMPARE(contentOf(backend, "shop/dev"), "a=earlier");
        QTRY_VERIFY(copies().contains("earlier"));
        release(server.admin(), "shop/dev", "a=later");
        catalogOf(backend);
        QVERIFY(!copies().contains("earlier"));
        QTRY_VERIFY_WITH_TIMEOUT(copies().contains("later"), 20'000);
    }
};

LETO_TEST(ResendTest)

} // namespace leto::test

#include "resend_test.moc"
