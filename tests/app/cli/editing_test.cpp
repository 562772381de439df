#include "tests/app/cli/support/letoctl.h"

using namespace leto;
using namespace leto::test;

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void createsListsDeletesAndRestores()
    {
        const Letoctl leto;
        leto.ok("create Shop/dev shop/prod shop/prod/east/db");
        leto.ok("set shop/prod a=1");
        QVERIFY_RUN(leto.run("create SHOP/DEV"), 3, "exists already");
        QCOMPARE(leto.run("list shop/prod --json").json().array().size(), 2);

        QVERIFY_RUN(leto.run("delete shop/prod --yes"), 2, "--env shop/prod");
        QVERIFY_RUN(leto.run("delete shop --yes"), 2, "--app shop");
        QVERIFY_RUN(leto.run("delete --env shop --yes"), 2, "APP/ENV");
        QVERIFY_RUN(leto.run("delete --app * --yes"), 2, "the name of one app");
        QVERIFY_RUN(leto.run("delete --env shop/prod"), 2, "--yes");
        leto.ok("delete --env shop/prod --dry-run");
        QCOMPARE(leto.run("list --json").json().array().size(), 3);

        leto.ok("delete --cluster shop/prod/east --yes");
        QCOMPARE(leto.run("list --deleted --json").json()[0]["cluster"], "east");
        leto.ok("delete --app shop --yes");
        QVERIFY_RUN(leto.run("get shop/prod"), 2, "letoctl undelete shop/prod/application");
        leto.ok("undelete --app shop");
        QCOMPARE(leto.items("shop/prod"), "a=1");
        QCOMPARE(leto.run("list --json").json().array().size(), 2);
        QCOMPARE(leto.run("audit shop/prod/east/db --action delete --json").json().array().size(), 1);
    }

    void anUnknownAddressSaysHowToCreateIt()
    {
        const Letoctl leto;
        QVERIFY_RUN(leto.run("set shop/dev a=1"), 2, "letoctl create shop/dev");
        QVERIFY_RUN(leto.run("apply shop/dev -", "a=1"), 2, "--create");
        QVERIFY(!QFile::exists(leto.store()));
    }

    void emptyIsAValueAndAbsentIsNot()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a= b= c=x --create");
        QVERIFY_RUN(leto.run("set shop/dev a=5 c= d= --delete b"), 0, "+1 ~2 −1");
        QCOMPARE(leto.run("get shop/dev --format json").json().object(),
                 (QJsonObject{{"a", "5"}, {"c", ""}, {"d", ""}}));
        QCOMPARE(leto.ok("get shop/dev c"), "\n");
        QVERIFY_RUN(leto.run("get shop/dev b"), 2, "no key \"b\"");
    }

    void keysDifferByCase()
    {
        const Letoctl leto;
        leto.ok("apply shop/dev - --create", "mode=a\nMode=b\n");
        QCOMPARE(leto.items("shop/dev"), "mode=a Mode=b");
        leto.ok("set shop/dev --delete Mode");
        QCOMPARE(leto.items("shop/dev"), "mode=a");
    }

    void commentsAndTypesStayUnlessGiven()
    {
        const Letoctl leto;
        leto.ok("set shop/dev ttl=30 --create --type number --comment seconds");
        leto.ok("set shop/dev ttl=40");
        leto.ok("apply shop/dev - --format json", R"({"ttl": 50})");
        QVERIFY_RUN(leto.run("set shop/dev ttl=soon"), 2, "not a number");
        const QJsonDocument item = leto.run("get shop/dev ttl --json").json();
        QCOMPARE(item["comment"], "seconds");
        QCOMPARE(item["type"], "number");
        leto.ok("set shop/dev ttl --comment=");
        QCOMPARE(leto.ok("get shop/dev"), "ttl=50\n");
    }

    void nothingIsDeletedWithoutPrune()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 b=2 --create");
        leto.ok("apply shop/dev -", "b=3");
        QCOMPARE(leto.run("apply shop/dev - --json").json()["status"], "unchanged");
        QVERIFY_RUN(leto.run("apply shop/dev - --prune", "# only a comment\n"), 2, "--allow-empty");
        QCOMPARE(leto.items("shop/dev"), "a=1 b=3");
        QCOMPARE(leto.history("shop/dev").size(), 2);
        leto.ok("apply shop/dev - --prune --allow-empty");
        QCOMPARE(leto.items("shop/dev"), "");
    }

    void orderIsKeptAndCanBeReleased()
    {
        const Letoctl leto;
        leto.ok("set shop/dev route.z=/shop/cart/** --create");
        leto.ok("set shop/dev route.a=/shop/**");
        const QString json = leto.ok("get shop/dev --json");
        QVERIFY(json.indexOf("route.z") < json.indexOf("route.a"));
        const char *const swapped = "route.a=/shop/**\nroute.z=/shop/cart/**\n";
        QVERIFY_RUN(leto.run("apply shop/dev -", swapped), 0, "No changes");
        QVERIFY_RUN(leto.run("apply shop/dev - --prune", swapped), 0, "release 3");
        QCOMPARE(leto.ok("get shop/dev"), swapped);
    }

    void rollbackIsANewRelease()
    {
        const Letoctl leto;
        leto.ok("set shop/dev limit=50 --create -m First");
        leto.ok("set shop/dev limit=0");
        leto.ok("rollback shop/dev --to 1");
        leto.ok("set shop/dev note=x");
        QCOMPARE(leto.items("shop/dev"), "limit=50 note=x");
        QCOMPARE(leto.ok("get shop/dev limit --release 2"), "0\n");
        QVERIFY_RUN(leto.run("rollback shop/dev --to 9"), 2, "9");

        const QJsonArray history = leto.history("shop/dev");
        QCOMPARE(history.size(), 4);
        QCOMPARE(history[0]["release"], 4);
        QCOMPARE(history[1]["origin"], "rollback");
        QCOMPARE(history[3]["title"], "First");
        QVERIFY(QDateTime::fromString(history[3]["time"].toString(), Qt::ISODate).isValid());
        QCOMPARE(leto.history("shop/dev limit").size(), 3);
        QCOMPARE(leto.history("shop/dev -n 2").size(), 2);
        QVERIFY_RUN(leto.run("history shop/dev --release 2"), 0, "~ limit = 50 → 0");
    }

    void aDryRunShowsTheDiffAndWritesNothing()
    {
        const Letoctl leto;
        leto.ok("set shop/dev pool=4 old=1 path=D:\\new --create");
        const Run run = leto.runWith({"set", "shop/dev", "pool=8", "path=D:\new", "ttl= ", "-d", "old", "--dry-run"});
        for (const char *line : {"~ pool = 4 → 8", "+ ttl = \" \"", "− old = 1", "− D:\\new", "+ ew"})
            QVERIFY_RUN(run, 0, line);
        QVERIFY(!run.out.contains(u'\x1b'));
        QCOMPARE(leto.history("shop/dev").size(), 1);
    }
};

LETO_TEST(EditingTest)
#include "editing_test.moc"
