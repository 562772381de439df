#include "core/store/sqlite/store_lock.h"
#include "tests/core/guard/stage.h"
#include "tests/support/receiver/receiver.h"
#include "tests/support/service/test_postgres.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSslKey>

#include <sodium.h>

using namespace leto;
using namespace leto::test;
using namespace std::chrono_literals;

/// Every URL here is that of a receiver which the test has started. No test turns this thread's event loop, so the
/// embedded backend delivers nothing unasked.
class WebhooksTest : public QObject {
    Q_OBJECT

    struct Stage {
        /// Even when the other tests run on PostgreSQL.
        bool isFile = false;
        QTemporaryDir folder{};
        QString path = isFile ? folder.filePath("store.leto") : storeOf(folder);
        Receiver receiver{};
        Clients clients{};
        Backend &owner = clients.connect(path);

        IssuedWebhook add(const std::string &url) { return must(ask(owner, request::AddWebhook{url})); }
        std::vector<WebhookDelivery> log(WebhookId id = 1)
        {
            return must(ask(owner, request::ListWebhookDeliveries{id, {}, 10'000}));
        }
    };

    static QJsonObject bodyOf(const Receiver::Post &post) { return QJsonDocument::fromJson(post.body).object(); }

    /// By libsodium, where Leto signs with Qt.
    static QByteArray signatureOf(const Receiver::Post &post, const std::string &secret)
    {
        const QByteArray key = QByteArray::fromBase64(QByteArray::fromStdString(secret).mid(6));
        const QByteArray text = post.headers["webhook-id"] + '.' + post.headers["webhook-timestamp"] + '.' + post.body;
        QByteArray mac(crypto_auth_hmacsha256_BYTES, 0);
        crypto_auth_hmacsha256(reinterpret_cast<unsigned char *>(mac.data()),
                               reinterpret_cast<const unsigned char *>(text.data()), text.size(),
                               reinterpret_cast<const unsigned char *>(key.data()));
        return "v1," + mac.toBase64();
    }

private slots:
    void aDocumentIsAnnouncedByKey()
    {
        Stage stage;
        const auto giving = [&](const char *text) {
            return changeTo(stage.owner, "shop/prod/app.yml", Snapshot(std::vector{makeItem({"content", text})}));
        };
        must(stage.owner.submit(giving("# marker\n\na: marker\nb: marker\n")).result());
        stage.add(stage.receiver.url());
        const Change change = giving("# marker2\n\na: marker2\nc: marker3\n");
        must(ask(stage.owner, request::Propose{change}));
        must(stage.owner.submit(change).result());
        QCOMPARE(must(ask(stage.owner, request::RunDue{})).delivered, 2U);
        for (const Receiver::Post &post : stage.receiver.posts(2)) {
            const QJsonValue changed = bodyOf(post)["namespaces"].toArray().at(0);
            QVERIFY2(changed["created"] == QJsonArray{"c"} && changed["updated"] == (QJsonArray{"a", "content"})
                         && changed["deleted"] == QJsonArray{"b"} && bodyOf(post)["allKeysListed"] == true,
                     post.body);
            QVERIFY(!post.body.contains("marker"));
        }
    }

    void aReleaseIsSignedAndNamesKeysButNoValue()
    {
        Stage stage;
        release(stage.owner, "shop/prod", "a=marker b=marker");
        const std::string secret =
            must(ask(stage.owner, request::AddWebhook{stage.receiver.url(), scopeOf("*/prod")})).secret;
        release(stage.owner, "shop/dev", "a=marker");
        const Change change = must(combineChanges({changeTo(stage.owner, "shop/prod", "a=marker2 c=marker"),
                                                   changeTo(stage.owner, "shop/dev", "a=marker2")}));
        must(stage.owner.submit(change).result());
        must(stage.owner.submit(change).result());
        release(stage.owner, "shop/prod", "a=marker2 c=marker");
        QCOMPARE(must(ask(stage.owner, request::RunDue{})).delivered, 1U);

        const Receiver::Post post = stage.receiver.posts().at(0);
        QCOMPARE(post.headers["webhook-signature"], signatureOf(post, secret));
        QVERIFY(!post.body.contains("marker"));
        QCOMPARE(bodyOf(post)["event"], "release");
        QCOMPARE(bodyOf(post)["namespaces"].toArray().size(), 1);
        const QJsonValue changed = bodyOf(post)["namespaces"].toArray().at(0);
        QCOMPARE(changed["release"], 2);
        QVERIFY(changed["created"] == QJsonArray{"c"} && changed["updated"] == QJsonArray{"a"}
                && changed["deleted"] == QJsonArray{"b"});
        QVERIFY(stage.log().at(0).state == WebhookState::Delivered && stage.log().at(0).result == "HTTP 204");
    }

    void aProposalIsFollowedInOrder()
    {
        Stage stage;
        release(stage.owner, "shop/prod", "a=1");
        must(ask(stage.owner, request::AddWebhook{.url = stage.receiver.url(), .onRelease = false}));
        const Proposal proposal =
            must(ask(stage.owner, request::Propose{changeTo(stage.owner, "shop/prod", "a=marker")}));
        must(ask(stage.owner, request::ScheduleProposal{1, proposal.fingerprint, currentTime() + 1h}));
        QCOMPARE(ClockedNode(stage.path).runDue(2h).delivered, 3U);
        QStringList actions;
        for (const Receiver::Post &post : stage.receiver.posts()) {
            actions.append(bodyOf(post)["action"].toString());
            QVERIFY(post.body.contains(R"("updated":["a"])") && !post.body.contains("marker"));
        }
        QCOMPARE(actions.join(u' '), "propose schedule release");
    }

    void theNodeThatSendsAnEventLinksItsProposal()
    {
        Stage stage;
        release(stage.owner, "shop/prod", "a=1");
        const std::string secret = stage.add(stage.receiver.url()).secret;
        Change change = changeTo(stage.owner, "shop/prod", "a=2");
        change.description = "For the sale.\nSee the load test.";
        const Proposal proposal = must(ask(stage.owner, request::Propose{change}));
        must(ask(stage.owner, request::ScheduleProposal{1, proposal.fingerprint, currentTime() + 1h}));
        must(ask(stage.owner, request::TestWebhook{1}));
        ClockedNode node(stage.path);
        node.ahead = 2h;
        node.background.start("https://leto.invalid");
        for (const Receiver::Post &post : stage.receiver.posts(5)) {
            const QJsonObject event = bodyOf(post);
            QCOMPARE(post.headers["webhook-signature"], signatureOf(post, secret));
            QCOMPARE(event["link"].toString(), event["event"] == "test" ? "" : "https://leto.invalid/proposals/1");
            if (event["event"] == "proposal")
                QCOMPARE(event["description"], toQString(change.description));
        }
    }

    void anIdIsNeverGivenTwice()
    {
        Stage stage;
        stage.add(stage.receiver.url());
        stage.add(stage.receiver.url());
        for (const WebhookId id : {2, 1})
            must(ask(stage.owner, request::RemoveWebhook{id}));
        QCOMPARE(stage.add(stage.receiver.url()).webhook.id, 3);
        QVERIFY_FAILS(ask(stage.owner, request::RemoveWebhook{2}), ErrorKind::NotFound, "no webhook 2");
        must(ask(stage.owner, request::RemoveWebhook{3}));
        QCOMPARE(stage.add(stage.receiver.url()).webhook.id, 4);
        QVERIFY(must(ask(stage.owner, request::CheckStore{})).damages.empty());
    }

    void retriesAreBoundedAndRedirectsNotFollowed()
    {
        Stage stage;
        stage.add(stage.receiver.url("/302"));
        release(stage.owner, "shop/dev", "a=1");
        ClockedNode node(stage.path);
        QCOMPARE(node.runDue().undelivered, 1U);
        QVERIFY(stage.log().at(0).state == WebhookState::Pending
                && stage.log().at(0).time > stage.log().at(0).created + 5s);
        for (int day = 0; day < 10; ++day)
            node.runDue(24h);
        const WebhookDelivery failed = stage.log().at(0);
        QVERIFY(failed.state == WebhookState::Failed && failed.attempts == 8 && failed.result == "HTTP 302");
        must(ask(stage.owner, request::RetryWebhookDelivery{1, 1}));
        QVERIFY_FAILS(ask(stage.owner, request::RetryWebhookDelivery{1, 1}), ErrorKind::Conflict, "still pending");
        node.runDue();
        const std::vector<Receiver::Post> posts = stage.receiver.posts();
        QCOMPARE(posts.size(), 9U);
        for (const Receiver::Post &post : posts)
            QVERIFY(post.path == "/302" && post.headers["webhook-id"] == posts[0].headers["webhook-id"]);
    }

    void aSilentReceiverHoldsUpNothing()
    {
        Stage stage;
        Receiver silent;
        stage.add(silent.url("/hang"));
        stage.add(stage.receiver.url("/endless"));
        release(stage.owner, "shop/dev", "a=1");
        {
            ClockedNode node(stage.path, 1h);
            node.background.start();
            silent.posts(1);
            release(stage.owner, "shop/dev", "a=2");
            stage.receiver.posts(2);
            QVERIFY(node.lifecycle.close().isClean());
        }
        // The attempt that was broken off does not count, and its lease has been given back.
        const WebhookDelivery interrupted = stage.log().at(1);
        QVERIFY(interrupted.attempts == 0 && interrupted.time <= currentTime());
        QCOMPARE(stage.log(2).at(1).state, WebhookState::Delivered);
        ClockedNode(stage.path, 50ms).runDue();
        QCOMPARE(stage.log().at(0).result, "No answer in time");
    }

    void severalNodesDeliverOnce()
    {
        Stage stage;
        stage.add(stage.receiver.url());
        for (int i = 0; i < 10; ++i)
            release(stage.owner, "shop/dev", "a=" + std::to_string(i));
        ClockedNode one(stage.path);
        ClockedNode other(stage.path);
        auto round = one.beginDue();
        QCOMPARE(other.runDue().delivered + must(round.get()).delivered, 10U);
        QCOMPARE(stage.receiver.posts().size(), 10U);
    }

    void aLeaseThatRunsOutIsTakenOver()
    {
        Stage stage;
        stage.add(stage.receiver.url("/hang"));
        release(stage.owner, "shop/dev", "a=1");
        ClockedNode stuck(stage.path, 1h);
        stuck.background.start();
        stage.receiver.posts(1);
        ClockedNode other(stage.path, 50ms);
        QCOMPARE(other.runDue().undelivered, 0U);
        QCOMPARE(other.runDue(1h).undelivered, 1U);
        stuck.lifecycle.close();
        QCOMPARE(stage.log().at(0).attempts, 2);
    }

    void idlingTakesNoLockAndMakesNoStore()
    {
        Stage stage{true};
        ClockedNode node(stage.path);
        node.runDue();
        QVERIFY(!QFile::exists(stage.path));
        stage.add(stage.receiver.url());
        const Revision revision = release(stage.owner, "shop/dev", "a=1").revision;
        QCOMPARE(node.runDue().delivered, 1U);
        StoreLock lock(stage.path);
        QVERIFY_OK(lock.acquire("mei", QDeadlineTimer(60'000)));
        QVERIFY_OK(node.beginDue().get());
        QCOMPARE(catalogOf(stage.owner).revision, revision);
    }

    void theLogAndTheBodyAreBounded()
    {
        Stage stage;
        stage.add(stage.receiver.url());
        Snapshot items;
        for (int i = 0; i < 300; ++i)
            items.put({makeItem({std::string(1000, 'k') + std::to_string(i), ""}), nullptr});
        must(stage.owner.submit(changeTo(stage.owner, "shop/dev", items)).result());
        must(ask(stage.owner, request::RunDue{}));
        const Receiver::Post post = stage.receiver.posts().at(0);
        QVERIFY(post.body.size() < 140'000 && bodyOf(post)["allKeysListed"] == false);

        for (int i = 0; i < 2005; ++i)
            stage.owner.call(request::TestWebhook{1});
        QCOMPARE(must(ask(stage.owner, request::TestWebhook{1})).number, 2007);
        QCOMPARE(stage.log().size(), 2000U);
        // The first was delivered and is gone. The next six are too old for the log, but are still to be sent.
        const auto older = [&] { return must(ask(stage.owner, request::ListWebhookDeliveries{1, 8, 100})).size(); };
        QCOMPARE(older(), 6U);
        {
            ClockedNode node(stage.path);
            node.background.start();
            stage.receiver.posts(8);
        }
        QCOMPARE(older(), 0U);
        must(ask(stage.owner, request::RemoveWebhook{1}));
        QVERIFY(stage.log(stage.add(stage.receiver.url()).webhook.id).empty());
    }

    void aServersAdminsReachOnlyWhatTheOwnerOpens()
    {
        Receiver receiver;
        TestServer server;
        Backend &admin = server.admin();
        const request::AddWebhook add{receiver.url()};
        QVERIFY_FAILS(ask(admin, add), ErrorKind::Forbidden, "not a public address");
        QVERIFY(!ask(admin, request::AllowWebhookNetwork{"127.0.0.1"}));
        QVERIFY_FAILS(ask(admin, request::AddWebhook{receiver.url("/", "ftp://127.0.0.1")}), ErrorKind::Invalid,
                      "needs a URL");
        QVERIFY_FAILS(ask(admin, request::AddWebhook{receiver.url("/", "http://a:b@127.0.0.1")}), ErrorKind::Invalid,
                      "password");

        Clients clients;
        Backend &owner = clients.connect(server.storePath());
        must(ask(owner, request::AllowWebhookNetwork{"127.0.0.1"}));
        must(ask(admin, add));
        Backend &lesser = server.user("lesser", Role::Admin, "shop");
        release(lesser, "shop/dev", "a=1");
        // The server delivers by itself.
        QCOMPARE(bodyOf(receiver.posts(1).at(0))["user"], "lesser");

        must(ask(owner, request::AllowWebhookNetwork{"127.0.0.1", false}));
        release(lesser, "shop/dev", "a=2");
        const auto newest = [&] { return toQString(must(ask(admin, request::ListWebhookDeliveries{1})).at(0).result); };
        for (const QDeadlineTimer deadline(60'000); newest().isEmpty() && !deadline.hasExpired();)
            QThread::msleep(20);
        QVERIFY(newest().contains("not a public address"));
        QCOMPARE(receiver.posts().size(), 1U);
    }

    void aCertificateIsCheckedAgainstTheNameInTheUrl()
    {
        LETO_REQUIRE_POSIX("the openssl program");
        Stage stage;
        const QString key = stage.folder.filePath("key.pem");
        const QString certificate = stage.folder.filePath("certificate.pem");
        QProcess openssl;
        openssl.start("openssl",
                      {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
                       "/CN=receiver", "-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate});
        QVERIFY(openssl.waitForFinished() && openssl.exitCode() == 0);
        const QSslConfiguration usual = QSslConfiguration::defaultConfiguration();
        QSslConfiguration tls = usual;
        tls.setLocalCertificateChain(QSslCertificate::fromPath(certificate));
        tls.setPrivateKey(QSslKey(QByteArray::fromStdString(fileContents(key)), QSsl::Ec));
        tls.setPeerVerifyMode(QSslSocket::VerifyNone);
        Receiver receiver(tls);
        stage.add(receiver.url("/204", "https://localhost"));
        stage.add(receiver.url("/204", "https://127.0.0.1"));
        release(stage.owner, "shop/dev", "a=1");
        ClockedNode node(stage.path);
        QCOMPARE(node.runDue().delivered, 0U);

        QSslConfiguration trusting = usual;
        trusting.setCaCertificates(tls.localCertificateChain());
        QSslConfiguration::setDefaultConfiguration(trusting);
        node.runDue(1h);
        QSslConfiguration::setDefaultConfiguration(usual);
        QCOMPARE(stage.log(1).at(0).result, "HTTP 204");
        QCOMPARE(stage.log(2).at(0).state, WebhookState::Pending);
        QVERIFY(receiver.posts().at(0).headers["host"].startsWith("localhost:"));
    }
};

LETO_TEST(WebhooksTest)
#include "webhooks_test.moc"
