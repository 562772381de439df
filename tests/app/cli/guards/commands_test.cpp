#include "core/model/time_text.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/support/receiver/receiver.h"

#include <QDir>

#include <ctime>

using namespace leto;
using namespace leto::test;

class GuardCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void rulesAreSetCheckedAndRemoved()
    {
        const Letoctl cli;
        cli.ok("set shop/dev --create pool=50 level=info");
        QVERIFY_RUN(cli.run("rule set shop pool --min -1 --max 9 --dry-run"), 0, "1 released key breaks it");
        QVERIFY_RUN(cli.run("rule check shop"), 0, "No key breaks a rule");
        QVERIFY_RUN(cli.run("rule set shop pool --min -1 --max 9"), 0, "shop/dev/application: Key \"pool\"");
        cli.ok("rule set shop level --choice info --choice warn --namespace application");
        QVERIFY_RUN(cli.run("rule check shop"), 1, "from -1 to 9");
        QVERIFY_RUN(cli.run("set shop/dev level=loud"), 2, "must be one of \"info\", \"warn\"");
        cli.ok("rule set shop pool --max 99");
        QCOMPARE(cli.run("rule list --json").json().array().size(), 2);
        QVERIFY_RUN(cli.run("rule remove shop level"), 2, "has no rule for");
        cli.ok("rule remove shop level --namespace application");
        cli.ok("set shop/dev level=loud pool=99");
        QVERIFY_RUN(cli.run("rule set shp pool --required"), 2, "There is no app");
    }

    void aReviewPointsOutMistakes()
    {
        const Letoctl cli;
        cli.ok("set shop/dev --create host=h url=${host}");
        const Run run = cli.run("set shop/dev URL=x --delete host --dry-run");
        QVERIFY_RUN(run, 0, "only by letter case");
        QVERIFY_RUN(run, 0, "\"host\" (in \"url\")");
        cli.ok("set shop/dev --delete host --propose");
        QVERIFY_RUN(cli.run("proposal show 1"), 0, "dangling-reference: ");
        cli.ok("set shop/dev k=1 K=2 --delete host -o slip.letoplan");
        const Run offline = cli.run("show slip.letoplan");
        QVERIFY_RUN(offline, 0, "only by letter case");
        QVERIFY_RUN(cli.run("show slip.letoplan --check"), 0, "dangling-reference: ");
    }

    void searchAndReplaceGoEverywhere()
    {
        const Letoctl cli;
        cli.ok("set shop/dev --create host=db-old note=DB-OLD");
        cli.ok("set blog/prod --create db-old.port=1 taken=1");
        QCOMPARE(cli.run("search db-old --json").json()["total"], 3);
        QVERIFY_RUN(cli.run("search db-old --limit 1"), 0, "Listed 1 of 3");
        QVERIFY_RUN(cli.run("search db-old shp"), 2, "no namespace in shp");
        QVERIFY_RUN(cli.run("replace db-old.port taken"), 2, "another key has that name");
        cli.ok("replace db-old db-new");
        QCOMPARE(cli.items("shop/dev"), "host=db-new note=DB-OLD");
        QCOMPARE(cli.items("blog/prod"), "db-new.port=1 taken=1");
        cli.ok("replace -E -i db-(...) \\1 shop --in values");
        QCOMPARE(cli.items("shop/dev"), "host=new note=OLD");
        QVERIFY_RUN(cli.run("replace absent x"), 0, "nothing to replace");
    }

    void readingMakesNoStore()
    {
        const Letoctl cli;
        for (const char *command : {"search a", "rule list", "webhook list", "proposal list", "run-due", "replace a b"})
            QCOMPARE(cli.run(command).status, 0);
        QVERIFY(QDir(cli.path("")).isEmpty());
    }

    void aScheduleIsShown()
    {
        const Letoctl cli;
        cli.ok("set shop/dev --create a=1");
        cli.ok("set shop/dev a=2 --propose --gray-percent 10");
        QVERIFY_RUN(cli.run("proposal schedule 1 2001-01-01T00:00Z"), 2, "not in the future");
        QVERIFY_RUN(cli.run("proposal schedule 1 +2d"), 0, "letoctl run-due");
        QVERIFY_RUN(cli.run("proposal list"), 0, "scheduled for");
        QVERIFY_RUN(cli.run("proposal list"), 0, "(gray)");
        QVERIFY_RUN(cli.run("proposal show 1"), 0, "with the rights of");
        QVERIFY(cli.run("run-due --json").json()["released"].toArray().isEmpty());
        QVERIFY(!cli.ok("proposal unschedule 1").contains("scheduled"));
    }

    void onlyRunDueDelivers()
    {
        const Letoctl cli;
        Receiver receiver;
        QVERIFY(cli.ok("webhook add --on release " + toQString(receiver.url())).startsWith("whsec_"));
        cli.ok("set shop/dev --create a=1");
        cli.ok("webhook test 1");
        QVERIFY(!cli.ok("webhook list --json").contains("whsec_"));
        QVERIFY(cli.ok("webhook log 1").contains("pending") && receiver.posts().empty());
        QVERIFY_RUN(cli.run("run-due"), 0, "2 delivered, 0 failed");
        QVERIFY_RUN(cli.run("webhook log 1"), 0, "HTTP 204");
        cli.ok("webhook remove 1");
        QVERIFY_RUN(cli.run("webhook test 1"), 2, "no webhook 1");
    }

    void aTimeIsReadExactlyOrRefused()
    {
        LETO_REQUIRE_POSIX("POSIX's time zones");
        qputenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3");
        tzset();
        const auto read = [](const std::string &text) { return parseFutureTime(text, Time()); };
        QCOMPARE(toIsoString(must(read("2030-07-01 08:00"))), "2030-07-01T06:00:00Z");
        QCOMPARE(toIsoString(must(read("2030-07-01T08:00:30+08:00"))), "2030-07-01T00:00:30Z");
        QCOMPARE(toIsoString(must(read("+90m"))), "1970-01-01T01:30:00Z");
        for (const char *unclear : {"2030-03-31 02:30", "2030-10-27 02:30"})
            QVERIFY_FAILS(read(unclear), ErrorKind::Invalid, "twice or never");
        for (const char *bad : {"2030-02-30 08:00", "2030-07-01", "tomorrow"})
            QVERIFY_FAILS(read(bad), ErrorKind::Invalid, "is not a time");
        qunsetenv("TZ");
        tzset();
    }
};

LETO_TEST(GuardCommandsTest)
#include "commands_test.moc"
