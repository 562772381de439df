#include "tests/app/cli/support/letoctl.h"

using namespace leto;
using namespace leto::test;

class SharingTest : public QObject {
    Q_OBJECT

private slots:
    void aReviewNamesTheAppsThatOverride()
    {
        const Letoctl leto;
        leto.ok("set platform/dev/Logging level=INFO --create");
        QVERIFY_RUN(leto.run("link shop/dev/logging"), 2, "No app has a public namespace");
        leto.ok("public add platform logging");
        QVERIFY_RUN(leto.run("link shop/dev/logging"), 0, "Created shop/dev/Logging");
        QVERIFY_RUN(leto.run("link shop/dev/logging"), 0, "No changes");
        QVERIFY_RUN(leto.run("link platform/prod/logging"), 2, "nothing to override");
        leto.ok("link billing/prod/logging");
        QVERIFY_RUN(leto.run("set platform/dev/logging level=WARN --dry-run"), 0, "reaches shop, and any other");
        QVERIFY_RUN(leto.run("public remove platform logging"), 3, "overrides it");
        QVERIFY_RUN(leto.run("public add shop logging"), 3, "of the app platform");
    }

    void aNameThatAnotherAppUsesCannotBeMadePublic()
    {
        const Letoctl leto;
        leto.ok("create platform/dev/db shop/prod/DB platform/dev");
        QVERIFY_RUN(leto.run("public add platform db"), 3, "Another app");
        QVERIFY_RUN(leto.run("public add platform application"), 2, "cannot be public");
        QVERIFY_RUN(leto.run("public add platform none"), 2, "has no namespace");
    }

    void onlyARestoredNamespaceIsPublicAgain()
    {
        const Letoctl leto;
        const auto publicNames = [&] { return leto.run("public list --json").json().array().size(); };
        leto.ok("create platform/dev/logging platform/dev");
        leto.ok("public add platform logging");
        leto.ok("delete platform/dev/logging --yes");
        QCOMPARE(publicNames(), 0);
        leto.ok("undelete platform/dev/logging");
        QCOMPARE(publicNames(), 1);
        leto.ok("delete platform/dev/logging --yes");
        leto.ok("create platform/dev/logging");
        QCOMPARE(publicNames(), 0);
    }

    void aClustersFirstReleaseSaysWhatItHides()
    {
        const Letoctl leto;
        leto.ok("set shop/dev host=a pool=4 ttl=9 --create");
        QVERIFY_RUN(leto.run("set shop/dev/east/application host=e --create --dry-run"), 0, "(2): pool, ttl");
        leto.ok("set shop/dev/east/application host=e --create --copy-default");
        QCOMPARE(leto.items("shop/dev/east/application"), "pool=4 ttl=9 host=e");
        QVERIFY_RUN(leto.run("set shop/dev/west/application host=w --create"), 0, "(2): pool, ttl");
        QCOMPARE(leto.run("set shop/dev/west/application host=x").err, "");
    }
};

LETO_TEST(SharingTest)
#include "sharing_test.moc"
