#include "tests/app/cli/support/letoctl.h"

using namespace leto;
using namespace leto::test;

class DocumentsTest : public QObject {
    Q_OBJECT

    static void create(const Letoctl &leto, const QString &address, std::string_view text)
    {
        leto.ok("apply --create " + address + " -", text);
    }

    /// Submits a plan whose only set has been made like one of an earlier version.
    static void submitEdited(const Letoctl &leto, const QString &planText,
                             const std::function<void(QJsonObject &)> &edit)
    {
        QJsonObject plan = QJsonDocument::fromJson(planText.toUtf8()).object();
        QJsonObject set = plan["namespaces"].toArray().first().toObject();
        edit(set);
        plan["namespaces"] = QJsonArray{set};
        leto.put("old.letoplan", QJsonDocument(plan).toJson().toStdString());
        leto.ok("submit old.letoplan --accept lost-keys,inherited-keys");
    }

private slots:
    void anEditLeavesTheOtherBytes()
    {
        const Letoctl leto;
        create(leto, "shop/dev/app.yml",
               "# Shop\ndb:\n  pool:   4 # tuned\n  old: x\nhosts: [a, b]\nmail:\n  port: 25\n");
        QVERIFY_RUN(leto.run("set shop/dev/app.yml db.pool=8 hosts[+0]=x -d db.old -d mail --dry-run"), 0,
                    "~ db.pool = 4 → 8");
        leto.ok("set shop/dev/app.yml db.pool=8 hosts[+0]=x -d db.old -d mail");
        const QString text = "# Shop\ndb:\n  pool:   8 # tuned\nhosts: [x, a, b]\n";
        QCOMPARE(leto.ok("get shop/dev/app.yml"), text);
        QCOMPARE(leto.ok("get shop/dev/app.yml content"), text + '\n');
        QCOMPARE(leto.ok("get shop/dev/app.yml db.pool"), "8\n");
        const QJsonDocument pool = leto.run("get shop/dev/app.yml db.pool --json").json();
        QCOMPARE(pool["type"], "number");
        QCOMPARE(pool["release"], 2);
        QCOMPARE(leto.ok("get shop/dev/app.yml hosts --keys"), "hosts[0]=x\nhosts[1]=a\nhosts[2]=b\n");
        QVERIFY_RUN(leto.run("get shop/dev/app.yml db"), 2, "--keys");
        QVERIFY_RUN(leto.run("get shop/dev/app.yml nope"), 2, "nope");
        QVERIFY_RUN(leto.run("set shop/dev/app.yml content=a db.pool=1"), 2, "whole text");
    }

    void aTypedValueReadsBackAsItWasTyped()
    {
        const Letoctl leto;
        leto.ok("set shop/dev/app.json port=81 name=no --create");
        leto.ok("set shop/dev/app.json zip=123 --type string");
        QCOMPARE(leto.run("get shop/dev/app.json").json().object(),
                 (QJsonObject{{"port", 81}, {"name", "no"}, {"zip", "123"}}));
    }

    void aTextWithoutKeysSaysSo()
    {
        const Letoctl leto;
        create(leto, "shop/dev/log.xml", "<log>\n<a/>\n<b/>\n</log>\n");
        QVERIFY_RUN(leto.run("set shop/dev/log.xml a=1"), 2, "no keys");
        QVERIFY_RUN(leto.run("get shop/dev/log.xml --keys"), 2, "no keys");
        QVERIFY_RUN(leto.run("apply shop/dev/log.xml - --dry-run", "<log>\n<a/>\n<c/>\n</log>\n"), 0,
                    "content@3\n      − <b/>\n      + <c/>\n");
    }

    void oneKeyIsPromoted()
    {
        const Letoctl leto;
        create(leto, "shop/dev/app.yml", "db:\n  host: d\n  pool: 8 # tuned\n");
        create(leto, "shop/prod/app.yml", "db:\n  host: p\n  pool: 4\n");
        QCOMPARE(leto.run("diff shop/dev/app.yml --json").json()["counts"]["different"], 2);
        leto.ok("promote shop/dev/app.yml shop/prod/app.yml --key db.pool");
        QCOMPARE(leto.ok("get shop/prod/app.yml"), "db:\n  host: p\n  pool: 8 # tuned\n");
        leto.ok("mark shop/dev/app.yml db.host");
        QCOMPARE(leto.run("diff shop").status, 0);
        QVERIFY_RUN(leto.run("promote shop/dev/app.yml shop/qa/app.yml"), 0, "db.host");
        QCOMPARE(leto.ok("get shop/qa/app.yml"), "db:\n  pool: 8 # tuned\n");
        leto.ok("set shop/dev/app.yml db.ssl=true");
        leto.ok("set shop/dev/app.yml db.pool=9");
        leto.ok("promote shop/dev/app.yml shop/prod/app.yml --release 2");
        QCOMPARE(leto.ok("get shop/prod/app.yml"), "db:\n  host: p\n  pool: 8 # tuned\n  ssl: true\n");
    }

    void rulesSearchAndReplaceSeeKeys()
    {
        const Letoctl leto;
        create(leto, "shop/dev/app.yml", "db:\n  pool: 4\n  host: old.example # main\n");
        leto.ok("rule set shop db.pool --max 30");
        const Run refused = leto.run("apply shop/dev/app.yml -", "db:\n  pool: 2000\n");
        QVERIFY_RUN(refused, 2, "db.pool");
        QVERIFY_RUN(refused, 2, "ine 2");
        QVERIFY_RUN(leto.run("search old.example"), 0, "shop/dev/app.yml:3");
        QCOMPARE(leto.run("search old.example --json").json()["items"][0]["key"], "db.host");
        leto.ok("replace old.example new.example");
        QCOMPARE(leto.ok("get shop/dev/app.yml"), "db:\n  pool: 4\n  host: new.example # main\n");
        QVERIFY_RUN(leto.run("replace db.host db.pool --in keys"), 2, "db.pool");
    }

    void anOverrideIsLaidOverByKey()
    {
        const Letoctl leto;
        create(leto, "platform/dev/log.yml", "level: info\nformat: json\n");
        leto.ok("public add platform log.yml");
        leto.ok("link shop/dev/log.yml");
        const Run run = leto.run("apply shop/dev/log.yml -", "level: debug\n");
        QVERIFY2(run.status == 0 && !run.err.contains("lost-keys"), run.describe());
        QVERIFY_RUN(leto.run("link shop/dev/log.yml --by-key"), 0, "No changes");
    }

    void anOverrideOfTheWholeTextIsConverted()
    {
        const Letoctl leto;
        create(leto, "platform/dev/log.yml", "level: info\nformat: json\n");
        leto.ok("public add platform log.yml");
        submitEdited(leto, leto.ok("apply shop/dev/log.yml - --create -o -", "level: debug\n"),
                     [](QJsonObject &set) { set.remove("form"); });
        QVERIFY_RUN(leto.run("link shop/dev/log.yml --by-key --dry-run"), 0, "+ format = json");
        const Run converted = leto.run("link shop/dev/log.yml --by-key");
        QVERIFY_RUN(converted, 0, "+ format = json");
        QVERIFY2(!converted.out.contains("No changes"), converted.describe());
        QVERIFY_RUN(leto.run("link shop/dev/log.yml --by-key"), 0, "No changes");
        QCOMPARE(leto.ok("get shop/dev/log.yml"), "level: debug\n");
    }

    void aGrayChangeOfTheWholeTextIsConverted()
    {
        const Letoctl leto;
        create(leto, "shop/dev/app.yml", "a: 1\nb: 1\n");
        submitEdited(leto, leto.ok("set shop/dev/app.yml a=2 --gray-label canary -o -"), [](QJsonObject &set) {
            set["entries"] = QJsonArray{QJsonObject{{"action", "update"},
                                                    {"key", "content"},
                                                    {"base", QJsonObject{{"value", "a: 1\nb: 1\n"}}},
                                                    {"wanted", QJsonObject{{"value", "a: 2\nb: 1\n"}}}}};
        });
        leto.ok("set shop/dev/app.yml b=5");
        QVERIFY_RUN(leto.run("gray convert shop/dev/app.yml"), 0, "~ b = 1 → 5");
        QVERIFY_RUN(leto.run("gray show shop/dev/app.yml"), 0, "+0 ~1 −0");
        QVERIFY_RUN(leto.run("gray convert shop/dev/app.yml"), 2, "by key already");
        leto.ok("gray release shop/dev/app.yml");
        QCOMPARE(leto.ok("get shop/dev/app.yml"), "a: 2\nb: 5\n");
    }

    void editsOfOtherKeysMerge()
    {
        const Letoctl leto;
        create(leto, "shop/dev/app.yml", "a: 1\nb: 1\nc: 1\n");
        leto.ok("plan shop/dev/app.yml - -o mine.letoplan", "a: 2\nb: 1\nc: 1\n");
        leto.ok("plan shop/dev/app.yml - -o other.letoplan", "a: 1\nb: 1\nc: 5\n");
        leto.ok("set shop/dev/app.yml a=3 b=3");
        QVERIFY_RUN(leto.run("submit mine.letoplan"), 3, "theirs: 3");
        leto.ok("submit other.letoplan");
        leto.ok("set shop/dev/app.yml a=2");
        QCOMPARE(leto.ok("get shop/dev/app.yml"), "a: 2\nb: 3\nc: 5\n");
    }

    void aPlanHoldsOnlyWhatChanges()
    {
        const Letoctl leto;
        create(leto, "shop/dev/app.yml", "password: hunter2\npool: 4\n");
        leto.ok("set shop/dev/app.yml pool=5");
        for (const QString command : {"set shop/dev/app.yml pool=8", "apply shop/dev/app.yml -",
                                      "drift shop/dev/app.yml - --repair", "rollback shop/dev/app.yml --to 1"}) {
            leto.ok(command + " -o p.letoplan", "password: hunter2\npool:  8\n");
            const QString plan = toQString(fileContents(leto.path("p.letoplan")));
            QVERIFY2(plan.contains("pool") && !plan.contains("hunter2"), qPrintable(plan));
        }
    }

    void aLargeMoveMergesWithAnotherRelease()
    {
        const Letoctl leto;
        const auto lines = [](int from, int to) {
            std::string text;
            for (int i = from; i < to; ++i)
                text += "key" + std::to_string(i) + ": " + std::to_string(i) + '\n';
            return text;
        };
        create(leto, "shop/dev/app.yml", lines(0, 27'000));
        leto.ok("plan shop/dev/app.yml - -o move.letoplan", lines(5400, 27'000) + lines(0, 5400));
        leto.ok("set shop/dev/app.yml key20000=x");
        leto.ok("submit move.letoplan");
        QVERIFY(toUtf8(leto.ok("get shop/dev/app.yml"))
                == lines(5400, 20'000) + "key20000: x\n" + lines(20'001, 27'000) + lines(0, 5400));
    }

    void whatFollowsAnAliasIsShown()
    {
        const Letoctl leto;
        create(leto, "shop/dev/app.yml", "main: &host db1\ncopy: *host\n");
        QVERIFY_RUN(leto.run("set shop/dev/app.yml main=db2 --dry-run"), 0, "copy = db1 → db2");
        leto.ok("set shop/dev/app.yml main=db2 -o p.letoplan");
        QVERIFY_RUN(leto.run("show p.letoplan"), 0, "copy = db1 → db2");
        leto.ok("submit p.letoplan");
        QCOMPARE(leto.ok("get shop/dev/app.yml"), "main: &host db2\ncopy: *host\n");
    }

    void aSecretKeyIsNeverPrintedOrPlanned()
    {
        const Letoctl leto;
        const std::string text = "db:\n  password: hunter2 # rotate\n  pool: 4\n";
        const QString hidden = "db:\n  password: <leto:secret> # rotate\n  pool: 4\n";
        create(leto, "shop/dev/app.yml", text);
        leto.ok("set shop/dev/app.yml db.password --secret");
        for (const QString rest : {"", "content", "db.password", "--keys -f env", "--json"})
            QVERIFY_RUN(leto.run("get shop/dev/app.yml " + rest), 2, "--reveal");
        QCOMPARE(leto.ok("get shop/dev/app.yml --placeholders"), hidden);
        QCOMPARE(leto.run("get shop/dev/app.yml --placeholders --json").json().object().keys(), QStringList{"content"});
        QCOMPARE(toUtf8(leto.ok("get shop/dev/app.yml --reveal")), text);
        QCOMPARE(leto.ok("get shop/dev/app.yml db.password --reveal"), "hunter2\n");
        leto.ok("export shop files");
        QCOMPARE(toQString(fileContents(leto.path("files/dev/app.yml"))), hidden);
        QVERIFY_RUN(leto.run("apply shop files"), 0, "No changes");
        QCOMPARE(leto.run("diff shop/dev/app.yml files/dev/app.yml").status, 0);
        QVERIFY_RUN(leto.run("drift shop/dev/app.yml -", text), 0, "No drift.");

        leto.put("new.yml", "db:\n  password:   hunter3\n  pool: 5\n");
        for (const QString command :
             {"diff shop/dev/app.yml new.yml", "drift shop/dev/app.yml new.yml", "drift shop/qa files/dev",
              "drift shop/dev/app.yml new.yml --repair -o -", "apply shop/dev/app.yml new.yml --dry-run",
              "apply shop/dev/app.yml new.yml -o -", "apply shop/qa/app.yml new.yml --create -o -",
              "drift shop/qa/app.yml new.yml --repair --create -o -", "set shop/dev/app.yml db.password=hunter3 -o -",
              "history shop/dev/app.yml -p", "promote shop/dev/app.yml shop/qa/app.yml -o -"}) {
            for (const QString json : {"", " --json"}) {
                const Run run = leto.run(command + json);
                QVERIFY2(run.status < 2 && !(run.out + run.err).contains("hunter"), command.toUtf8() + run.describe());
            }
        }
        leto.ok("apply shop/dev/app.yml new.yml");
        QCOMPARE(toUtf8(leto.ok("get shop/dev/app.yml --reveal")), fileContents(leto.path("new.yml")));
        leto.ok("rollback shop/dev/app.yml --to 2");
        QCOMPARE(toUtf8(leto.ok("get shop/dev/app.yml --reveal")), text);
    }

    void aSecretIsPromotedOnlyByName()
    {
        const Letoctl leto;
        create(leto, "shop/dev/app.yml", "pin: 1\npool: 8\n");
        leto.ok("set shop/dev/app.yml pin=1234 --secret");
        QVERIFY_RUN(leto.run("promote shop/dev/app.yml shop/qa/app.yml"), 0, "--with-secret");
        QCOMPARE(leto.ok("get shop/qa/app.yml"), "pool: 8\n");
        for (const QString target : {"shop/qa/app.yml", "shop/prod/app.yml"}) {
            leto.ok("promote shop/dev/app.yml --with-secret pin " + target);
            QCOMPARE(leto.ok("get --reveal " + target), "pin: 1234\npool: 8\n");
        }
        QCOMPARE(leto.run("diff shop --strict").status, 0);
        leto.ok("set shop/qa/app.yml pin --unmark");
        QCOMPARE(leto.ok("get shop/qa/app.yml"), "pin: 1234\npool: 8\n");
    }

    void driftIsByKeyAndItsRepairExact()
    {
        const Letoctl leto;
        create(leto, "shop/dev/app.yml", "a: 1\nb: 2\nextra: 1\n");
        const std::string wanted = "# Wanted\n\nb:   2\na: 5\nnew: [x]\n";
        leto.put("app.yml", wanted);
        const Run found = leto.run("drift shop/dev/app.yml app.yml");
        QVERIFY_RUN(found, 1, "~ a = 1 → 5");
        QVERIFY_RUN(found, 1, "− extra = 1  (extra");
        leto.ok("drift shop/dev/app.yml app.yml --repair");
        leto.ok("drift shop/qa/app.yml app.yml --repair --create");
        for (const QString address : {"shop/dev/app.yml", "shop/qa/app.yml"}) {
            QCOMPARE(toUtf8(leto.ok("get " + address)), wanted);
            QVERIFY_RUN(leto.run("drift " + address + " app.yml"), 0, "No drift.");
        }
    }

    void oneKeyHasAHistoryAndGoesBack()
    {
        const Letoctl leto;
        create(leto, "shop/dev/app.yml", "a: 1\nb: 1\n");
        leto.ok("set shop/dev/app.yml a=2");
        leto.ok("set shop/dev/app.yml b=2");
        QCOMPARE(leto.history("shop/dev/app.yml a").size(), 2);
        QVERIFY_RUN(leto.run("history shop/dev/app.yml -r 2"), 0, "~ a = 1 → 2");
        leto.ok("rollback shop/dev/app.yml --to 1 --key a");
        QCOMPARE(leto.ok("get shop/dev/app.yml"), "a: 1\nb: 2\n");
        QVERIFY_RUN(leto.run("rollback shop/dev/app.yml --to 1 --key typo"), 2, "typo");

        leto.ok("set shop/dev a=1 b=1 --create");
        leto.ok("set shop/dev a=2 b=2");
        leto.ok("rollback shop/dev --to 1 --key b");
        QCOMPARE(leto.items("shop/dev"), "a=2 b=1");
    }

    void aSectionIsPickedByItsProfile()
    {
        const Letoctl leto;
        const QString profile = "---\nspring.config.activate.on-profile: eu\n";
        for (const QString address : {"shop/dev/app.yml", "shop/prod/app.yml"})
            create(leto, address, toUtf8("url: any\n" + profile + "url: eu\n"));
        leto.ok("set shop/dev/app.yml url=eu2 --section eu");
        QCOMPARE(leto.ok("get shop/dev/app.yml url"), "any\n");
        QCOMPARE(leto.ok("get shop/dev/app.yml url --section eu"), "eu2\n");
        QVERIFY_RUN(leto.run("get shop/dev/app.yml --keys --section eu"), 0, "\nurl=eu2\n");
        QVERIFY_RUN(leto.run("get shop/dev/app.yml url --section us"), 2, "us");
        QCOMPARE(leto.history("shop/dev/app.yml url --section eu").size(), 2);
        QCOMPARE(leto.run("diff shop/dev/app.yml --section eu").status, 1);
        QCOMPARE(leto.run("diff shop/dev/app.yml --section 1").status, 0);
        leto.ok("mark shop/dev/app.yml url --section eu");
        QCOMPARE(leto.run("diff shop/dev/app.yml").status, 0);
        leto.ok("promote shop/dev/app.yml shop/prod/app.yml --key url --section eu");
        QCOMPARE(leto.ok("get shop/prod/app.yml"), "url: any\n" + profile + "url: eu2\n");
        leto.ok("rule set shop url --section eu --pattern eu.*");
        leto.ok("set shop/dev/app.yml url=other");
        QVERIFY_RUN(leto.run("set shop/dev/app.yml url=other --section eu"), 2, "url");
    }

    void aGrayChangeHoldsKeys()
    {
        const Letoctl leto;
        create(leto, "shop/dev/app.yml", "a: 1\nb: 1\nc: 1\nl: [x, y]\n");
        leto.ok("set shop/dev/app.yml a=2 b=2 l[0]=p --gray-label canary");
        leto.ok("set shop/dev/app.yml b=1 l[1]=q --gray-label canary");
        leto.ok("set shop/dev/app.yml a=3 c=3");
        QCOMPARE(leto.run("gray release shop/dev/app.yml").status, 3);
        leto.ok("gray release shop/dev/app.yml --keep-gray");
        QCOMPARE(leto.ok("get shop/dev/app.yml"), "a: 2\nb: 1\nc: 3\nl: [p, q]\n");

        leto.ok("set shop/dev/app.yml a=9 l[+0]=o --gray-label canary");
        leto.ok("apply shop/dev/app.yml - --gray-label canary", "a: 2\nb: 7\nc: 3\nl: [p, q]\n");
        leto.ok("gray release shop/dev/app.yml");
        QCOMPARE(leto.ok("get shop/dev/app.yml"), "a: 2\nb: 7\nc: 3\nl: [p, q]\n");
    }
};

LETO_TEST(DocumentsTest)
#include "documents_test.moc"
