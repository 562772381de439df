#include "tests/app/cli/support/letoctl.h"
#include "tests/secrets/traces.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

class SecretCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void aSecretIsSetMaskedRevealedAndUnmarked()
    {
        const Letoctl leto;
        QVERIFY_RUN(leto.run("set shop/dev db.password=needle --create"), 0, "look like passwords");
        QVERIFY_RUN(leto.run("set shop/dev db.password --secret"), 0, "Older backups, plans");
        QCOMPARE(filesHolding(leto.path("."), "needle"), QStringList());
        QVERIFY_RUN(leto.run("get shop/dev db.password"), 2, "--reveal");
        QCOMPARE(leto.ok("get shop/dev db.password --reveal -r 1"), "needle\n");
        QVERIFY_RUN(leto.run("history shop/dev db.password"), 0, "(becomes secret)");
        QVERIFY_RUN(leto.run("set shop/dev db.password --secret"), 0, "No changes");

        leto.ok("set shop/dev db.password --stdin", "two\nlines\n");
        leto.ok("set shop/dev db.password --comment why");
        QVERIFY_RUN(leto.run("get shop/dev db.password"), 2, "--reveal");
        QCOMPARE(leto.ok("get shop/dev db.password --reveal"), "two\nlines\n");
        QVERIFY_RUN(leto.run("set shop/dev db.password --stdin"), 2, "is empty");
        QVERIFY_RUN(leto.run("set shop/dev db.password --type number"), 2, "not of the type number");
        QVERIFY_RUN(leto.run("secret-key rotate"), 0, "Namespaces: 1");
        QVERIFY_RUN(leto.run("set shop/dev db.password --unmark --dry-run"), 0, "(no longer secret)");
        leto.ok("set shop/dev db.password --unmark");
        QCOMPARE(leto.ok("get shop/dev db.password"), "two\nlines\n");
    }

    void aScriptNeverTakesAStandInForTheValue()
    {
        const Letoctl leto;
        leto.ok("set shop/prod user=shop --create");
        leto.ok("set shop/prod pw=needle --secret");
        leto.ok("set shop/prod/key.txt content=needle --secret --create");
        for (const QString command : {"get shop/prod pw", "get shop/prod pw -r 2", "get shop/prod pw -f yaml",
                                      "get shop/prod -f shell", "get shop/prod -f env", "get shop/prod/key.txt"}) {
            const Run refused = leto.run(command);
            QVERIFY_RUN(refused, 2, "--reveal");
            QCOMPARE(refused.out, "");
            QVERIFY(leto.ok(command + " --reveal").contains("needle"));
            QVERIFY(leto.ok(command + " --placeholders").contains("<leto:secret>"));
        }
        QCOMPARE(leto.run("get shop/prod pw --json").json().object().keys(), QStringList{"error"});
        QCOMPARE(leto.ok("get shop/prod user"), "shop\n");
        QVERIFY_RUN(leto.run("get shop/prod"), 0, "Secrets left out: 1");
    }

    void aNewKeyIsSecretIfItIsSoElsewhere_data() // NOLINT(readability-identifier-naming): Qt Test's name.
    {
        QTest::addColumn<QStringList>("setup");
        const QString create = "create shop/prod/db";
        QTest::newRow("inherited") << QStringList{"set platform/prod/db auth=x --secret --create",
                                                  "public add platform db --accept exposed-secrets",
                                                  "link shop/prod/db"};
        QTest::newRow("gray") << QStringList{create, "set shop/prod/db auth=x --secret --gray-label canary"};
        QTest::newRow("deleted") << QStringList{"set shop/prod/db auth=x --secret --create",
                                                "set shop/prod/db -d auth"};
        QTest::newRow("cluster") << QStringList{create, "set shop/prod/east/db auth=x --secret --create"};
        QTest::newRow("environment") << QStringList{create, "set shop/dev/db auth=x --secret --create"};
    }

    void aNewKeyIsSecretIfItIsSoElsewhere()
    {
        QFETCH(QStringList, setup);
        const Letoctl leto;
        for (const QString &command : setup)
            leto.ok(command);
        for (const char *option : {" --dry-run", " --dry-run --json", " -o -", " -o mine.letoplan", " --propose", ""}) {
            const Run run = leto.run(QString("set shop/prod/db auth=needle") + option);
            QVERIFY_RUN(run, 0, "kept-secret: ");
            QVERIFY2(!run.describe().contains("needle"), run.describe());
        }
        QCOMPARE(leto.ok("search needle"), "");
        QCOMPARE(filesHolding(leto.path("."), "needle"), QStringList());
        QCOMPARE(leto.ok("get shop/prod/db auth --reveal"), "needle\n");
    }

    void unmarkingMakesANewKeyPlain()
    {
        const Letoctl leto;
        leto.ok("set shop/prod auth=x --secret --create");
        leto.ok("set shop/dev auth=open --unmark --create");
        QCOMPARE(leto.ok("get shop/dev auth"), "open\n");
        QVERIFY_RUN(leto.run("set shop/dev auth=other --dry-run"), 0, "open → other");
        QVERIFY_RUN(leto.run("set shop/dev other=1 --unmark"), 0, "is not secret");
    }

    void aProposalThatIsRevisedToASecretLeavesNoTrace()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        const Letoctl leto;
        leto.ok("set shop/dev a=1 --create");
        // The server keeps the store open, and so its write-ahead log in place.
        const ServerProcess server(leto.store());
        const QString remotely = QString("LETO_TOKEN=%1 letoctl -c %2 ").arg(AdminToken, server.url());
        QVERIFY_RUN(leto.shell(remotely + "set shop/dev pw=needle --propose"), 0, "Proposal 1");
        QVERIFY_RUN(leto.shell(remotely + "set shop/dev pw=needle --secret --revise 1"), 0, "Proposal 1");
        const QString print = leto.run("proposal show 1 --json").json()["proposal"]["fingerprint"].toString();
        QVERIFY_RUN(leto.shell(remotely + "proposal release 1 --fingerprint " + print), 0, "release 2");
        QCOMPARE(filesHolding(leto.path("."), "needle"), QStringList());
    }

    void aServerTakesWhatAFileDoes()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        const Letoctl leto;
        const std::string large(150'000, 'x');
        leto.ok("set shop/dev large --secret --stdin --create", large);
        QStringList set{"set", "shop/prod", "--secret", "--create"};
        for (int i = 0; i < 300; ++i)
            set.append(QString("key.%1=value-%1").arg(i));
        QCOMPARE(leto.runWith(set).status, 0);
        leto.put("prod.properties", toUtf8(set.mid(4).join('\n')));

        const ServerProcess server(leto.store());
        const QString remotely = QString("LETO_TOKEN=%1 letoctl -c %2 ").arg(AdminToken, server.url());
        QCOMPARE(leto.shell(remotely + "get shop/dev large --reveal").out.size(), std::ssize(large) + 1);
        QVERIFY_RUN(leto.shell(remotely + "drift shop/prod prod.properties"), 0, "No drift.");
        QString choices;
        for (int i = 0; i < 1000; ++i)
            choices += QString(" --choice a-rather-long-choice-%1").arg(i);
        for (const char *key : {"one", "two", "three"})
            QCOMPARE(leto.shell(remotely + "rule set shop " + key + choices).status, 0);
    }

    void theFirstWriteCanBeASecret()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        const Letoctl leto;
        QVERIFY_RUN(leto.run("set shop/dev pw=one --secret --create"), 0, "keep a copy of the key");
        QVERIFY_RUN(leto.run("secret-key show"), 0, "which is in the key file");
        QVERIFY(QFile::rename(leto.store() + "-key", leto.path("elsewhere")));
        QVERIFY_RUN(leto.run("secret-key show"), 1, "not in the key file");
        QCOMPARE(leto.shell("LETO_SECRET_KEY_FILE=elsewhere letoctl get shop/dev pw --reveal").out, "one\n");
    }

    void anExportLeavesTheSecretAsItWas()
    {
        const Letoctl leto;
        leto.ok("set shop/dev pw=one --secret --create");
        QVERIFY_RUN(leto.run("export shop out"), 0, "Secrets left out: 1");
        QVERIFY_RUN(leto.run("apply shop out --prune"), 0, "No changes");
        QVERIFY_RUN(leto.run("drift shop out"), 0, "No drift.");
        QVERIFY_RUN(leto.run("apply other out --create"), 2, "stands for a secret");
    }

    void promotingAMarkingCarriesNoValue()
    {
        const Letoctl leto;
        leto.ok("set shop/dev pw=one --create");
        leto.ok("set shop/prod pw=two --create");
        leto.ok("set shop/dev pw --secret");
        leto.ok("promote shop/dev shop/prod --release 2");
        QCOMPARE(leto.ok("get shop/prod pw --reveal"), "two\n");
        leto.ok("promote shop/dev shop/prod --key pw");
        QVERIFY_RUN(leto.run("diff shop/dev shop/prod"), 0, "same: 1");
    }

    void aFileWithTheClearValueIsComparedTrulyOrNotAtAll()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        const Letoctl leto;
        leto.ok("set shop/dev pw=needle --secret --create");
        leto.put("same.properties", "pw=needle\n");
        leto.put("other.properties", "pw=needle2\n");
        for (const QString command :
             {"drift shop/dev %1", "drift shop/dev %1 --json", "diff shop/dev %1 -a", "diff %1 shop/dev -a --json",
              "diff shop/dev %1 -af html", "diff shop/dev %1 -af csv"}) {
            for (const auto &[file, status] : {std::pair("same.properties", 0), std::pair("other.properties", 1)}) {
                const Run run = leto.run(command.arg(file));
                QVERIFY2(run.status == status && !run.describe().contains("needle") && !run.out.contains("leto1"),
                         run.describe());
            }
        }
        leto.ok("user add guest");
        leto.ok("grant guest view shop");
        const QString token = leto.ok("token create guest").trimmed();
        const ServerProcess server(leto.store());
        const QString asGuest = "LETO_TOKEN=" + token + " letoctl -c " + server.url();
        QVERIFY_RUN(leto.shell(asGuest + " drift shop/dev other.properties"), 0, "No drift in the rest");
        QVERIFY_RUN(leto.shell(asGuest + " drift shop/dev same.properties --json"), 0, "uncompared");
        QVERIFY_RUN(leto.shell(asGuest + " diff shop/dev same.properties"), 0, "not compared");

        leto.ok("drift shop/dev other.properties --repair");
        QVERIFY_RUN(leto.run("get shop/dev pw"), 2, "--reveal");
        QCOMPARE(leto.ok("get shop/dev pw --reveal"), "needle2\n");
    }

    void aSecretThatOnlyAGrayChangeHasStaysOne()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 --create");
        leto.ok("set shop/dev pw=needle1 --secret --gray-label canary");
        leto.ok("set shop/dev pw=needle2 --gray-label canary -o gray.letoplan");
        leto.ok("submit gray.letoplan");
        leto.ok("gray release shop/dev");
        QCOMPARE(filesHolding(leto.path("."), "needle"), QStringList());
        QCOMPARE(leto.ok("get shop/dev pw --reveal"), "needle2\n");
    }

    void postgresNeedsAKeyFileAndIsSealedLikewise()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        const Letoctl leto;
        const QString onPostgres = "letoctl -c '" + TestPostgres::shared().createDatabase() + "' ";
        const QString withKey = "LETO_SECRET_KEY_FILE=key " + onPostgres;
        QVERIFY_RUN(leto.shell(onPostgres + "set shop/dev pw=needle1 --create"), 0, "release 1");
        QVERIFY_RUN(leto.shell(onPostgres + "set shop/dev pw=needle2 --propose"), 0, "Proposal 1");
        QVERIFY(leto.shell(onPostgres + "set shop/dev pw --secret").err.contains("need a key file"));
        QVERIFY_RUN(leto.shell(withKey + "set shop/dev pw --secret"), 0, "release 2");
        QVERIFY_RUN(leto.shell(withKey + "secret-key rotate"), 0, "Namespaces: 1");
        QCOMPARE(leto.shell(withKey + "get shop/dev pw --reveal -r 1").out, "needle1\n");
        QVERIFY_RUN(leto.shell(withKey + "backup copy.leto"), 0, "key");
        QCOMPARE(filesHolding(leto.path("."), "needle"), QStringList());
    }

    void aGrayStepIsShown()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 --create");
        leto.ok("set shop/dev a=2 --gray-label canary -o gray.letoplan");
        for (const QString format : {"text", "markdown", "html"})
            QVERIFY_RUN(leto.run("show gray.letoplan -f " + format), 0, "only for: label canary");
    }
};

LETO_TEST(SecretCommandsTest)

} // namespace leto::test

#include "commands_test.moc"
