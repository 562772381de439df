#include "tests/app/cli/support/letoctl.h"

using namespace leto;
using namespace leto::test;

namespace {

/// "batch=25 -old" for the gray change of shop/dev.
QString grayEntries(const Letoctl &leto)
{
    QStringList entries;
    for (const QJsonValue entry : leto.run("gray show shop/dev --json").json()["entries"].toArray()) {
        entries.append(entry["action"] == "delete"
                           ? '-' + entry["key"].toString()
                           : entry["key"].toString() + '=' + entry["wanted"]["value"].toString());
    }
    return entries.join(' ');
}

} // namespace

class GrayTest : public QObject {
    Q_OBJECT

private slots:
    void isSentWidenedAndReleased()
    {
        const Letoctl leto;
        leto.ok("set shop/dev batch=10 old=1 --create");
        QVERIFY_RUN(leto.run("set shop/dev batch=25 --delete old --gray-label canary"), 0, "Sent a gray change");
        QCOMPARE(leto.items("shop/dev"), "batch=10 old=1");
        QCOMPARE(leto.history("shop/dev").size(), 1);

        leto.ok("set shop/dev more=1 --gray-ip 10.1.0.0/16 --gray-label canary");
        leto.ok("gray widen shop/dev --gray-percent 25");
        QCOMPARE(grayEntries(leto), "batch=25 -old more=1");
        QVERIFY_RUN(leto.run("gray list"), 0, "10.1.0.0/16, label canary, 25%");
        QVERIFY_RUN(leto.run("gray widen shop/dev --gray-percent 25"), 0, "No changes");

        leto.ok("gray release shop/dev");
        QCOMPARE(leto.items("shop/dev"), "batch=25 more=1");
        QVERIFY_RUN(leto.run("gray show shop/dev"), 2, "has no gray change");
    }

    void keepsItsValuesWhileReleasesMoveOn()
    {
        const Letoctl leto;
        leto.ok("set shop/dev batch=10 --create");
        leto.ok("set shop/dev batch=25 --gray-label canary");
        leto.ok("set shop/dev batch=25");
        leto.ok("set shop/dev batch=40");
        leto.ok("gray widen shop/dev --gray-label early");
        QCOMPARE(grayEntries(leto), "batch=25");

        QVERIFY_RUN(leto.run("gray release shop/dev"), 3, "theirs: 40");
        QCOMPARE(grayEntries(leto), "batch=25");
        leto.ok("gray release shop/dev --keep-gray");
        QCOMPARE(leto.items("shop/dev"), "batch=25");
    }

    void aStepMadeAgainstAnotherGrayChangeConflicts()
    {
        const Letoctl leto;
        leto.ok("set shop/dev batch=10 --create");
        leto.ok("set shop/dev mine=1 --gray-label a -o first.letoplan");
        leto.ok("set shop/dev batch=25 --gray-label b");
        QVERIFY_RUN(leto.run("submit first.letoplan"), 3, "you have not read");

        leto.ok("gray release shop/dev -o release.letoplan");
        QVERIFY_RUN(leto.run("gray abandon shop/dev"), 0, "All clients get release 1");
        QVERIFY_RUN(leto.run("submit release.letoplan"), 3, "released or abandoned");
        QCOMPARE(leto.items("shop/dev"), "batch=10");
    }

    void waitsInAProposalAndIsSafeToSendAgain()
    {
        const Letoctl leto;
        leto.ok("set shop/dev batch=10 --create");
        leto.ok("set shop/dev batch=25 --gray-percent 5 -o gray.letoplan");
        leto.ok("submit gray.letoplan --propose");
        QCOMPARE(leto.run("gray show shop/dev").status, 2);
        leto.ok("proposal release 1");
        QCOMPARE(grayEntries(leto), "batch=25");
        const QJsonDocument again = leto.run("submit gray.letoplan --json").json();
        QCOMPARE(again["status"], "repeated");
        QCOMPARE(again["namespaces"][0]["gray"], "send");
    }

    void needsTheApprovalOfARelease()
    {
        const Letoctl leto;
        leto.ok("set shop/dev batch=10 --create");
        leto.ok("set shop/dev batch=25 --gray-label a");
        leto.ok("approval require shop/dev");
        for (const char *step : {"set shop/dev x=1 --gray-label a", "gray widen shop/dev --gray-percent 100",
                                 "gray release shop/dev", "gray abandon shop/dev"})
            QVERIFY_RUN(leto.run(step), 4, "requires approval");
    }

    void reachesOnlyTheClientsThatAreNamed()
    {
        const Letoctl leto;
        leto.ok("set shop/dev batch=10 --create");
        QVERIFY_RUN(leto.run("set shop/dev batch=25 --gray-app="), 2, "--gray-app");
        QVERIFY_RUN(leto.run("set shop/dev batch=25 --gray-app shpo"), 2, "is not public");
        leto.ok("set shop/dev batch=25 --gray-percent 50");
        QVERIFY_RUN(leto.run("set shop/dev risky=1 --gray-label canary"), 2, "other clients too: 50%");
        QVERIFY_RUN(leto.run("gray widen shop/dev --gray-percent 10"), 2, "--only");
        leto.ok("gray widen shop/dev --gray-percent 10 --only");
        QCOMPARE(grayEntries(leto), "batch=25");
        QCOMPARE(leto.items("shop/dev"), "batch=10");
    }

    void saysWhatItHidesInAClusterWithNoRelease()
    {
        const Letoctl leto;
        leto.ok("set shop/dev host=a pool=4 ttl=9 --create");
        leto.ok("create shop/dev/east/application");
        QVERIFY_RUN(leto.run("set shop/dev/east/application host=e --gray-label a"), 0, "(2): pool, ttl");
        leto.ok("set shop/dev/east/application pool=8 --gray-label a --copy-default");
        leto.ok("gray release shop/dev/east/application");
        QCOMPARE(leto.items("shop/dev/east/application"), "ttl=9 host=e pool=8");
    }

    void badInputIsNamed()
    {
        const Letoctl leto;

        leto.ok("set shop/dev batch=10 --create");

        QVERIFY_RUN(leto.run("set shop/dev a=1 --gray-ip 10.0.0.300"), 2, "10.0.0.300");
        QVERIFY_RUN(leto.run("set shop/dev a=1 --gray-percent 101"), 2, "from 0 to 100");
        QVERIFY_RUN(leto.run("set shop/other a=1 --create --gray-label a"), 2, "Only edits");
    }
};

LETO_TEST(GrayTest)
#include "gray_test.moc"
