#include "core/model/requests/all_requests.h"
#include "core/store/backup/backup.h"
#include "core/wire/signature.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/secrets/traces.h"
#include "tests/support/receiver/receiver.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <QMessageAuthenticationCode>

namespace leto::test {

/// The secrets of access keys, and the secrets and URLs of webhooks.
class CredentialsTest : public QObject {
    Q_OBJECT

    static constexpr const char *KeySecret = "needle-of-an-access-key";
    static constexpr const char *WebhookSecret = "whsec_needleneedleneedleneedle";

    std::unique_ptr<Letoctl> m_leto;

    QString keyFile() const { return m_leto->path("the-key"); }
    void nameKeyFile() const { qputenv("LETO_SECRET_KEY_FILE", keyFile().toUtf8()); }

    QString newStore(bool postgres, const QString &name = "a.leto") const
    {
        return postgres && !OnWindows ? TestPostgres::shared().createDatabase() : m_leto->path(name);
    }

    Run run(const QString &store, const QString &command, std::string_view input = {}) const
    {
        return m_leto->run("-c " + store + ' ' + command, input);
    }

    static int signedRead(quint16 port, std::string_view secret)
    {
        const std::string target = "/envs/dev/configs/shop/default/application";
        const std::string time = std::to_string(QDateTime::currentMSecsSinceEpoch());
        const std::string request = "GET " + target + " HTTP/1.1\r\nHost: leto\r\nTimestamp: " + time
            + "\r\nAuthorization: Apollo shop:" + signRead(secret, time, target) + "\r\n\r\n";
        return RawClient(port).exchange(QByteArray::fromStdString(request)).status;
    }

    static bool isSignedWith(const Receiver::Post &post, const QByteArray &secret)
    {
        const QByteArray text = post.headers["webhook-id"] + '.' + post.headers["webhook-timestamp"] + '.' + post.body;
        const QByteArray key = QByteArray::fromBase64(secret.mid(qstrlen("whsec_")));
        return post.headers["webhook-signature"]
            == "v1," + QMessageAuthenticationCode::hash(text, key, QCryptographicHash::Sha256).toBase64();
    }

    static std::int64_t countInClear(const QString &store)
    {
        return runSql(store,
                      "SELECT (SELECT count(*) FROM access_keys WHERE length(secret) < 100) + (SELECT count(*) FROM "
                      "webhooks WHERE length(secret) < 100 OR length(url) < 100)");
    }

    /// An access key of shop/dev and a webhook, in the rows that Leto 0.2.0 wrote.
    void storeInClear(const QString &store, const std::string &url) const
    {
        QVERIFY_RUN(run(store, "set shop/dev a=1 --create"), 0, "release 1");
        const auto bytes = [](const std::string &text) {
            return "x'" + QByteArray::fromStdString(text).toHex().toStdString() + "'";
        };
        alterSoundly(store,
                     "INSERT INTO access_keys SELECT 7, " + bytes("shop") + ", " + bytes("dev") + ", "
                         + bytes("enforce") + ", x'', x'', 0, app_epoch, " + bytes(KeySecret)
                         + ", 0, x'', x'' FROM namespaces");
        alterSoundly(store, "UPDATE store SET guard_count = guard_count + 1");
        alterSoundly(store,
                     "INSERT INTO webhooks VALUES (1, " + bytes(url) + ", " + bytes("*") + ", 1, 1, x'', 0, 1, "
                         + bytes(WebhookSecret) + ", 0, x'', 0)");
    }

private slots:
    void init() { m_leto = std::make_unique<Letoctl>(); }
    void cleanup() { qunsetenv("LETO_SECRET_KEY_FILE"); }

    void theyAreSealedAndWorkAfterARotationAndARestore_data() { addEngines(); }
    void theyAreSealedAndWorkAfterARotationAndARestore()
    {
        QFETCH(bool, postgres);
        nameKeyFile();
        Receiver receiver;
        const std::string url = receiver.url("/204?needle");
        const QString store = newStore(postgres);
        Clients clients;
        Backend &owner = clients.connect(store);
        const std::string webhookSecret = must(ask(owner, request::AddWebhook{url})).secret;
        QVERIFY_RUN(run(store, "set shop/dev a=1 --create"), 0, "release 1");
        QVERIFY_RUN(run(store, "access-key create shop/dev --import", KeySecret), 0, "Created");
        QVERIFY_RUN(run(store, "access-key create shop/dev --import", KeySecret), 2, "already");
        QCOMPARE(must(ask(owner, request::ListWebhooks{})).webhooks.at(0).url, url);
        QCOMPARE(countInClear(store), 0);
        QCOMPARE(filesHolding(m_leto->path("."), "needle"), QStringList());

        QVERIFY_OK(ask(owner, request::RotateSecretKey{}));
        const std::string keys = fileContents(keyFile());
        putFile(keyFile(), keys.substr(keys.rfind("leto-secret-key")));
        QVERIFY_RUN(run(store, "backup copy"), 0, "Wrote");
        QCOMPARE(filesHolding(m_leto->path("."), "needle"), QStringList());
        QCOMPARE(filesHolding(m_leto->path("."), webhookSecret), QStringList());

        const QString restored = newStore(!postgres, "b.leto");
        QVERIFY_RUN(run(restored, "restore copy"), 0, "Restored");
        QVERIFY_RUN(run(restored, "check"), 0, "No damage");
        const TestServer server(restored);
        QCOMPARE(signedRead(server.port(), KeySecret), 200);
        QCOMPARE(signedRead(server.port(), "another-secret-of-a-key"), 401);
        const Receiver::Post post = receiver.posts(1).at(0);
        QCOMPARE(post.path, "/204?needle");
        QVERIFY(isSignedWith(post, QByteArray::fromStdString(webhookSecret)));
    }

    void clearOnesAreSealedByTheFirstCommand_data() { addEngines(); }
    void clearOnesAreSealedByTheFirstCommand()
    {
        QFETCH(bool, postgres);
        nameKeyFile();
        Receiver receiver;
        const QString store = newStore(postgres);
        storeInClear(store, receiver.url("/204?needle"));
        QVERIFY_RUN(run(store, "backup copy"), 0, "Wrote");
        QCOMPARE(countInClear(store), 2);
        QVERIFY(fileContents(m_leto->path("copy")).find("needle") == std::string::npos);

        QVERIFY_RUN(run(store, "get shop/dev a"), 0, "1");
        QCOMPARE(countInClear(store), 0);
        QCOMPARE(filesHolding(m_leto->path("."), "needle"), QStringList());
        QVERIFY_RUN(run(store, "audit"), 0, "seal-credentials");

        const QString restored = newStore(!postgres, "b.leto");
        QVERIFY_RUN(run(restored, "restore copy"), 0, "Restored");
        std::size_t posts = 0;
        for (const QString &each : {store, restored}) {
            TestServer server(each);
            QCOMPARE(signedRead(server.port(), KeySecret), 200);
            QVERIFY_OK(ask(server.admin(), request::TestWebhook{1}));
            QVERIFY(isSignedWith(receiver.posts(++posts).back(), WebhookSecret));
            QTRY_COMPARE(must(ask(server.admin(), request::ListWebhookDeliveries{1})).at(0).state,
                         WebhookState::Delivered);
        }
    }

    void aStoreOfSchema8IsSealed()
    {
        const QString store = newStore(false);
        const std::string packed = fileContents(sourcePath("tests/core/store/fixtures/schema-8.leto.z"));
        putFile(store, qUncompress(QByteArray::fromStdString(packed)).toStdString());
        putFile(store + "-key", fileContents(sourcePath("tests/core/store/fixtures/schema-8.leto-key")));
        const auto selectText = [&](std::string_view sql) {
            return must(must(Database::openSqlite(store, store))->select(sql, {}, std::mem_fn(&SqlRow::text))).at(0);
        };
        const std::array credentials{selectText("SELECT secret FROM access_keys"),
                                     selectText("SELECT secret FROM webhooks"), selectText("SELECT url FROM webhooks")};
        QVERIFY_RUN(run(store, "backup copy"), 0, "Wrote");
        for (const std::string &clear : credentials)
            QCOMPARE(filesHolding(m_leto->path("."), clear), QStringList{"a.leto"});
        QVERIFY_RUN(run(store, "check"), 0, "No damage");
        for (const std::string &clear : credentials)
            QCOMPARE(filesHolding(m_leto->path("."), clear), QStringList());
        QVERIFY_RUN(run(store, "webhook list"), 0, toQString(credentials[2]));
        QVERIFY_RUN(run(store, "access-key create shop/prod --import", credentials[0]), 2, "already");
        QVERIFY_RUN(run(store, "restore copy --replace"), 0, "Restored");
        QVERIFY_RUN(run(store, "check"), 0, "No damage");
    }

    void postgresWithNoKeyFileKeepsOldOnesAndRefusesNewOnes()
    {
        LETO_REQUIRE_POSIX("PostgreSQL");
        const Receiver receiver;
        const QString store = newStore(true);
        storeInClear(store, receiver.url());
        TestServer server(store);
        QCOMPARE(signedRead(server.port(), KeySecret), 200);
        QVERIFY_FAILS(ask(server.admin(), request::CreateAccessKey{"shop", "dev"}), ErrorKind::Unavailable,
                      "LETO_SECRET_KEY_FILE");
        QVERIFY(run(store, "webhook add " + toQString(receiver.url())).err.contains("LETO_SECRET_KEY_FILE"));
        QVERIFY_RUN(run(store, "check"), 1, "LETO_SECRET_KEY_FILE");
        QVERIFY_RUN(run(store, "backup copy"), 0, "copied in clear");
        QCOMPARE(countInClear(store), 2);

        QVERIFY_RUN(run(newStore(false), "restore copy"), 0, "Restored");
        QCOMPARE(filesHolding(m_leto->path("."), "needle"), QStringList{"copy"});

        nameKeyFile();
        QVERIFY_RUN(run(store, "check"), 0, "No damage");
        QCOMPARE(countInClear(store), 0);
        // This node has no key file, but has opened the secret before.
        QCOMPARE(signedRead(server.port(), KeySecret), 200);
    }

    void sealingWaitsForTheLastOldNode()
    {
        LETO_REQUIRE_POSIX("PostgreSQL");
        nameKeyFile();
        const Receiver receiver;
        const QString store = newStore(true);
        storeInClear(store, receiver.url());
        auto oldNode = TestPostgres::open(store, "leto");
        const TestServer server(store);
        QVERIFY_RUN(run(store, "check"), 1, "still connected");
        QCOMPARE(countInClear(store), 2);
        oldNode.reset();
        QTRY_COMPARE_WITH_TIMEOUT(countInClear(store), 0, 60'000);
        QCOMPARE(signedRead(server.port(), KeySecret), 200);
    }

    void aRestoreWithoutTheKeyFileAdmitsAndSendsNothingUntilItComes()
    {
        Receiver receiver;
        const QString source = newStore(false);
        QVERIFY_RUN(run(source, "webhook add " + toQString(receiver.url())), 0, "whsec_");
        QVERIFY_RUN(run(source, "set shop/dev a=1 --create"), 0, "release 1");
        QVERIFY_RUN(run(source, "access-key create shop/dev --import", KeySecret), 0, "Created");
        QVERIFY_RUN(run(source, "backup copy"), 0, "Wrote");

        const QString target = newStore(false, "b.leto");
        TestServer server(target);
        QVERIFY_RUN(run(target, "restore copy --replace"), 0, "b.leto-key");
        QCOMPARE(signedRead(server.port(), KeySecret), 503);
        const std::string sealed = must(must(Database::openSqlite(target, target))
                                            ->select("SELECT secret FROM access_keys", {}, std::mem_fn(&SqlRow::text)))
                                       .at(0);
        QCOMPARE(signedRead(server.port(), sealed), 503);
        QVERIFY(server.logText().find("b.leto-key") != std::string::npos);
        QVERIFY_RUN(run(target, "check"), 1, "b.leto-key");
        QTRY_VERIFY_WITH_TIMEOUT(run(target, "webhook log 1").out.contains("b.leto-key"), 30'000);
        QVERIFY(receiver.posts().empty());

        QVERIFY(QFile::copy(source + "-key", target + "-key"));
        QCOMPARE(signedRead(server.port(), KeySecret), 200);
        QCOMPARE(receiver.posts(1).size(), 1U);
    }
};

LETO_TEST(CredentialsTest)

} // namespace leto::test

#include "credentials_test.moc"
