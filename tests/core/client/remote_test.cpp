#include "tests/support/service/test_server.h"

#include <QDirIterator>
#include <QTcpServer>
#include <QTcpSocket>

namespace leto::test {
namespace {

/// Forwards to a port, but hangs up in place of passing on the first few replies.
class ReplyDropper : public QTcpServer {
public:
    ReplyDropper(quint16 port, int drops) : dropsLeft(drops)
    {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this, port] {
            QTcpSocket *client = nextPendingConnection();
            auto *server = new QTcpSocket(client);
            server->connectToHost(QHostAddress::LocalHost, port);
            connect(client, &QIODevice::readyRead, server, [=] { server->write(client->readAll()); });
            connect(server, &QIODevice::readyRead, client, [=, this] {
                if (dropsLeft-- > 0)
                    client->abort();
                else
                    client->write(server->readAll());
            });
        });
    }

    QString url() const { return "http://127.0.0.1:" + QString::number(serverPort()); }

    int dropsLeft;
};

} // namespace

class RemoteTest : public QObject {
    Q_OBJECT

private slots:
    void aSubmitWhoseReplyIsLostLandsOnce()
    {
        TestServer server;
        release(server.admin(), "shop/dev", "a=1");
        // More than Qt's own silent resends.
        ReplyDropper proxy(server.port(), 6);
        Clients clients;
        const Reply<Receipt> reply = clients.connect(proxy.url()).submit(changeTo(server.admin(), "shop/dev", "a=2"));
        QTRY_VERIFY_WITH_TIMEOUT(reply.isFinished(), 30'000);
        QVERIFY(must(reply.result()).repeated);
        QCOMPARE(stateOf(server.admin(), "shop/dev").info.release, 2);
    }

    void closingInDoubtSaysSo()
    {
        TestServer server;
        ReplyDropper proxy(server.port(), 1000);
        Lifecycle lifecycle;
        const auto backend = must(connectBackend(lifecycle, {proxy.url(), AdminToken}));
        const Reply<Receipt> reply = backend->submit(changeTo(server.admin(), "shop/dev", "a=1"));
        QTRY_VERIFY(proxy.dropsLeft < 995);
        QVERIFY(lifecycle.close().isClean());
        QVERIFY_FAILS(reply.result(), ErrorKind::OutcomeUnknown, "sending it again is safe");
        QVERIFY_FAILS(backend->catalog().result(), ErrorKind::Unavailable, "shutting down");
    }

    void theLastStateIsReadableWhileTheServerIsAway()
    {
        TestServer server;
        release(server.admin(), "shop/dev", "a=1");
        const QTemporaryDir cache;
        const ConnectOptions options{
            .target = server.url(), .token = AdminToken, .cacheFolder = cache.filePath("server")};
        Clients clients;
        Backend &backend = clients.connect(options);
        QObject receiver;
        connect(&backend, &Backend::changed, &receiver, [] {});
        const Change change = changeTo(backend, "shop/dev", "a=2");

        server.stop();
        QTRY_VERIFY(!backend.isOnline());
        QCOMPARE(contentOf(backend, "shop/dev"), "a=1");
        QCOMPARE(contentOf(clients.connect(options), "shop/dev"), "a=1");
        QVERIFY_FAILS(backend.submit(change).result(), ErrorKind::Unavailable, "Cannot reach");
        QVERIFY_FAILS(clients.connect(server.url()).catalog().result(), ErrorKind::Unavailable, "Cannot reach");
        for (QDirIterator files(options.cacheFolder, QDir::Files); files.hasNext();)
            QVERIFY(isOwnerOnly(files.next()));

        server.start();
        QTRY_VERIFY_WITH_TIMEOUT(backend.isOnline(), 20'000);
        QVERIFY_OK(backend.submit(change).result());
        QCOMPARE(contentOf(backend, "shop/dev"), "a=2");
    }

    /// Making a backend sends nothing, so these names are never looked up.
    void aCredentialTravelsPlainOnlyToLoopback()
    {
        Lifecycle lifecycle;
        for (const char *target : {"http://leto.invalid", "HTTP://127.0.0.1.invalid:80", "http://localhost.invalid"}) {
            QVERIFY_FAILS(connectBackend(lifecycle, {target}), ErrorKind::Invalid, "unencrypted");
            QVERIFY_OK(connectBackend(lifecycle, {.target = target, .allowPlainHttp = true}));
        }
        QCOMPARE(must(connectBackend(lifecycle, {"http://[::1]:1/"}))->location(), "http://[::1]:1");
        QVERIFY_FAILS(connectBackend(lifecycle, {"https://me:secret@leto.invalid"}), ErrorKind::Invalid, "no user");
    }

    void certificatesAreVerified()
    {
        LETO_REQUIRE_POSIX("the openssl program");
        const QTemporaryDir folder;
        for (const QString name : {"own", "other"}) {
            QProcess openssl;
            openssl.start("openssl",
                          {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
                           "/CN=" + name, "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
                           folder.filePath(name + ".key"), "-out", folder.filePath(name + ".pem")});
            QVERIFY(openssl.waitForFinished() && openssl.exitCode() == 0);
        }
        const QString certificate = folder.filePath("own.pem");
        const TestServer server(
            {.certificateFile = toUtf8(certificate), .keyFile = toUtf8(folder.filePath("own.key"))});
        Clients clients;
        const auto connectTo = [&](const QString &url, const QString &caFile) -> Backend & {
            return clients.connect({.target = url, .token = AdminToken, .caFile = caFile});
        };
        Backend &trusting = connectTo(server.url(), certificate);
        release(trusting, "shop/dev", "a=" + std::string(300'000, 'x'));
        QCOMPARE(contentOf(trusting, "shop/dev").size(), 300'002);
        QVERIFY_FAILS(connectTo(server.url(), {}).catalog().result(), ErrorKind::Unavailable, "Cannot trust");
        QVERIFY_FAILS(connectTo(server.url(), folder.filePath("other.pem")).catalog().result(), ErrorKind::Unavailable,
                      "Cannot trust");
        QVERIFY_FAILS(connectTo(server.url().replace("127.0.0.1", "localhost"), certificate).catalog().result(),
                      ErrorKind::Unavailable, "Cannot trust");
    }
};

LETO_TEST(RemoteTest)

} // namespace leto::test

#include "remote_test.moc"
