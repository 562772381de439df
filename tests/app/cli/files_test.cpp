#include "tests/app/cli/support/letoctl.h"

#include <QDirIterator>

using namespace leto;
using namespace leto::test;

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void corpusAppliesAndReadsBack()
    {
        LETO_REQUIRE_SHARED("corpus");
        const Letoctl leto;
        int files = 0;
        QDirIterator found(sharedPath("corpus"), {"*.properties", "*.yaml", "*.yml", "*.json", "*.env"}, QDir::Files,
                           QDirIterator::Subdirectories);
        while (found.hasNext()) {
            const QFileInfo file = found.nextFileInfo();
            if (file.fileName().endsWith(".expected.json") || file.path().contains("/csv/")
                || file.path().contains("/documents"))
                continue;
            const QString address = QStringLiteral("corpus/dev/n%1").arg(++files);
            const Run applied = leto.runWith(
                {"apply", address, file.filePath(), "--create", "--dialect", "node", "--key-style", "spring"});
            const QString expected = file.dir().filePath(file.completeBaseName() + ".expected.json");
            if (!QFile::exists(expected)) {
                QVERIFY_RUN(applied, 2, file.fileName());
                QCOMPARE(leto.run("get " + address).status, 2);
                continue;
            }
            QVERIFY_RUN(applied, 0, "release 1");
            QVERIFY2(leto.run("get --format json " + address).json()
                         == QJsonDocument::fromJson(QByteArray::fromStdString(fileContents(expected))),
                     qPrintable(file.filePath()));
        }
        QVERIFY(files > 40);
    }

    void aShellExportImportsBack()
    {
        const Letoctl leto;
        leto.runWith({"set", "shop/dev", "MSG=it's", "--create"});
        leto.put("values.sh", toUtf8(leto.ok("get shop/dev --format shell")));
        leto.ok("apply shop/prod values.sh --create");
        QCOMPARE(leto.items("shop/prod"), "MSG=it's");
        QVERIFY_RUN(leto.run("apply shop/prod values.sh --format env"), 2, "--dialect shell");
    }

    void propertiesAreEscapedUnlessUtf8IsAskedFor()
    {
        const Letoctl leto;
        leto.ok("set shop/dev city=München --create");
        QCOMPARE(leto.ok("get shop/dev"), "city=M\\u00FCnchen\n");
        QCOMPARE(leto.ok("get shop/dev --encoding utf-8"), "city=München\n");
        leto.ok("export shop/dev escaped");
        leto.ok("export shop/dev raw --encoding UTF-8");
        QCOMPARE(fileContents(leto.path("escaped/application.properties")), "city=M\\u00FCnchen\n");
        QCOMPARE(fileContents(leto.path("raw/application.properties")), "city=München\n");
        QVERIFY_RUN(leto.run("get shop/dev --encoding GBK"), 2, "UTF-8");
    }

    void aTargetThatWasMeantForAServerMakesNoStore()
    {
        LETO_REQUIRE_POSIX("a POSIX shell");
        const Letoctl leto;
        QVERIFY_RUN(leto.shell("LETO_CONNECT= LETO_TOKEN=t letoctl set shop/prod a=1 --create"), 2,
                    "no server is named");
        for (const char *target : {"host=db password=x", "Server=db;Database=leto", "leto.test:8080",
                                   "https:/leto.test", "jdbc:postgresql:leto"}) {
            const Run run = leto.runWith({"-c", target, "set", "shop/prod", "a=1", "--create"});
            QVERIFY_RUN(run, 2, "looks like an address");
            QVERIFY(!run.err.contains(target));
        }
    }

    void textStaysAsWritten_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QJsonObject>("items");
        QTest::newRow("env") << ".env" << QByteArray("MOTD=\"one\ntwo=2 #x\nthree\"\nPORT=81\n")
                             << QJsonObject{{"MOTD", "one\ntwo=2 #x\nthree"}, {"PORT", "81"}};
        QTest::newRow("json") << "a.json" << QByteArray(R"({"id":9223372036854775809,"rate":1.10})")
                              << QJsonObject{{"id", "9223372036854775809"}, {"rate", "1.10"}};
        QTest::newRow("csv") << "a.csv" << QByteArray("pin,0042\n") << QJsonObject{{"pin", "0042"}};
        QTest::newRow("yaml") << "a.yml" << QByteArray("zip: 01234\non: no\n")
                              << QJsonObject{{"zip", "01234"}, {"on", "no"}};
    }

    void textStaysAsWritten()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, contents);
        QFETCH(QJsonObject, items);
        const Letoctl leto;
        leto.put(name, contents.toStdString());
        leto.ok("apply shop/dev --create " + name);
        QCOMPARE(leto.run("get shop/dev --json").json().object(), items);
    }

    void aRepeatedKeyGetsANotice()
    {
        const Letoctl leto;
        const Run run = leto.run("apply shop/dev - --create", "a=1\nb=2\na=3\n");
        QVERIFY2(run.err.contains("\"a\"") && run.err.contains(u'1') && run.err.contains(u'3'), run.describe());
        QCOMPARE(leto.items("shop/dev"), "a=3 b=2");
    }

    void everyExportImportsBack()
    {
        const Letoctl leto;
        QCOMPARE(
            leto.runWith({"set", "a/source", "--create", "SUM==1+1", "TAG=<img src=x><b>hi", "TEXT= é\n🙂"}).status, 0);
        QVERIFY(!leto.ok("get a/source --format csv").contains(",=1+1"));
        for (const QString format : {"properties", "yaml", "json", "env", "csv", "tsv"}) {
            leto.ok(QStringLiteral("apply a/%1 - --create --format %1").arg(format),
                    toUtf8(leto.ok("get a/source --format " + format)));
        }
        QVERIFY_RUN(leto.run("diff a/source"), 0, "same: 3");
    }

    void anotherEncodingCanBeNamed()
    {
        const Letoctl leto;
        leto.ok("apply shop/dev - --create --encoding latin1", "k=caf\xE9\n");
        QCOMPARE(leto.items("shop/dev"), "k=café");
    }

    void badInputWritesNothing_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("message");
        const QByteArray start = "good=1\n";
        QTest::newRow("escape") << "a.properties" << start + "bad=\\u12G4\n"
                                << "ine 2";
        QTest::newRow("bytes") << "a.properties" << start + "bad=caf\xE9\n"
                               << "ine 2";
        QTest::newRow("NUL") << "a.properties" << start + "bad=\\u0000\n"
                             << "NUL";
        QTest::newRow("key") << "a.properties" << start + QByteArray(1025, 'k') + "=1\n"
                             << "1024";
        QTest::newRow("value") << "a.properties" << start + "big=" + QByteArray(1024 * 1024 + 1, 'v') << "1 MiB";
        QTest::newRow("nesting") << "a.json"
                                 << "{\"a\":" + QByteArray(500, '[') << "100";
        QTest::newRow("name") << "a.conf" << start << "format";
    }

    void badInputWritesNothing()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, contents);
        QFETCH(QString, message);
        const Letoctl leto;
        leto.put(name, contents.toStdString());
        const Run run = leto.run("apply shop/dev --create " + name);
        QVERIFY_RUN(run, 2, message);
        QVERIFY_RUN(run, 2, name);
        QVERIFY(!QFile::exists(leto.store()));
    }

    void aDocumentMovesByteForByte()
    {
        const Letoctl leto;
        const std::string text = "# é\r\nport:   81\r\nlist: [a, b]";
        leto.put("db.yaml", text);
        leto.ok("apply shop/dev/db.yaml db.yaml --create");
        QCOMPARE(toUtf8(leto.ok("get shop/dev/db.yaml")), text);
        QVERIFY_RUN(leto.run("apply shop/dev/db.yaml -"), 2, "--allow-empty");
        leto.ok("apply shop/dev/db.yaml - --allow-empty");
        QCOMPARE(leto.ok("get shop/dev/db.yaml"), "");
    }

    void anAppMovesThroughAFolder()
    {
        const Letoctl leto;
        leto.ok("set shop/dev a=1 --comment why --create");
        leto.ok("set shop/prod/east/db b=2 c=3 --create");
        leto.ok("apply shop/prod/log.xml - --create", "<log/>\n");
        leto.ok("create shop/prod/empty");
        leto.ok("export shop files");
        QVERIFY_RUN(leto.run("apply shop files --prune"), 0, "No changes");
        QVERIFY_RUN(leto.run("apply copy files"), 2, "--create");
        QCOMPARE(leto.run("apply copy files --create --json").json()["namespaces"].toArray().size(), 4);
        for (const QString rest : {"/dev", "/prod/east/db", "/prod/log.xml"})
            QCOMPARE(leto.ok("get copy" + rest), leto.ok("get shop" + rest));

        leto.put("files/dev/application.properties", "a=2\n");
        leto.put("files/prod/east/db.properties", "b=\\uXYZ\n");
        QVERIFY_RUN(leto.run("apply shop files"), 2, "db.properties");
        QCOMPARE(leto.items("shop/dev"), "a=1");
    }
};

LETO_TEST(FilesTest)
#include "files_test.moc"
