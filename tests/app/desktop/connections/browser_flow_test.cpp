#include "core/client/browser/browser_flow.h"
#include "core/model/requests/sign_on_requests.h"
#include "tests/app/desktop/office/office.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QTcpSocket>

namespace leto::test {
namespace {

/// Answers the two requests of the code flow, and keeps them.
class FlowServer : public Backend {
public:
    QString location() const override { return {}; }
    Capabilities capabilities() const override { return {}; }
    void send(const Envelope &envelope) override
    {
        if (const auto beginning = envelope.as<request::BeginBrowserSignIn>()) {
            begin = beginning->request;
            beginning->finish(BrowserSignIn{url, "s 1"});
        } else if (const auto finishing = envelope.as<request::FinishBrowserSignIn>()) {
            finish = finishing->request;
            finishing->finish(IssuedToken());
        }
    }

    std::string url = "https://provider.invalid/authorize";
    request::BeginBrowserSignIn begin;
    request::FinishBrowserSignIn finish;
};

struct FlowRun {
    FlowRun()
    {
        QObject::connect(&flow, &BrowserFlow::linkReady, [this](const QUrl &ready) { link = ready; });
        QObject::connect(&flow, &BrowserFlow::finished,
                         [this](const Result<IssuedToken> &result) { outcome = result; });
    }

    void start()
    {
        flow.start();
        waitUntil("the link", [this] { return !link.isEmpty(); });
    }

    Result<IssuedToken> await()
    {
        waitUntil("the flow to end", [this] { return outcome.has_value(); });
        return *outcome;
    }

    /// What the flow's port answers; empty if it does not.
    QByteArray visit(const QByteArray &line) const
    {
        QTcpSocket socket;
        socket.connectToHost(QHostAddress::LocalHost, static_cast<quint16>(server.begin.port));
        socket.write(line + " HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n");
        waitUntil(QByteArray("the answer to " + line.left(40)).constData(),
                  [&] { return socket.state() == QAbstractSocket::UnconnectedState; });
        return socket.bytesAvailable() > 0 ? socket.readAll() : QByteArray();
    }

    FlowServer server;
    BrowserFlow flow{server};
    QUrl link;
    std::optional<Result<IssuedToken>> outcome;
};

} // namespace

class BrowserFlowTest : public QObject {
    Q_OBJECT

private slots:
    void heedsOnlyItsOwnState()
    {
        FlowRun run;
        run.start();
        QVERIFY(run.visit("GET /favicon.ico").startsWith("HTTP/1.1 404"));
        QVERIFY(run.visit("GET /?state=other&code=wrong").startsWith("HTTP/1.1 404"));
        QVERIFY(run.visit("GET /?code=wrong").startsWith("HTTP/1.1 404"));
        QVERIFY(run.visit("POST /?state=s+1&code=wrong").startsWith("HTTP/1.1 404"));
        // Under Wine, the client's socket never learns that it has been cut off.
        if (!OnWindows)
            QCOMPARE(run.visit("GET /?state=s+1&code=" + QByteArray(100'000, 'x')), "");
        QVERIFY(!run.outcome);

        QVERIFY(run.visit("GET /?state=s+1&code=a%2Bb%2F%25").contains("go back to Leto"));
        QVERIFY_OK(run.await());
        QCOMPARE(run.server.finish.code, "a+b/%");
        const QByteArray verifier = QByteArray::fromStdString(run.server.finish.verifier);
        QVERIFY(QString(verifier).contains(QRegularExpression(R"(^[\w-]{43,128}$)")));
        QCOMPARE(run.server.begin.challenge,
                 QCryptographicHash::hash(verifier, QCryptographicHash::Sha256)
                     .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals)
                     .toStdString());
        QCOMPARE(run.visit("GET /?state=s+1&code=again"), "");
    }

    void tellsOfARefusal()
    {
        FlowRun run;
        run.start();
        const QByteArray page = run.visit("GET /?state=s+1&error=access_denied&error_description=Not+%3Cb%3Eyou");
        QVERIFY(page.contains("not signed in") && !page.contains("<b>"));
        QVERIFY_FAILS(run.await(), ErrorKind::Unauthenticated, "Not <b>you");
    }

    void givesUpInTime()
    {
        FlowRun run;
        run.flow.start(std::chrono::milliseconds(1));
        QVERIFY_FAILS(run.await(), ErrorKind::Unavailable, "in time");
        QCOMPARE(run.visit("GET /?state=s+1&code=late"), "");
    }

    void opensOnlyWebPages()
    {
        FlowRun run;
        run.server.url = "file://host/page";
        run.flow.start();
        QVERIFY_FAILS(run.await(), ErrorKind::Invalid, "not a web address");
        QVERIFY(run.link.isEmpty());
    }
};

LETO_TEST(BrowserFlowTest)

} // namespace leto::test

#include "browser_flow_test.moc"
