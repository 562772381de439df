#include "tests/app/cli/support/letoctl.h"
#include "tests/support/service/test_server.h"

using namespace leto;
using namespace leto::test;

class ComparingSecretsTest : public QObject {
    Q_OBJECT

    /// Makes a user who may release in staging and only view prod. Returns the start of a shell command of theirs.
    static QString guesser(const Letoctl &leto)
    {
        leto.ok("user add mei");
        leto.ok("grant mei view shop");
        leto.ok("grant mei release shop/staging");
        return "LETO_TOKEN=" + leto.ok("token create mei").trimmed() + " letoctl -c ";
    }

private slots:
    void whoMayNotRevealLearnsNothingFromAGuess()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        const Letoctl leto;
        leto.ok("set shop/dev right=needle wrong=other --create");
        leto.ok("set shop/prod right=needle wrong=needle --secret --create");
        leto.ok("set shop/staging right=needle wrong=other --secret --create");
        leto.put("guess.properties", "right=needle\nwrong=other\n");
        const QString start = guesser(leto);
        const ServerProcess server(leto.store());
        const QString mei = start + server.url() + ' ';

        for (const QString side : {"shop/staging", "shop/dev", "guess.properties"}) {
            const QString diff = mei + "diff shop/prod " + side;
            QVERIFY_RUN(leto.shell(diff), 0, "Different: 0, missing: 0, meant to differ: 0, same: 0, not compared: 2");
            QVERIFY_RUN(leto.shell(diff + " --strict"), 4, "release role");
            QCOMPARE(leto.shell(diff + " -f csv").out.count(",not-compared,"), 2);
            QCOMPARE(leto.shell(diff + " -f html").out.count(">not compared<"), 2);
            const QJsonDocument json = leto.shell(diff + " --json").json();
            QCOMPARE(json["counts"]["not-compared"], 2);
            QCOMPARE(json["rows"][0]["cells"][1], "not-compared");
        }
        QVERIFY_RUN(leto.shell(mei + "diff shop -e staging -e prod"), 0, "2 not compared");
        QCOMPARE(leto.shell(mei + "diff shop -e staging -e prod --json").json()["rows"][0]["cells"][1]["not-compared"],
                 2);
        QVERIFY_RUN(leto.shell(mei + "drift shop/prod guess.properties"), 0, "No drift in the rest");
        QVERIFY_RUN(leto.shell(mei + "drift shop/prod guess.properties --strict"), 4, "not compared");
        QCOMPARE(leto.shell(mei + "promote shop/staging shop/prod --dry-run --json").json()["secrets"].toArray().size(),
                 2);
        // A first column that cannot be compared hides no difference between the others.
        leto.ok("set shop/staging wrong=third");
        QVERIFY_RUN(leto.shell(mei + "diff shop/prod shop/staging shop/dev"), 1, "Different: 1");
    }

    void whoMayRevealIsToldAndNoReportHoldsTheValue()
    {
        const Letoctl leto;
        leto.ok("set shop/dev same=needle other=plain --create");
        leto.ok("set shop/prod same=needle other=needle --secret --create");
        leto.ok("set shop/staging same=needle other=needle2 --secret --create");
        for (const QString side : {"shop/staging", "shop/dev"}) {
            QVERIFY_RUN(leto.run("diff shop/prod " + side), 1,
                        "Different: 1, missing: 0, meant to differ: 0, same: 1\n");
            for (const QString format : {"-f table", "-f csv", "-f html", "--json"})
                QVERIFY(!leto.run("diff -a shop/prod " + side + ' ' + format).describe().contains("needle"));
        }
        leto.ok("set shop/staging other=needle");
        QVERIFY_RUN(leto.run("diff shop -e staging -e prod --strict"), 0, "application");

        QVERIFY(QFile::remove(leto.store() + "-key"));
        QVERIFY_RUN(leto.run("diff shop/staging shop/prod"), 5, "not compared: 2");
    }

    void aFilesValueForADeletedSecretIsNotPrinted()
    {
        const Letoctl leto;
        leto.ok("set shop/prod pw=needle --secret --create");
        leto.ok("set shop/prod a=1 --delete pw");
        leto.put("want.properties", "a=1\npw=needle\n");
        for (const QString command : {"diff", "diff --json", "drift", "drift --json"}) {
            const Run run = leto.run(command + " shop/prod want.properties");
            QVERIFY2(run.status == 1 && !run.describe().contains("needle"), run.describe());
        }
    }

    void promotionCarriesASecretOnlyByName()
    {
        const Letoctl leto;
        leto.ok("set shop/staging a=2 theirs=staging --create");
        leto.ok("set shop/staging pw=staging equal=both --secret");
        leto.ok("set shop/prod a=1 --create");
        leto.ok("set shop/prod pw=prod theirs=prod equal=both own=prod --secret");
        const auto revealed = [&](const QString &key) { return leto.ok("get shop/prod --reveal " + key).trimmed(); };

        const Run run = leto.run("promote shop/staging shop/prod --prune");
        QVERIFY_RUN(run, 0, "promotes one): theirs, pw, own\n");
        leto.ok("promote shop/staging shop/prod --release 2");
        leto.ok("promote shop/staging shop/prod --all-namespaces");
        QCOMPARE(leto.ok("get shop/prod a"), "2\n");
        for (const QString key : {"pw", "theirs", "own"})
            QCOMPARE(revealed(key), "prod");
        QVERIFY_RUN(leto.run("promote shop/staging shop/qa"), 0, "skipped secrets");
        QVERIFY_RUN(leto.run("get shop/qa pw --reveal"), 2, "pw");

        leto.ok("set shop/staging a=3");
        QVERIFY_RUN(leto.run("promote shop/staging shop/prod --with-secret typo"), 2, "typo");
        leto.ok("promote shop/staging shop/prod --with-secret pw");
        QCOMPARE(leto.ok("get shop/prod a") + revealed("pw") + revealed("theirs"), "3\nstagingprod");
        leto.ok("promote shop/staging shop/prod --key theirs");
        QCOMPARE(revealed("theirs"), "staging");
        QVERIFY_RUN(leto.run("promote shop/staging shop/prod --key pw --key theirs"), 0, "No changes");
    }

    void promotingAnUnmarkingOrACommentCarriesNoValue()
    {
        const Letoctl leto;
        leto.ok("set shop/prod pw=prod --create");
        leto.ok("set shop/staging pw=staging --secret --create");
        leto.ok("set shop/staging pw --comment why");
        leto.ok("set shop/staging pw --unmark");
        leto.ok("promote shop/staging shop/prod --release 2");
        QVERIFY(leto.ok("get shop/prod").contains("why"));
        QVERIFY_RUN(leto.run("promote shop/staging shop/prod --release 3"), 0, "skipped secrets");
        QCOMPARE(leto.ok("get shop/prod pw"), "prod\n");
    }

    void driftComparesManySecretsThroughAServer()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        const Letoctl leto;
        QStringList pairs;
        for (int i = 0; i < 300; ++i)
            pairs += QStringLiteral("key%1=value%1").arg(i);
        leto.ok("set shop/prod --secret --create " + pairs.join(u' '));
        pairs[299] += "x";
        leto.put("want.properties", toUtf8(pairs.join(u'\n')));
        const ServerProcess server(leto.store());
        QVERIFY_RUN(leto.shell(QStringLiteral("LETO_TOKEN=%1 letoctl -c %2 drift shop/prod want.properties")
                                   .arg(AdminToken, server.url())),
                    1, "Changed: 1, missing: 0, extra: 0");
    }
};

LETO_TEST(ComparingSecretsTest)
#include "comparing_test.moc"
