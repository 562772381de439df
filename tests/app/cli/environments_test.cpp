#include "tests/app/cli/support/letoctl.h"

using namespace leto;
using namespace leto::test;

class EnvironmentsTest : public QObject {
    Q_OBJECT

    static void seed(const Letoctl &leto)
    {
        leto.ok("set shop/dev host=d new=2 --create");
        leto.ok("set shop/prod old=1 host=p --create");
    }

    /// "key:state" for each row.
    static QString rowsOf(const Run &run)
    {
        QStringList rows;
        for (const QJsonValue row : run.json()["rows"].toArray())
            rows.append(row["key"].toString() + u':' + row["state"].toString());
        return rows.join(u' ');
    }

private slots:
    void diffTellsDifferentFromMissing()
    {
        const Letoctl leto;
        seed(leto);
        QVERIFY_RUN(leto.run("diff shop/dev shop/prod"), 1, "Different: 1, missing: 2");
        const Run run = leto.run("diff shop/dev shop/prod --json");
        QCOMPARE(rowsOf(run), "old:missing host:different new:missing");
        QCOMPARE(run.json()["rows"][0]["values"], (QJsonArray{QJsonValue(), "1"}));
        QCOMPARE(leto.run("diff shop/prod --json").out, run.out);
        QCOMPARE(leto.run("diff shop/dev shop/dev").status, 0);
        QVERIFY_RUN(leto.run("diff shop/dev shop/prdo"), 2, "no environment prdo");
        QVERIFY_RUN(leto.run("diff shop/dev shop/prod --format csv"), 1, "host,different,d,p,,\n");
        QVERIFY_RUN(leto.run("diff shop/dev shop/prod --format html"), 1, "<table>");
    }

    void aSideCanBeAReleaseOrAFile()
    {
        const Letoctl leto;
        seed(leto);
        leto.ok("mark shop/dev host");
        leto.ok("set shop/dev host=e");
        leto.ok("set shop/dev new --comment why");
        QCOMPARE(rowsOf(leto.run("diff shop/dev@1 shop/dev --json")), "host:different");
        QCOMPARE(rowsOf(leto.run("diff shop/dev@2 shop/dev --json --details")), "new:different");
        leto.put("conf/dev.yml", "new: 2\nhost: e\n");
        QCOMPARE(leto.run("diff conf/dev.yml shop/dev --details").status, 0);
        QCOMPARE(rowsOf(leto.run("diff shop/dev - --json", "host=x\nnew=2")), "host:different");
        QVERIFY_RUN(leto.run("diff shop/dev gone.yml"), 2, "gone.yml");
    }

    void longValuesAreNeverCutAndDocumentsShowLines()
    {
        const Letoctl leto;
        const QString common(150, u'x');
        leto.ok("set shop/dev --create url=" + common + "dev");
        leto.ok("set shop/prod --create url=" + common + "prod");
        QVERIFY_RUN(leto.run("diff shop/dev shop/prod"), 1, common + "prod");
        leto.ok("apply shop/dev/a.txt - --create", "one\ntwo\n");
        leto.ok("apply shop/prod/a.txt - --create", "one\n2\n");
        QVERIFY_RUN(leto.run("diff shop/dev/a.txt"), 1, "− two\n    + 2\n");
    }

    void promotionLeavesMarkedKeysAndOffersDeletions()
    {
        const Letoctl leto;
        seed(leto);
        QVERIFY_RUN(leto.run("mark shop/dev hots"), 2, "hots");
        leto.ok("mark shop/dev host --reason \"Own machines\"");
        QCOMPARE(leto.run("marks shop --json").json()[0]["reason"], "Own machines");

        const QJsonDocument result = leto.run("promote shop/dev shop/prod --json").json();
        QCOMPARE(result["skipped"][0]["key"], "host");
        QCOMPARE(result["kept"][0]["key"], "old");
        QCOMPARE(leto.items("shop/prod"), "old=1 host=p new=2");
        leto.ok("promote shop/dev shop/prod --prune");
        QCOMPARE(leto.items("shop/prod"), "host=p new=2");
        QCOMPARE(leto.history("shop/prod").at(0)["origin"], "promotion");
        QVERIFY_RUN(leto.run("diff shop/dev shop/prod"), 0, "meant to differ: 1");
        QVERIFY_RUN(leto.run("promote shop/dev shop/prod --prune"), 0, "No changes");

        leto.ok("unmark shop/prod host");
        QCOMPARE(leto.run("diff shop/dev shop/prod").status, 1);
        QVERIFY_RUN(leto.run("unmark shop/prod host"), 2, "not marked");
    }

    void promotesNamedKeysOrOneRelease()
    {
        const Letoctl leto;
        seed(leto);
        QVERIFY_RUN(leto.run("promote shop/dev shop/prod --key nwe"), 2, "nwe");
        leto.ok("promote shop/dev shop/prod --key new --key old");
        QCOMPARE(leto.items("shop/prod"), "host=p new=2");
        leto.ok("set shop/dev new=3");
        leto.ok("set shop/dev new=4 later=1");
        leto.ok("promote shop/dev shop/prod --release 2");
        QCOMPARE(leto.items("shop/prod"), "host=p new=3");
    }

    void promotesAWholeAppToSeveralTargetsAsOneChange()
    {
        const Letoctl leto;
        seed(leto);
        leto.ok("set shop/dev/db pool=4 --type number --comment why --create");
        const Run before = leto.run("diff shop --json");
        QCOMPARE(before.status, 1);
        QCOMPARE(before.json()["rows"][0]["cells"][1]["unexplained"], 2);
        QCOMPARE(before.json()["rows"][1]["cells"][1]["exists"], false);

        leto.ok("promote shop/dev shop/staging shop/prod --all-namespaces --prune");
        QCOMPARE(leto.history("shop/staging/db").at(0)["id"], leto.history("shop/prod").at(0)["id"]);
        QVERIFY_RUN(leto.run("diff shop --details"), 0, "staging");
        leto.ok("set shop/dev/db pool=5");
        QCOMPARE(leto.run("diff shop").status, 1);
        QCOMPARE(leto.run("diff shop --env staging --env prod").status, 0);
    }

    void environmentsHaveAnOrderAndProtection()
    {
        const Letoctl leto;
        leto.ok("create shop/prod shop/dev shop/staging");
        QCOMPARE(leto.ok("env list").simplified(), "dev staging prod protected");
        leto.ok("env order prod dev");
        leto.ok("env protect staging");
        leto.ok("env unprotect prod");
        QCOMPARE(leto.ok("env list").simplified(), "prod staging protected dev");
        QVERIFY_RUN(leto.run("env protect qa"), 2, "qa");
    }
};

LETO_TEST(EnvironmentsTest)
#include "environments_test.moc"
