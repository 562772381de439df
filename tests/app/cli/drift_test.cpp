#include "tests/app/cli/support/letoctl.h"

using namespace leto;
using namespace leto::test;

class DriftTest : public QObject {
    Q_OBJECT

    /// Reads a watcher's output until it holds the text, and forgets what has been read.
    static bool says(QProcess &watcher, const char *text)
    {
        QByteArray output;
        return QTest::qWaitFor(
            [&] { return (output += watcher.readAllStandardOutput() + watcher.readAllStandardError()).contains(text); },
            60'000);
    }

private slots:
    void reportsEachKindAndWhoDidIt()
    {
        const Letoctl leto;
        leto.put("want.properties", "a=1\nb=2\nc=3\n");
        leto.ok("apply shop/prod want.properties --create");
        QVERIFY_RUN(leto.run("drift shop/prod want.properties"), 0, "No drift");
        leto.ok("set shop/prod --delete b");
        leto.ok("set shop/prod a=9");
        leto.ok("set shop/prod x=1");
        QVERIFY_RUN(leto.run("drift shop/prod want.properties"), 1, "Changed: 1, missing: 1, extra: 1");
        QStringList found;
        for (const QJsonValue key :
             leto.run("drift shop/prod want.properties --json").json()["drift"][0]["keys"].toArray()) {
            found << key["key"].toString() << key["kind"].toString() << QString::number(key["release"].toInt());
            QCOMPARE(key["author"], leto.history("shop/prod").at(0)["author"]);
        }
        QCOMPARE(found.join(u' '), "a changed 3 b missing 2 x extra 4");

        leto.ok("drift shop/prod want.properties --repair");
        QCOMPARE(leto.items("shop/prod"), "a=1 b=2 c=3 x=1");
        QVERIFY_RUN(leto.run("drift shop/prod want.properties --repair --prune --min-interval 1h"), 1, "next is due");
        QCOMPARE(leto.run("drift shop/prod want.properties --repair --prune --json").json()["status"], "submitted");
        leto.ok("drift shop/prod want.properties --repair --prune");
        QCOMPARE(leto.items("shop/prod"), "a=1 b=2 c=3");
        QCOMPARE(leto.history("shop/prod").size(), 6);
    }

    void aMissingOrEmptySourceDeletesNothing()
    {
        const Letoctl leto;
        leto.ok("set shop/prod a=1 --create");
        leto.ok("apply shop/prod/a.txt - --create", "text");
        leto.put("empty.properties", "");
        leto.put("folder/README.md", "");
        QVERIFY_RUN(leto.run("drift shop/prod gone.properties --repair --prune"), 2, "gone.properties");
        QVERIFY_RUN(leto.run("drift shop/prod empty.properties --repair --prune"), 2, "--allow-empty");
        QVERIFY_RUN(leto.run("drift shop/prod/a.txt - --repair"), 2, "--allow-empty");
        QVERIFY_RUN(leto.run("drift shop folder --repair --prune"), 2, "folder");
        QCOMPARE(leto.items("shop/prod"), "a=1");
        QCOMPARE(leto.ok("get shop/prod/a.txt"), "text");
    }

    void aFolderIsRepairedAsOneChange()
    {
        const Letoctl leto;
        leto.ok("set shop/prod a=1 --create");
        leto.ok("set shop/prod/unlisted a=1 --create");
        leto.put("want/application.properties", "a=2\n");
        leto.put("want/db.properties", "pool=4\n");
        QVERIFY_RUN(leto.run("drift shop/prod want"), 1, "does not exist");
        QVERIFY_RUN(leto.run("drift shop/prod want --repair --prune --create"), 0, "unlisted has no file");
        QCOMPARE(leto.history("shop/prod").at(0)["id"], leto.history("shop/prod/db").at(0)["id"]);
        QCOMPARE(leto.items("shop/prod/unlisted"), "a=1");
    }

    void watchRepairsOncePerIntervalAcrossRestarts()
    {
        LETO_REQUIRE_POSIX("signals");
        const Letoctl leto;
        leto.put("want.properties", "a=1\n");
        leto.ok("set shop/prod a=2 --create");
        const QString watch = "drift shop/prod want.properties --watch --repair --interval 20ms";
        auto watcher = leto.start(watch);
        QVERIFY(says(*watcher, "as release 2"));
        leto.ok("set shop/prod a=3");
        QVERIFY(says(*watcher, "next is due"));
        watcher->terminate();
        QCOMPARE(finish(*watcher).status, 0);

        watcher = leto.start(watch);
        QVERIFY(says(*watcher, "next is due"));
        watcher->terminate();
        QCOMPARE(finish(*watcher).status, 0);
        QCOMPARE(leto.items("shop/prod"), "a=3");
    }

    void aGrayChangeIsMentionedAlsoByARepairThatItHides()
    {
        const Letoctl leto;
        leto.put("want.properties", "f=on\n");
        leto.ok("apply shop/prod want.properties --create");
        leto.ok("set shop/prod f=broken --gray-ip 10.0.0.1");
        QVERIFY_RUN(leto.run("drift shop/prod want.properties"), 0,
                    "gray change, which is not checked. Its clients (10.0.0.1)");
        QCOMPARE(leto.run("drift shop/prod want.properties --json").json()["gray"][0]["keys"][0], "f");
        leto.put("want.properties", "f=off\n");
        QVERIFY_RUN(leto.run("drift shop/prod want.properties --repair --json"), 0, "hidden-by-gray");
    }

    void aRepairThatNeedsConsentWaitsForIt()
    {
        LETO_REQUIRE_POSIX("signals");
        const Letoctl leto;
        leto.ok("set shop/prod Timeout=1 --create");
        leto.put("want.properties", "timeout=2\n");
        const QString repair = "drift shop/prod want.properties --repair";
        QVERIFY_RUN(leto.run(repair + " --yes"), 2, "case-twin");

        auto watcher = leto.start(repair + " --watch --interval 20ms");
        QVERIFY(says(*watcher, "--accept case-twin"));
        // It goes on checking, and says nothing more.
        QTest::qWait(1500);
        QCOMPARE(watcher->state(), QProcess::Running);
        QCOMPARE(watcher->readAllStandardOutput() + watcher->readAllStandardError(), "");
        watcher->terminate();
        QCOMPARE(finish(*watcher).status, 0);
        QCOMPARE(leto.items("shop/prod"), "Timeout=1");

        watcher = leto.start(repair + " --watch --interval 20ms --accept case-twin");
        QVERIFY(says(*watcher, "as release 2"));
        watcher->terminate();
        QCOMPARE(finish(*watcher).status, 0);
    }

    void watchNeverMassDeletes()
    {
        LETO_REQUIRE_POSIX("signals");
        const Letoctl leto;
        const auto replaceWith = [&](std::string_view contents) {
            leto.put("next", contents);
            return leto.shell("mv next want.properties").status == 0;
        };
        QVERIFY(replaceWith("a=1\nb=2\nc=3\nd=4\n"));
        leto.ok("apply shop/prod want.properties --create");
        const auto watcher =
            leto.start("drift shop/prod want.properties --watch --repair --prune --interval 20ms --min-interval 0");
        QVERIFY(says(*watcher, "No drift"));
        QVERIFY(QFile::remove(leto.path("want.properties")));
        QVERIFY(says(*watcher, "want.properties"));
        QVERIFY(replaceWith(""));
        QVERIFY(says(*watcher, "holds nothing"));
        QVERIFY(replaceWith("a=\\u12"));
        QVERIFY(says(*watcher, "ine 1"));
        QVERIFY(replaceWith("a=1\n"));
        QVERIFY(says(*watcher, "delete much"));
        QCOMPARE(leto.history("shop/prod").size(), 1);

        QVERIFY(replaceWith("a=1\nb=2\nc=3\n"));
        QVERIFY(says(*watcher, "as release 2"));
        watcher->terminate();
        QCOMPARE(finish(*watcher).status, 0);
        QCOMPARE(leto.items("shop/prod"), "a=1 b=2 c=3");
    }
};

LETO_TEST(DriftTest)
#include "drift_test.moc"
