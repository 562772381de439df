#include "tests/app/cli/support/letoctl.h"
#include "tests/secrets/traces.h"
#include "tests/support/receiver/receiver.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

/// Takes values that hold one word through every feature, with the real programs, and looks for that word in every
/// reply and in every file that they wrote.
class MarkerTest : public QObject {
    Q_OBJECT

    static constexpr const char *Marker = "needle";

    Letoctl m_leto;
    Receiver m_receiver;
    std::unique_ptr<ServerProcess> m_server;
    QString m_opsToken;

    Run remotely(const QString &commandLine, std::string_view input = {}, const QString &token = AdminToken)
    {
        qputenv("LETO_TOKEN", token.toUtf8());
        return m_leto.run("-c " + m_server->url() + ' ' + commandLine, input);
    }

    /// The command ends as expected and says nothing of the marker.
    void quietly(const QString &commandLine, int status = 0, std::string_view input = {},
                 const QString &token = AdminToken)
    {
        const Run run = remotely(commandLine, input, token);
        QVERIFY2(run.status == status && !(run.out + run.err).contains(Marker),
                 commandLine.toUtf8() + '\n' + run.describe());
    }

    RawClient::Reply http(const QByteArray &method, const QByteArray &target, const QByteArray &token = {},
                          const QByteArray &body = {})
    {
        QByteArray request = RawClient::format(method, target, token, body);
        if (target.startsWith("/openapi"))
            request.replace("Bearer ", "");
        return RawClient(m_server->port()).exchange(request);
    }

    QByteArray openApi(const QByteArray &method, const QByteArray &path, const QByteArray &body = {})
    {
        const RawClient::Reply reply = http(
            method, "/openapi/v1/envs/prod/apps/shop/clusters/default/namespaces/application" + path, AdminToken, body);
        if (reply.status != 200 || reply.body.contains("leto1"))
            qFatal("%s %s: %s", method.constData(), path.constData(), reply.body.constData());
        return reply.body;
    }

    QByteArray applicationReads(const QByteArray &query = {})
    {
        return http("GET", "/configs/shop/default/application" + query).body;
    }

private slots:
    void initTestCase()
    {
        m_leto.ok("webhook allow 127.0.0.1");
        m_server = std::make_unique<ServerProcess>(m_leto.store(),
                                                   QStringList{"--env", "prod", "--allow-unsigned", "127.0.0.0/8"});
        quietly("webhook add " + toQString(m_receiver.url()));
        quietly("user add ops");
        quietly("grant ops release *");
        m_opsToken = remotely("token create ops").out.trimmed();
    }

    void aPlainValueThatWasEverywhereIsMarked()
    {
        quietly("set shop/prod pw=needle-0 other=1 --create");
        quietly("set shop/prod pw=needle-1");
        quietly("set shop/prod pw=needle-2 --propose");
        quietly("set shop/prod pw=needle-3 --gray-label canary");
        openApi("PUT", "/items/pw", R"({"key": "pw", "value": "needle-4", "dataChangeLastModifiedBy": "pat"})");
        QVERIFY(remotely("search needle").out.contains(Marker));
        QVERIFY(applicationReads().contains("needle-1"));
        Clients clients;
        Backend &window =
            clients.connect({.target = m_server->url(), .token = AdminToken, .cacheFolder = m_leto.path("cache")});
        stateOf(window, "shop/prod");
        QTRY_VERIFY(!filesHolding(m_leto.path("cache"), Marker).isEmpty());

        quietly("set shop/prod pw --secret -o mark.letoplan");
        quietly("submit mark.letoplan");
        catalogOf(window);
        QTRY_COMPARE(filesHolding(m_leto.path("."), Marker), QStringList());
        QVERIFY(applicationReads().contains("needle-1"));
        QVERIFY(applicationReads("?label=canary").contains("needle-3"));
        quietly("gray abandon shop/prod");
    }

    void scriptsSetItAndNeverReadIt()
    {
        QVERIFY(!openApi("GET", "/items/pw").contains(Marker));
        QVERIFY(!openApi("POST", "/releases", R"({"releaseTitle": "t", "releasedBy": "pat"})").contains(Marker));
        QVERIFY(applicationReads().contains("needle-4"));
        QVERIFY(!openApi("PUT", "/items/pw", R"({"key": "pw", "value": "needle-5", "dataChangeLastModifiedBy": "pat"})")
                     .contains(Marker));
        QCOMPARE(filesHolding(m_leto.path("."), Marker), QStringList());
        QVERIFY(!openApi("POST", "/releases", R"({"releaseTitle": "t", "releasedBy": "pat"})").contains(Marker));
        for (const char *path : {"", "/items", "/items/pw", "/releases/latest"})
            QVERIFY2(!openApi("GET", path).contains(Marker), path);
        QVERIFY(applicationReads().contains("needle-5"));
        QVERIFY(remotely("history shop/prod -n 1").out.contains("on behalf of pat"));
    }

    void itGoesThroughRulesPlansGrayAndASchedule()
    {
        quietly("rule set shop pw --pattern n.+-[0-9]+");
        quietly("set shop/prod pw --stdin", 2, "needle-x");
        quietly("set shop/prod pw=needle-6 -o stale.letoplan");
        quietly("apply shop/prod - --dry-run --json", 0, "pw=needle-7");
        quietly("plan shop/prod - -o next.letoplan", 0, "pw=needle-7");
        for (const QString format : {"text", "markdown", "html"})
            quietly("show next.letoplan --check -f " + format);
        quietly("submit next.letoplan");
        quietly("submit stale.letoplan", 3);
        quietly("submit stale.letoplan --json", 3);

        quietly("set shop/prod pw=needle-8 --gray-label canary");
        quietly("gray show shop/prod");
        quietly("secret-key rotate");
        QVERIFY(applicationReads("?label=canary").contains("needle-8"));
        quietly("gray widen shop/prod --gray-percent 50");
        quietly("gray release shop/prod");

        const QString id =
            QString::number(remotely("set shop/prod pw=needle-9 --propose --json").json()["proposal"].toInteger());
        quietly("proposal show " + id);
        quietly("proposal approve " + id, 0, {}, m_opsToken);
        quietly("proposal schedule " + id + " +2s", 0, {}, m_opsToken);
        QTRY_VERIFY_WITH_TIMEOUT(applicationReads().contains("needle-9"), 60'000);
        QCOMPARE(remotely("get shop/prod pw --reveal").out, "needle-9\n");
    }

    void everyReadIsMasked()
    {
        quietly("promote shop/prod shop/dev");
        quietly("rollback shop/dev --to 1");
        quietly("rollback shop/prod --to 1");
        quietly("replace eedle other", 0);
        quietly("export shop out");
        for (const QString json : {"", " --json"}) {
            for (const QString command :
                 {"get shop/prod", "get shop/prod pw -r 2 --placeholders", "history shop/prod -p", "proposal show 1",
                  "audit", "rule check shop", "webhook log 1", "check"})
                quietly(command + json);
            quietly("diff shop/dev shop/prod" + json, 1);
            quietly("drift shop/prod - " + json, 1, "pw=needle-10");
            QVERIFY(!remotely("search eedle" + json).out.contains("pw"));
            quietly("search pw" + json);
        }
    }

    void noFileHoldsIt()
    {
        QVERIFY_RUN(m_leto.run("backup copy.leto"), 0, "key");
        for (const Receiver::Post &post : m_receiver.posts(10))
            QVERIFY(!post.body.contains(Marker));
        QCOMPARE(filesHolding(m_leto.path("."), Marker), QStringList());
        const std::string keys = fileContents(m_leto.store() + "-key");
        QCOMPARE(filesHolding(m_leto.path("."), keys.substr(keys.size() - 65, 64)), QStringList{"store.db-key"});
        const QString log = toQString(m_server->logText());
        QVERIFY(log.contains("/changes") && !log.contains(Marker));
        m_server.reset();
        QCOMPARE(filesHolding(m_leto.path("."), Marker), QStringList());
        QCOMPARE(filesHolding(qEnvironmentVariable("HOME"), Marker), QStringList());
    }

    void aNodeWithAnotherKeyDoesNotStart()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        m_leto.put("other-key", "leto-secret-key-1 " + std::string(64, '7') + '\n');
        const Run run = m_leto.shell("letod --store store.db --listen 127.0.0.1:0 --secret-key other-key");
        QVERIFY2(run.status > 0 && run.err.contains("does not hold this store's key"), run.describe());
    }
};

LETO_TEST(MarkerTest)

} // namespace leto::test

#include "marker_test.moc"
