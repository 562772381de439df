#include "tests/app/cli/support/letoctl.h"
#include "tests/secrets/traces.h"

using namespace leto;
using namespace leto::test;

/// Where secrets, renames, gray changes, rules and backups meet.
class CrossingsTest : public QObject {
    Q_OBJECT

private slots:
    void markingSealsTheValuesOfEarlierNames()
    {
        const Letoctl cli;
        cli.ok("set shop/dev --create first=needle1");
        cli.ok("set shop/dev first=needle2 --propose");
        cli.ok("proposal release 1");
        cli.ok("replace first second --in keys");
        cli.ok("replace second third --in keys");
        cli.ok("set shop/dev first=reused");
        cli.ok("set shop/dev third --secret");
        QCOMPARE(filesHolding(cli.path("."), "needle"), QStringList());
        QVERIFY_RUN(cli.run("get shop/dev"), 0, "first=reused");
        cli.ok("check");
        cli.ok("rollback shop/dev --to 3");
        QVERIFY_RUN(cli.run("get shop/dev"), 0, "second=<leto:secret>");
        QVERIFY_RUN(cli.run("get shop/dev second --reveal"), 0, "needle2");
    }

    void aRenameFromBeforeTheMarkGivesASecret()
    {
        const Letoctl cli;
        cli.ok("set shop/dev --create a=needle1 b=needle2 c=needle3");
        cli.ok("replace a a2 --in keys --propose");
        cli.ok("replace b b2 --in keys --gray-label canary");
        cli.ok("replace c c2 --in keys -o rename.letoplan");
        cli.ok("set shop/dev a b c --secret");
        cli.ok("proposal release 1");
        cli.ok("gray release shop/dev");
        cli.ok("submit rename.letoplan");
        QCOMPARE(filesHolding(cli.path("."), "needle"), QStringList("rename.letoplan"));
        QVERIFY_RUN(cli.run("get shop/dev --reveal"), 0, "b2=needle2");
        QVERIFY_RUN(cli.run("get shop/dev c2 --reveal"), 0, "needle3");
    }

    void wideningAGrayChangeLeavesTheReleaseAlone()
    {
        const Letoctl cli;
        cli.ok("set shop/dev --create a=1");
        cli.ok("set shop/dev n=gray --secret --gray-label canary");
        cli.ok("set shop/dev n=released");
        cli.ok("set shop/dev n --unmark");
        cli.ok("gray widen shop/dev --gray-percent 5");
        QVERIFY_RUN(cli.run("get shop/dev"), 0, "n=released");
    }

    void aSecretThatOnlyAGrayChangeHasStaysOutOfPlans()
    {
        const Letoctl cli;
        cli.ok("set shop/dev --create a=1");
        cli.ok("set shop/dev n=first --secret --gray-label canary");
        cli.ok("set shop/dev n=needle --gray-label canary -o next.letoplan");
        cli.ok("set shop/dev n=needle -o all.letoplan");
        QCOMPARE(filesHolding(cli.path("."), "needle"), QStringList());
    }

    void aDryRunMakesNeitherKeyNorStore()
    {
        const Letoctl cli;
        QVERIFY_RUN(cli.run("set shop/dev --create pin=1 --secret --dry-run"), 2, "a dry run does not make one");
        QVERIFY(!QFile::exists(cli.store()));
        cli.ok("set shop/dev --create pin=1 --secret");
        QVERIFY_RUN(cli.run("set shop/dev other=2 --secret --dry-run"), 0, "nothing was written");
    }

    void aRestoredStoreKnowsWhatWasDeletedLast()
    {
        const Letoctl cli;
        cli.ok("set shop/dev --create v=1");
        cli.ok("create shop/old shop/prod");
        cli.ok("delete --env shop/old --yes");
        cli.ok("delete --env shop/dev --yes");
        cli.ok("set shop/dev --create v=2");
        cli.ok("delete --app shop --yes");
        cli.ok("backup saved.leto");
        cli.ok("restore saved.leto --replace");
        cli.ok("undelete --app shop");
        QCOMPARE(cli.items("shop/dev"), "v=2");
        QVERIFY_RUN(cli.run("get shop/old"), 2, "deleted");
        cli.ok("check");
    }

    void aValueOlderThanItsRuleCanBeMarkedAndUnmarked()
    {
        const Letoctl cli;
        cli.ok("set shop/dev --create pool=50");
        cli.ok("rule set shop pool --max 9");
        cli.ok("set shop/dev pool --secret");
        cli.ok("set shop/dev pool --unmark");
        QVERIFY_RUN(cli.run("get shop/dev"), 0, "pool=50");
    }
};

LETO_TEST(CrossingsTest)
#include "crossings_test.moc"
