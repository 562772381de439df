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
        QVERIFY_RUN(leto.run("set shop/dev/east/application host=e --gray-label a"), 2, "\"pool\", \"ttl\"");
        leto.ok("set shop/dev/east/application host=e pool=8 --gray-label a --copy-default");
        leto.ok("gray release shop/dev/east/application");
        QCOMPARE(leto.items("shop/dev/east/application"), "host=e pool=8 ttl=9");
    }

    void whatPrintsTheReleaseMentionsIt()
    {
        const Letoctl leto;
        leto.ok("set shop/dev f=off other=1 --create");
        leto.ok("set shop/dev f=broken --gray-ip 10.0.0.1");
        for (const char *command : {"get shop/dev", "get shop/dev f", "get shop/dev f --json", "export shop out"})
            QVERIFY2(leto.run(command).err.contains("gray change, which some clients (10.0.0.1)"), command);
        QCOMPARE(leto.ok("get shop/dev f"), "off\n");
        QCOMPARE(leto.run("get shop/dev other").err + leto.run("get shop/dev -r 1").err, "");
        QVERIFY_RUN(leto.run("list"), 0, "gray change");
        QCOMPARE(leto.run("list --json").json()[0]["gray"], true);
    }

    void aKeyThatIsReleasedAlreadyIsStillSaidToBeHidden()
    {
        const Letoctl leto;
        leto.ok("set shop/dev f=off other=1 --create");
        leto.ok("set shop/dev f=broken --gray-ip 10.0.0.1");
        QVERIFY_RUN(leto.run("set shop/dev f=off --propose"), 0, "has a gray change");
        QVERIFY_RUN(leto.run("set shop/dev f=off other=2"), 0, "hidden-by-gray: ");
        QCOMPARE(leto.history("shop/dev").at(0)["title"], "Change other");
    }

    void searchFindsItAndReplaceLeavesIt()
    {
        const Letoctl leto;
        leto.ok("set shop/dev host=db-old --create");
        leto.ok("set shop/dev replica=db-old --gray-label canary");
        QVERIFY_RUN(leto.run("search db-old"), 0, "application (gray)  replica");
        QCOMPARE(leto.run("search replica --json").json()["items"][0]["inGray"], true);
        QVERIFY_RUN(leto.run("replace db-old db-new"), 0, "in the gray change of shop/dev/application: \"replica\"");
        QCOMPARE(leto.items("shop/dev"), "host=db-new");
        QCOMPARE(grayEntries(leto), "replica=db-old");
    }

    void aRollbackTakesItsKeysOutOfIt()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 --create");
        leto.ok("set shop/dev a=2");
        leto.ok("set shop/dev a=3 b=1 --gray-percent 100");
        QVERIFY_RUN(leto.run("rollback shop/dev --to 1 --dry-run"), 0, "leaves-gray: ");
        QVERIFY_RUN(leto.run("rollback shop/dev --to 1"), 0, "leaves-gray: ");
        QCOMPARE(leto.items("shop/dev"), "a=1");
        QCOMPARE(grayEntries(leto), "b=1");
    }

    void deletingTheNamespaceEndsIt()
    {
        const Letoctl leto;
        leto.ok("set shop/dev size=1 --create");
        leto.ok("create shop/prod");
        leto.ok("set shop/dev size=9999 --gray-percent 100");
        QVERIFY_RUN(leto.run("delete shop/dev/application --yes"), 0, "Deleted shop/dev");
        leto.ok("rule set shop size --max 100");
        leto.ok("undelete shop/dev/application");
        QVERIFY_RUN(leto.run("gray show shop/dev"), 2, "has no gray change");
        QCOMPARE(leto.items("shop/dev"), "size=1");
    }

    void badInputIsNamed()
    {
        const Letoctl leto;

        leto.ok("set shop/dev batch=10 --create");

        QVERIFY_RUN(leto.run("set shop/dev a=1 --gray-ip 10.0.0.300"), 2, "10.0.0.300");
        QVERIFY_RUN(leto.run("set shop/dev a=1 --gray-percent 101"), 2, "from 0 to 100");
        QVERIFY_RUN(leto.run("set shop/other a=1 --create --gray-label a"), 2, "can only edit");
    }
};

LETO_TEST(GrayTest)
#include "gray_test.moc"
