#include "tests/app/cli/support/letoctl.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <QDir>

namespace leto::test {

/// What a restore takes back, and what it must not.
class RestoreTest : public QObject {
    Q_OBJECT

    QString ok(const QString &command) const { return m_letoctl->ok("-c " + m_store + ' ' + command); }
    Run run(const QString &command) const { return m_letoctl->run("-c " + m_store + ' ' + command); }

    void okAll(std::initializer_list<const char *> commands) const
    {
        for (const char *command : commands)
            ok(command);
    }

    bool aBackupHolds(const char *text) const
    {
        ok("backup probe");
        return fileContents(m_letoctl->path("probe")).find(text) != std::string::npos;
    }

    static RawClient::Reply fetch(const ServerProcess &server, const QByteArray &app)
    {
        return RawClient(server.port())
            .exchange(RawClient::format("GET", "/envs/prod/configfiles/json/" + app + "/default/application"));
    }

    std::unique_ptr<Letoctl> m_letoctl;
    QString m_store;

private slots:
    void initTestCase_data() // NOLINT(readability-identifier-naming): Qt Test's name.
    {
        addEngines();
    }

    void init()
    {
        QFETCH_GLOBAL(bool, postgres);
        m_letoctl = std::make_unique<Letoctl>();
        m_store = postgres ? TestPostgres::shared().createDatabase() : m_letoctl->store();
        qputenv("LETO_SECRET_KEY_FILE", m_letoctl->path("key").toUtf8());
        ok("set shop/prod pool=4 --create");
    }

    void cleanup() { qunsetenv("LETO_SECRET_KEY_FILE"); }

    void configurationGoesBackAndGuardsStay()
    {
        okAll({"user add mei", "grant mei release shop", "set shop/prod sale=on --propose", "proposal schedule 1 +2h",
               "set shop/prod ttl=1 --propose", "proposal schedule 2 +2h"});
        const std::string token = toUtf8(ok("token create mei").trimmed());
        const ServerProcess server(m_store, {"--allow-unsigned", "127.0.0.1"});
        ok("backup earlier");
        okAll({"set shop/prod pool=0", "set late/prod a=1 --create", "proposal withdraw 1", "user disable mei",
               "access-key create shop/prod", "approval require */prod", "rule set shop pool --max 9"});

        QVERIFY_RUN(run("restore earlier"), 2, "--dry-run");
        QVERIFY_RUN(run("restore earlier --dry-run"), 0, "~ shop/prod/default/application: from release 2 to 1");
        QCOMPARE(ok("get shop/prod pool"), "0\n");
        const QJsonDocument report = run("restore earlier --replace --json").json();
        QCOMPARE(report["held"].toArray(), QJsonArray{2});
        QCOMPARE(report["changed"].toArray().size(), 2);

        QCOMPARE(ok("get shop/prod"), "pool=4\n");
        QCOMPARE(fetch(server, "shop").status, 401);
        QCOMPARE(fetch(server, "late").status, 404);
        Clients clients;
        QVERIFY_FAILS(clients.connect(server.url(), token).catalog().result(), ErrorKind::Unauthenticated, "disabled");
        QVERIFY_RUN(run("set shop/prod pool=5"), 4, "approval");
        QVERIFY(ok("rule list shop").contains("pool"));
        QVERIFY(ok("proposal show 1").contains("ithdrawn"));
        QVERIFY(ok("proposal show 2").contains("restored from a backup"));
        QVERIFY(ok("audit").contains("create-access-key"));
        ok("check");

        ok("restore earlier --replace --with all");
        QCOMPARE(fetch(server, "shop").body, R"({"pool":"4"})");
        QVERIFY_OK(clients.connect(server.url(), token).catalog().result());
        QVERIFY(ok("proposal show 1").contains("ithdrawn"));
        QVERIFY(!ok("audit").contains("create-access-key"));
    }

    void anEmptyStoreGetsAllWithSchedulesHeld()
    {
        okAll({"user add mei", "set shop/prod sale=on --propose", "proposal schedule 1 +2h", "backup earlier"});
        m_store = m_letoctl->path("new.leto");
        QVERIFY_RUN(run("restore earlier --dry-run"), 0, "+ shop/prod");
        QVERIFY(!QFile::exists(m_store));
        QVERIFY_RUN(run("restore earlier"), 0, "Held until they are scheduled again: the proposals 1.");
        QVERIFY(ok("user list").contains("mei"));

        m_store = m_letoctl->path("other.leto");
        ok("set other/dev a=1 --create");
        QVERIFY_RUN(run("restore earlier --replace"), 2, "another store");
        ok("restore earlier --replace --with all");
    }

    void groupsFreezesAndLimitsComeAlong()
    {
        okAll({"set shop/live pool=4 --create", "user add deploy --service", "group add sre", "group join sre deploy",
               "grant @sre release shop", "group add all --provider-group everyone",
               "approval require */live --count 2 --group sre", "freeze shop/prod --until +48h -m Sale",
               "access-key create shop/live --propose"});
        const std::string token = toUtf8(ok("token create deploy --role modify --scope shop/prod").trimmed());
        const auto listings = [this] {
            return ok("user list --json") + ok("group list --json") + ok("approval list --json") + ok("freezes --json")
                + ok("token list deploy --json") + ok("access-key list --json");
        };
        const QString before = listings();
        okAll({"backup earlier", "unfreeze shop/prod", "group leave sre deploy"});
        const QString after = listings();
        ok("restore earlier --replace");
        QCOMPARE(listings(), after);

        m_store = m_letoctl->path("new.leto");
        ok("restore earlier");
        QCOMPARE(listings(), before);
        QVERIFY_RUN(run("set shop/prod pool=5"), 4, "frozen");
        const ServerProcess server(m_store);
        Clients clients;
        const Catalog catalog = catalogOf(clients.connect(server.url(), token));
        QVERIFY(catalog.grants == (std::vector<Grant>{{Role::Modify, scopeOf("shop/prod")}}));
        QVERIFY(!catalog.reveals);
    }

    void whatIsSecretNowComesBackSealed()
    {
        m_letoctl->put("app.yml", "db:\n  password: marker-yaml # kept\nusers:\n  - {name: a, key: marker-list}\n");
        okAll({"set shop/prod pw=marker-old was=marker-renamed once=marker-unmarked", "set shop/prod pw=marker-new",
               "set shop/prod pw=marker-gray --gray-label a", "apply shop/prod/app.yml app.yml --create",
               "backup earlier"});
        okAll({"gray abandon shop/prod", "set shop/prod pw=other once=other", "set shop/prod pw once --secret",
               "set shop/prod once=plain --unmark", "set shop/prod was --secret", "set shop/prod --delete was",
               "set shop/prod/app.yml db.password users[0].key --secret", "secret-key rotate"});
        QVERIFY(!aBackupHolds("marker-"));

        QVERIFY_RUN(run("restore earlier --replace"), 0, "Sealed, since their keys are secret now");
        QVERIFY(!aBackupHolds("marker-"));
        QVERIFY_RUN(run("get shop/prod pw"), 2, "--reveal");
        QCOMPARE(ok("get shop/prod pw --reveal"), "marker-new\n");
        QCOMPARE(ok("get shop/prod pool"), "4\n");
        QCOMPARE(ok("get shop/prod/app.yml --reveal"), toQString(fileContents(m_letoctl->path("app.yml"))));
        QCOMPARE(ok("get shop/prod/app.yml users[0].name"), "a\n");
        ok("check");
    }

    void aRotationIsNotUndone()
    {
        okAll({"set shop/prod pw=marker --secret", "backup earlier", "secret-key rotate", "restore earlier --replace"});
        const std::string keys = fileContents(m_letoctl->path("key"));
        m_letoctl->put("key", keys.substr(keys.rfind('\n', keys.size() - 2) + 1));
        QCOMPARE(ok("get shop/prod pw --reveal"), "marker\n");
        QVERIFY_RUN(run("restore earlier --replace"), 2, "both keys");
    }

    void aNameIsPublicOnlyIfItIsInBothStores()
    {
        okAll({"set shop/prod/was a=1 --create", "set shop/prod/both a=1 --create", "set shop/prod/now a=1 --create",
               "public add shop was", "public add shop both", "backup earlier",
               "public remove shop was --accept lost-keys", "public add shop now"});
        QVERIFY_RUN(run("restore earlier --replace"), 0, "were in the backup: was, now.");
        QCOMPARE(ok("public list").count('\n'), 1);
        QVERIFY(ok("public list").contains("both"));
    }

    void anEarlierAppOfTheSameNameIsNotReadUnsigned()
    {
        okAll({"backup earlier", "delete --app shop --yes", "set shop/prod pool=9 --create",
               "access-key create shop/prod"});
        QVERIFY_RUN(run("restore earlier --replace"), 0, "created again");
        QCOMPARE(fetch(ServerProcess(m_store, {"--allow-unsigned", "127.0.0.1"}), "shop").status, 401);
    }

    void aDamagedStoreIsRepaired()
    {
        okAll({"approval require */live", "backup earlier"});
        runSql(m_store, "UPDATE namespaces SET head = 0");
        runSql(m_store, "UPDATE store SET revision = revision * 2");
        ok("restore earlier --replace");
        ok("check");
        runSql(m_store, "UPDATE approval_rules SET scope = x'2a2f6c697665ff'");
        QVERIFY_RUN(run("restore earlier --replace"), 5, "--with policy");
        ok("restore earlier --replace --with policy");
        runSql(m_store, "DELETE FROM approval_rules");
        QVERIFY_RUN(run("check"), 1, "should have 1 rows");
        QVERIFY_RUN(run("restore earlier --replace"), 5, "--with policy");
        ok("restore earlier --replace --with policy --with credentials");
        ok("check");
    }
};

LETO_TEST(RestoreTest)

} // namespace leto::test

#include "restore_test.moc"
