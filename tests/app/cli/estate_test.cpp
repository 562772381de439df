#include "tests/app/cli/support/letoctl.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

namespace leto::test {

class EstateCommandsTest : public QObject {
    Q_OBJECT

    static void addApps(const Letoctl &leto)
    {
        for (const QString app : {"shop", "bank", "blog"}) {
            leto.ok("set " + app + "/staging pool=9 host=test --create");
            leto.ok("set " + app + "/prod pool=4 host=live --create");
        }
    }

    static QString lastChange(const Letoctl &leto, const char *member = "change")
    {
        return leto.run("log --json").json()[0][member].toString();
    }

private slots:
    void aPatternMakesOneChangeThatOneRevertUndoes()
    {
        const Letoctl leto;
        addApps(leto);
        const QString before = lastChange(leto, "time");
        leto.ok("set */prod level=warn --delete host");
        QCOMPARE(leto.run("log */prod --since 1h --key level --json").json()[0]["namespaces"].toArray().size(), 3);
        const QString change = lastChange(leto).left(8);
        QVERIFY_RUN(leto.run("history bank/prod"), 0, change);
        leto.ok("set bank/prod pool=16 extra=1");

        QVERIFY_RUN(leto.run("diff */prod/application --key extra"), 1,
                    "(missing)  blog/prod/application, shop/prod/application");
        QCOMPARE(leto.run("get */prod pool --json").json()[0]["result"]["value"].toString(), "16");
        QVERIFY_RUN(leto.run("get */prod extra"), 1, "blog/prod/application has no key");
        QCOMPARE(leto.ok("get bank/prod host --at " + before), "live\n");
        QVERIFY_RUN(leto.run("diff bank --at " + before), 1, "1 of 2 namespaces differ");
        QVERIFY_RUN(leto.run("diff bank/prod@" + before + " shop/prod@1"), 0, "");

        leto.ok("revert " + change);
        QCOMPARE(leto.ok("get bank/prod"), "pool=16\nextra=1\nhost=live\n");
        leto.ok("rollback */prod --at " + before);
        QCOMPARE(leto.ok("get bank/prod"), "pool=4\nhost=live\n");
        QVERIFY_RUN(leto.run("set */live a=1"), 2, "No namespace matches");
        QVERIFY_RUN(leto.run("get shop/prod --at yesterday"), 2, "is not a time");
        QVERIFY_RUN(leto.run("get shop/prod --at 2020-01-01"), 2, "There was no namespace");
    }

    void aSecretIsSetAndRevertedEverywhereAndNeverShown()
    {
        const Letoctl leto;
        addApps(leto);
        leto.ok("set */prod pw --secret --stdin", "first-needle");
        leto.ok("set */prod pw=second-needle");
        QVERIFY(!leto.ok("log --patch").contains("needle") && !leto.ok("log --patch --json").contains("needle"));
        leto.ok("revert " + lastChange(leto));
        QCOMPARE(leto.ok("get blog/prod pw --reveal"), "first-needle\n");
    }

    void aDocumentIsRevertedByKey()
    {
        const Letoctl leto;
        leto.put("a.yml", "# Pool\npool:   4\nhost: a\n");
        leto.ok("apply shop/prod/app.yml a.yml --create");
        leto.ok("set */prod/* pool=8");
        const QString change = lastChange(leto);
        leto.ok("set shop/prod/app.yml host=b");
        leto.ok("revert " + change);
        QCOMPARE(leto.ok("get shop/prod/app.yml"), "# Pool\npool:   4\nhost: b\n");
    }

    void patternsWorkInAuditAndPromoteAndACutListSaysSo()
    {
        const Letoctl leto;
        addApps(leto);
        leto.ok("mark bank/prod host");
        leto.ok("promote */staging */prod");
        QCOMPARE(leto.ok("get bank/prod") + leto.ok("get shop/prod"), "pool=9\nhost=live\npool=9\nhost=test\n");
        QCOMPARE(leto.run("audit */prod --action release --json").json().array().size(), 6);
        QVERIFY_RUN(leto.run("audit -n 2"), 0, "These are the newest 2");
        QVERIFY_RUN(leto.run("log -n 2"), 0, "These are the newest 2");
        QVERIFY(!leto.run("log -n 7").err.contains("newest"));
        leto.ok("replace -E (l)ive $1ater --in values");
        QCOMPARE(leto.ok("get bank/prod host"), "later\n");
    }

    void anotherStoreOrItsExportIsTheSource_data()
    {
        QTest::addColumn<bool>("isExport");
        QTest::newRow("store") << false;
        QTest::newRow("export") << true;
    }
    void anotherStoreOrItsExportIsTheSource()
    {
        QFETCH(bool, isExport);
        const Letoctl test;
        const Letoctl live;
        addApps(test);
        test.ok("set shop/staging pool --type number");
        test.ok("set shop/staging pw=needle --secret");
        test.ok("mark shop/staging host");
        test.ok("export */staging s.letoexport");
        QVERIFY(fileContents(test.path("s.letoexport")).find("needle") == std::string::npos);
        live.ok("set shop/prod pool=1 host=live --create");
        const QString from = " --from-store " + (isExport ? test.path("s.letoexport") : test.store());

        QVERIFY_RUN(live.run("diff shop/staging shop/prod" + from), 1, "pool");
        QVERIFY_RUN(live.run("promote shop/staging shop/prod" + from), 0, "meant to differ: host");
        QCOMPARE(live.ok("get shop/prod"), "pool=9\nhost=live\n");
        QCOMPARE(live.run("get shop/prod pool --json").json()["type"].toString(), "number");
        QVERIFY_RUN(live.run("promote shop/staging shop/prod --key pw --dry-run" + from), 2, "does not make one");
        QVERIFY(!test.ok("audit").contains("reveal"));
        QVERIFY_RUN(live.run("promote shop/staging shop/prod --key pw" + from), isExport ? 2 : 0,
                    isExport ? "cannot be promoted" : "Released");
        if (!isExport)
            QCOMPARE(live.ok("get shop/prod pw --reveal"), "needle\n");
        QVERIFY_RUN(live.run("diff shop/prod --from-store none.leto"), 2, "There is no store");
    }

    void aRestoreTellsApartTheOwnersThatOneImportCreated()
    {
        const Letoctl leto;
        QVERIFY(QDir().mkpath(leto.path("repo")));
        putFile(leto.path("repo/bank-prod.yml"), "a: 1\n");
        putFile(leto.path("repo/shop-prod.yml"), "a: 1\n");
        leto.ok("import repo");
        leto.ok("set bank/prod/db host=b --create");
        leto.ok("public add bank db");
        leto.ok("backup earlier.letobackup");
        leto.ok("delete bank/prod/db --yes");
        leto.ok("set shop/prod/db host=s --create");
        leto.ok("public add shop db");

        leto.ok("restore earlier.letobackup --replace");
        QCOMPARE(leto.run("public list --json").json().array(), QJsonArray());
    }

    void twoReviewersRejectionsStayOutOfTheRelease()
    {
        const Letoctl leto;
        leto.ok("set shop/prod a=1 b=1 c=1 --create");
        leto.ok("set shop/prod a=2 b=2 c=2 -o p.letoplan");
        leto.ok("review p.letoplan --as mei --reject a --note a=no -o mei.letoplan");
        leto.ok("review p.letoplan --as omar --reject shop/prod:b --note c=fine -o omar.letoplan");
        QVERIFY_RUN(leto.run("review p.letoplan --reject x"), 2, "has no entry");
        QVERIFY_RUN(leto.run("show mei.letoplan omar.letoplan"), 0, "a: mei rejected it: no");
        QVERIFY_RUN(leto.run("show omar.letoplan --format html"), 0, "omar: fine");
        QVERIFY_RUN(leto.run("submit mei.letoplan omar.letoplan"), 0, "What was rejected is left out");
        QCOMPARE(leto.ok("get shop/prod"), "a=1\nb=1\nc=2\n");
        QVERIFY_RUN(leto.run("submit omar.letoplan mei.letoplan"), 0, "submitted before");
    }

    void aRepositoryComesBackByteForByte_data()
    {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QString>("addresses");
        QTest::newRow("spring")
            << "spring" << QStringList{"account-service-prod.yml", "account-service.yml",
                                       "application.yml",          "web-blue.yml",
                                       "web-default.yml",          "web.yml"}
            << "account-service/prod/application.yml account-service/default/application.yml "
               "application/default/application.yml "
               "web/blue/application.yml web/default/application-default.yml web/default/application.yml";
        QTest::newRow("helm") << "helm" << QStringList{"web/values-prod.yaml", "web/values.yaml"}
                              << "web/prod/values.yaml web/default/values.yaml";
        QTest::newRow("tree") << "tree" << QStringList{"bank/prod/a.yml", "shop/dev/eu/b.yml"}
                              << "bank/prod/a.yml shop/dev/eu/b.yml";
        QTest::newRow("pattern") << "{env}/{app}.yml" << QStringList{"prod/shop.yml"} << "shop/prod/application.yml";
    }
    void aRepositoryComesBackByteForByte()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        QFETCH(QString, layout);
        QFETCH(QStringList, files);
        QFETCH(QString, addresses);
        const Letoctl leto;
        for (const QString &file : files)
            leto.put("in/" + file, "\xEF\xBB\xBF# " + toUtf8(file) + "\r\na:   1");
        const bool isNamed = !layout.contains('{');
        const Run run = leto.run("import in --json" + (isNamed ? QString() : " --layout " + layout));
        QStringList mapped;
        for (const QJsonValue file : run.json()["files"].toArray())
            mapped << file["address"]
                          .toString()
                          .replace("/default/default/", "/default/")
                          .replace(QRegularExpression("(prod|blue)/default"), "\\1");
        QCOMPARE(mapped.join(' '), addresses);
        QCOMPARE(leto.run("log --json").json().array().size(), 1);
        leto.ok("export * out --layout " + layout);
        QVERIFY_RUN(leto.shell("diff -r in out"), 0, "");
        QVERIFY_RUN(leto.run("drift * in --layout " + layout), 0, "");
    }

    void theRealRepositoriesComeBackByteForByte()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        LETO_REQUIRE_SHARED("corpus/documents");
        for (const char *name : {"petclinic", "piggymetrics"}) {
            const Letoctl leto;
            const QString folder = sharedPath(QString("corpus/documents/") + name);
            QVERIFY_RUN(leto.runWith({"import", folder}), 0, "By the layout spring");
            leto.ok("export * out --layout spring");
            QVERIFY_RUN(leto.shell("diff -r '" + folder + "' out"), 0, "");
        }
    }

    void aFolderOfAppsIsNotTakenForOneApp()
    {
        const Letoctl leto;
        leto.put("in/shop/prod/a.properties", "a=1\n");
        leto.put("in/bank/prod/a.properties", "a=1\n");
        leto.put("odd/one/two/a.properties", "a=1\n");
        QVERIFY_RUN(leto.run("apply all in --create"), 2, "looks like a folder of several apps");
        QVERIFY_RUN(leto.run("import odd"), 2, "is not clear");
        QVERIFY_RUN(leto.run("import odd --layout ../{app}"), 2, "is not a layout");
        QVERIFY_RUN(leto.run("import in --dry-run"), 0, "shop/prod/a.properties  → shop/prod/a");
    }
};

LETO_TEST(EstateCommandsTest)

} // namespace leto::test

#include "estate_test.moc"
