#include "tests/app/cli/support/letoctl.h"

using namespace leto;
using namespace leto::test;

class PlansTest : public QObject {
    Q_OBJECT

private slots:
    void othersWorkSurvivesAndClashesConflict()
    {
        const Letoctl leto;
        leto.ok("set shop/dev pool=4 --create");
        leto.ok("set shop/dev pool=8 -o eight.letoplan");
        leto.ok("set shop/dev pool=6 more=1 -o six.letoplan");
        leto.ok("set shop/dev ttl=30");
        leto.ok("submit eight.letoplan");
        QCOMPARE(leto.items("shop/dev"), "pool=8 ttl=30");

        const Run refused = leto.run("submit six.letoplan");
        for (const char *line : {"! pool", "base: 4", "theirs: 8", "mine: 6"})
            QVERIFY_RUN(refused, 3, line);
        const QJsonValue conflict = leto.run("submit six.letoplan --json").json()["error"]["conflicts"][0];
        QCOMPARE(conflict["theirs"]["value"], "8");
        QCOMPARE(leto.run("submit six.letoplan --dry-run").status, 3);
        QCOMPARE(leto.items("shop/dev"), "pool=8 ttl=30");
    }

    void aDeleteAndAChangeConflictInEitherOrder()
    {
        for (const bool deleteFirst : {true, false}) {
            const Letoctl leto;
            leto.ok("set shop/dev pool=4 --create");
            leto.ok("set shop/dev --delete pool -o 1.letoplan");
            leto.ok("set shop/dev pool=8 -o 0.letoplan");
            leto.ok(QStringLiteral("submit %1.letoplan").arg(deleteFirst));
            QVERIFY_RUN(leto.run(QStringLiteral("submit %1.letoplan").arg(!deleteFirst)), 3, "(absent)");
        }
    }

    void aPruningPlanSparesKeysAddedSince()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 old=1 --create");
        leto.ok("plan shop/dev - --prune -o monday.letoplan", "a=2\n");
        QCOMPARE(leto.history("shop/dev").size(), 1);
        leto.ok("set shop/dev friday=1");
        leto.ok("submit monday.letoplan");
        QCOMPARE(leto.items("shop/dev"), "a=2 friday=1");
    }

    void theReleaseRecordsTheFingerprintThatWasRead()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=41 --create -m Launch -o p.letoplan");
        const QString fingerprint = leto.run("show p.letoplan --json").json()["fingerprint"].toString();
        QVERIFY_RUN(leto.run("show p.letoplan"), 0, fingerprint.left(4));
        QVERIFY(!QFile::exists(leto.store()));
        leto.ok("submit p.letoplan");
        QCOMPARE(leto.run("submit p.letoplan --json").json()["status"], "repeated");
        QCOMPARE(leto.history("shop/dev").size(), 1);
        QCOMPARE(leto.history("shop/dev").at(0)["fingerprint"], fingerprint);
        QCOMPARE(leto.history("shop/dev").at(0)["title"], "Launch");

        leto.put("p.letoplan", toUtf8(toQString(fileContents(leto.path("p.letoplan"))).replace("\"41\"", "\"42\"")));
        QVERIFY(leto.run("submit p.letoplan").status >= 2);
        QCOMPARE(leto.items("shop/dev"), "a=41");
    }

    void showChecksOnlyWhenAsked()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 b=1 c=1 --create");
        leto.ok("set shop/dev a=2 b=2 c=2 -o p.letoplan");
        QVERIFY_RUN(leto.run("show p.letoplan --check"), 0, "applies cleanly");
        leto.ok("set shop/dev b=2 c=3");
        QVERIFY(!leto.ok("show p.letoplan").contains("conflict"));
        QVERIFY_RUN(leto.run("show p.letoplan -c store.db"), 3, "~ b = 1 → 2  (already applied)");
        QVERIFY_RUN(leto.run("show p.letoplan --check --format markdown"), 3, "already applied");
        QStringList standings;
        for (const QJsonValue entry : leto.run("show p.letoplan --check --json").json()["check"].toArray())
            standings.append(entry["standing"].toString());
        QCOMPARE(standings.join(u' '), "applies already-true conflict");
    }

    void reportsKeepTextAsText()
    {
        const Letoctl leto;
        leto.ok("set shop/dev \"a=<img src=x><b>hi\" --create -m \"<img src=y>\" -o p.letoplan");
        const QString html = leto.ok("show p.letoplan --format html");
        QVERIFY(html.contains("&lt;img") && !html.contains("<img"));
    }

    void severalPlansStandOrFallTogether()
    {
        const Letoctl leto;
        leto.ok("create shop/dev shop/prod");
        leto.ok("set shop/dev a=1 -o dev.letoplan");
        leto.ok("set shop/prod a=1 -o prod.letoplan");
        leto.ok("set shop/prod a=other");
        QCOMPARE(leto.run("submit dev.letoplan prod.letoplan").status, 3);
        QCOMPARE(leto.items("shop/dev"), "");
        leto.ok("set shop/prod -d a");
        leto.ok("submit dev.letoplan prod.letoplan");
        QCOMPARE(leto.items("shop/dev") + leto.items("shop/prod"), "a=1a=1");
    }

    void anotherStoreTakesAPlanOnlyIfRetargeted()
    {
        const Letoctl leto;
        leto.ok("create shop/dev");
        leto.ok("-c other.db create shop/dev");
        const std::string plan = toUtf8(leto.ok("set shop/dev a=1 -o -"));
        QVERIFY_RUN(leto.run("-c other.db submit -", plan), 2, "--retarget");
        leto.ok("-c other.db submit - --retarget", plan);
        QCOMPARE(leto.items("shop/dev -c other.db"), "a=1");
        QCOMPARE(leto.items("shop/dev"), "");
    }

    void aDamagedPlanIsRefused()
    {
        const Letoctl leto;
        const std::string plan = toUtf8(leto.ok("set shop/dev a=1 --create -o -"));
        leto.put("half.letoplan", plan.substr(0, plan.size() / 2));
        QVERIFY_RUN(leto.run("show half.letoplan"), 2, "half.letoplan");
        QVERIFY_RUN(leto.run("submit half.letoplan"), 2, "half.letoplan");
        QVERIFY(!QFile::exists(leto.store()));
    }

    void aPlanNeverReplacesAnotherKindOfFile()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 --create");
        QVERIFY_RUN(leto.run("set shop/dev a=2 -o store.db"), 2, "not a plan");
        QCOMPARE(leto.items("shop/dev"), "a=1");
    }
};

LETO_TEST(PlansTest)
#include "plans_test.moc"
