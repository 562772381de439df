#include "tests/app/cli/support/letoctl.h"

using namespace leto;
using namespace leto::test;

class DocumentFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aFileWithProfilesAsksWhich()
    {
        const Letoctl leto;
        leto.put("a.properties", "url=dev\npool=4\n#---\nspring.config.activate.on-profile=prod\nurl=prod\n");
        const Run asked = leto.run("apply shop/dev a.properties --create");
        QVERIFY_RUN(asked, 2, "prod");
        QVERIFY_RUN(asked, 2, "section");
        leto.ok("apply shop/dev a.properties --create --section 1");
        leto.ok("apply shop/prod a.properties --create --section prod");
        QCOMPARE(leto.items("shop/dev"), "url=dev pool=4");
        QCOMPARE(leto.ok("get shop/prod url"), "prod\n");

        leto.put("a.yml", "a: 1\nb: 1\n---\nb: 2\n");
        leto.ok("apply shop/qa a.yml --create");
        QCOMPARE(leto.items("shop/qa"), "a=1 b=2");
        leto.ok("apply shop/test a.yml --create --document 2");
        QCOMPARE(leto.items("shop/test"), "b=2");
    }

    void anEnvFileThatReadsTwoWaysAsksForADialect()
    {
        const Letoctl leto;
        leto.put(".env", "COLOR=#ff8800\nPASS=abc#123\n");
        const Run asked = leto.run("apply shop/dev .env --create");
        QVERIFY_RUN(asked, 2, "ine 1");
        QVERIFY_RUN(asked, 2, "dialect");
        leto.ok("apply shop/dev .env --create --dialect shell");
        QCOMPARE(leto.run("get shop/dev --json").json().object(),
                 (QJsonObject{{"COLOR", "#ff8800"}, {"PASS", "abc#123"}}));
        leto.ok("apply shop/dev .env --dialect node");
        QCOMPARE(leto.run("get shop/dev --json").json().object(), (QJsonObject{{"COLOR", ""}, {"PASS", "abc"}}));
    }

    void aKeyThatIsWrittenTwiceIsOneKey()
    {
        const Letoctl leto;
        leto.put("a.yml", "web.port: 81\nweb:\n  port: 81\n");
        leto.ok("apply shop/dev a.yml --create");
        QCOMPARE(leto.items("shop/dev"), "web.port=81");
        leto.ok("apply shop/dev/a.yml a.yml --create");
        leto.ok("set shop/dev/a.yml web.port=82");
        QCOMPARE(leto.ok("get shop/dev/a.yml"), "web.port: 82\nweb:\n  port: 82\n");
        leto.put("a.yml", "web.port: 81\nweb:\n  port: 82\n");
        QVERIFY_RUN(leto.run("apply shop/dev a.yml"), 2, "web.port");
    }

    void aMavenPlaceholderIsText()
    {
        const Letoctl leto;
        leto.put("a.yml", "name: @project.name@\nport: 1\n");
        leto.ok("apply shop/dev a.yml --create");
        QCOMPARE(leto.ok("get shop/dev name"), "@project.name@\n");
        QVERIFY_RUN(leto.run("apply shop/dev/a.yml a.yml --create"), 2, "--accept unparsable");
        leto.ok("apply shop/dev/a.yml a.yml --create --accept unparsable");
        leto.ok("set shop/dev/a.yml port=2 --accept unparsable");
        QCOMPARE(leto.ok("get shop/dev/a.yml"), "name: @project.name@\nport: 2\n");
    }

    void iniAndTomlAreKeysOrDocuments_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("ini") << "a.ini";
        QTest::newRow("toml") << "a.toml";
    }

    void iniAndTomlAreKeysOrDocuments()
    {
        QFETCH(QString, name);
        const Letoctl leto;
        leto.put(name, "[db]\nport=1\n[cache]\nport=2\n");
        leto.ok("apply shop/dev --create " + name);
        QCOMPARE(leto.items("shop/dev"), "db.port=1 cache.port=2");

        leto.ok(fill("apply shop/dev/%1 %1 --create", name));
        leto.ok(fill("set shop/dev/%1 cache.port=3", name));
        leto.ok(fill("promote shop/dev/%1 shop/prod/%1", name));
        QCOMPARE(leto.ok("get shop/prod/" + name), "[db]\nport=1\n[cache]\nport=3\n");
        leto.ok(fill("set shop/qa/%1 db.port=5 --create", name));
        QVERIFY_RUN(leto.run("get shop/qa/" + name), 0, "[db]");
        leto.ok("export shop files");
        QVERIFY_RUN(leto.run("drift shop files"), 0, "No drift.");

        leto.ok(fill("set other/dev/%1 db.port=9 --create", name));
        leto.ok(fill("apply other/prod/%1 %1 --create", name));
        QCOMPARE(leto.items("other/prod/" + name), "db.port=1 cache.port=2");
    }

    void aTablesFileSetsKeysOfADocument()
    {
        const Letoctl leto;
        leto.ok("apply shop/dev/app.yml - --create", "# Shop\n\ndb:\n  pool:  4\n  host: h\nl: [a, b, c]\n");
        leto.put("some.properties", "db.pool=8\nl[0]=a\nl[1]=c\n");
        QVERIFY_RUN(leto.run("drift shop/dev/app.yml some.properties"), 1, "db.pool = 4 → 8");
        leto.ok("apply shop/dev/app.yml some.properties");
        QCOMPARE(leto.ok("get shop/dev/app.yml"), "# Shop\n\ndb:\n  pool:  8\n  host: h\nl: [a, c]\n");
        for (const QString format : {"properties", "csv"}) {
            QVERIFY_RUN(leto.run("apply shop/dev/app.yml - --prune -f " + format,
                                 toUtf8(leto.ok("get shop/dev/app.yml --keys -f " + format))),
                        0, "No changes");
        }
    }

    void aNestedExportKeepsCommentsAndTypes()
    {
        const Letoctl leto;
        leto.put("a.yml", "cache:\n  ttl: 30 # seconds\n  warm: false\n  zip: '010'\n");
        leto.ok("apply shop/dev a.yml --create");
        QVERIFY_RUN(leto.run("get shop/dev --nested"), 0, "seconds");
        QCOMPARE(leto.run("get shop/dev --nested -f json").json()["cache"].toObject(),
                 (QJsonObject{{"ttl", 30}, {"warm", false}, {"zip", "010"}}));
        leto.ok("apply shop/dev/a.yml a.yml --create");
        QCOMPARE(leto.ok("get shop/dev/a.yml --nested --json"), leto.ok("get shop/dev --nested --json"));
    }

    void dotNetKeysCanBeChosen()
    {
        const Letoctl leto;
        for (const QString name : {"a.json", "appsettings.Production.json"})
            leto.put(name, R"({"Logging":{"Level":"x"},"Hosts":["a"]})");
        const auto keys = [&](const QString &rest) {
            leto.ok("apply shop/dev --create --prune " + rest);
            return leto.run("get shop/dev --json").json().object().keys().join(u' ');
        };
        QCOMPARE(keys("a.json"), "Hosts[0] Logging.Level");
        QCOMPARE(keys("a.json --key-style dotnet"), "Hosts:0 Logging:Level");
        QCOMPARE(keys("appsettings.Production.json --key-style spring"), "Hosts[0] Logging.Level");
        QCOMPARE(keys("appsettings.Production.json"), "Hosts:0 Logging:Level");
    }
};

LETO_TEST(DocumentFilesTest)
#include "document_files_test.moc"
