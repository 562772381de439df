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
        QVERIFY_RUN(leto.run("set shop/dev/east/application host=e --create --dry-run"), 0, "\"pool\", \"ttl\"");
        leto.ok("set shop/dev/east/application host=e --create --copy-default");
        QCOMPARE(leto.items("shop/dev/east/application"), "host=e pool=4 ttl=9");
    }

    void inheritingAnotherAppsKeysTakesALinkOrConsent()
    {
        const Letoctl leto;
        leto.ok("set platform/prod/db host=theirs --create");
        leto.ok("public add platform db");
        for (const char *command : {"set shop/prod/db --create pool=4", "create shop/prod/db"}) {
            const Run refused = leto.run(command);
            QVERIFY_RUN(refused, 2, "--accept inherited-keys");
            QVERIFY(refused.err.contains("letoctl link shop/prod/db") && refused.err.contains("\"host\""));
        }
        QVERIFY_RUN(leto.run("link shop/prod/db"), 0, "inherited-keys: ");
        leto.ok("set shop/prod/db pool=4");
        leto.ok("set blog/prod/db --create pool=4 --accept inherited-keys");
    }

    void publicAndPrivateAreChangesLikeAnyOther()
    {
        const Letoctl leto;
        const auto publicNames = [&] { return leto.run("public list --json").json().array().size(); };
        leto.ok("set platform/prod/db auth=x --secret --create");
        QVERIFY_RUN(leto.run("public add platform db --dry-run"), 0, "exposed-secrets: ");
        QVERIFY_RUN(leto.run("public add platform db --yes"), 2, "--accept exposed-secrets");
        leto.ok("approval require platform/prod");
        QVERIFY_RUN(leto.run("public add platform db --accept exposed-secrets"), 4, "requires approval");
        leto.ok("public add platform db --accept exposed-secrets --propose");
        QVERIFY_RUN(leto.run("proposal list"), 0, "make-public");
        QCOMPARE(publicNames(), 0);
        QVERIFY_RUN(leto.run("proposal release 1 --emergency now"), 0, "Every app can read platform/prod/db");
        QCOMPARE(publicNames(), 1);

        QVERIFY_RUN(leto.run("public remove platform db --accept lost-keys"), 4, "requires approval");
        leto.ok("approval lift platform/prod");
        leto.ok("public remove platform db -o private.letoplan");
        const Run refused = leto.run("submit private.letoplan");
        QVERIFY_RUN(refused, 2, "--accept lost-keys");
        QVERIFY(!refused.err.contains("--copy-default"));
        QVERIFY_RUN(leto.run("submit private.letoplan --accept lost-keys"), 0, "is private");
        QCOMPARE(publicNames(), 0);
    }
};

LETO_TEST(SharingTest)
#include "sharing_test.moc"
