#include "core/client/git/team_file.h"
#include "tests/core/git/support/test_repository.h"

#include <random>

namespace leto::test {

class GitFilesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { LETO_REQUIRE_GIT(); }

    void anEditChangesOnlyItsLines_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QString>("key");
        const auto add = [](const char *file, const char *name, const char *text, const char *key) {
            QTest::newRow(file) << file << name << QByteArray(text) << key;
        };
        add("a.yml", "a.yml", "# top\r\ndb:\r\n    pool: 4   # tuned\r\n    host: 'h'\r\n", "db.pool");
        add("a.json", "a.json", "\xEF\xBB\xBF{\"db\": {\"pool\": 4,  \"host\": \"h\"}}", "db.pool");
        add("a.toml", "a.toml", "[db]\npool = 4 # tuned\n", "db.pool");
        add("a.ini", "a.ini", "; top\n[db]\npool=4\n", "db.pool");
        add("a.properties", "a", "! top\ndb.pool : 4\nname=M\\u00fcnchen\\\n   east", "db.pool");
        add("b.properties", "b", "a=1\n#---\nspring.config.activate.on-profile=prod\ncontent=x\na=4\n", "\"[prod] a\"");
        add("c.properties", "c", "content=4\ncontent@1=x\n", "content");
        add("a.env", "a.env", "export POOL=4\nHOST=\"h\"\n", "POOL");
        add(".env", ".env", "POOL=4\n", "POOL");
    }

    void anEditChangesOnlyItsLines()
    {
        QFETCH(QString, file);
        QFETCH(QString, name);
        QFETCH(QByteArray, before);
        QFETCH(QString, key);
        const TestRepository repository({{"shop/prod/" + file, before.toStdString()}, {"shop/dev/x.yml", "a: 1\n"}});
        QVERIFY_RUN(repository.run("set shop/prod/" + name + ' ' + key + "=8"), 0, "release 2: +0 ~1");
        QCOMPARE(repository.show("shop/prod/" + file), QByteArray(before).replace('4', '8').toStdString());
    }

    void randomEditsOfAPropertiesFileAgreeWithATable()
    {
        TestRepository repository({{"shop-dev.properties", "# heading\n\na = 1\n\n# of b\nb:2\n"}});
        Backend &backend = repository.connect();
        const std::array keys{"a", "b", "c d", "e=f", "list[0]", "list[1]", "list", "content", "content@2", "#x", "问"};
        const std::array values{"", " x", "a\nb", "C:\\new", "#", "é", "[]", "1"};
        std::mt19937 random(21);
        for (int round = 0; round < 25; ++round) {
            Snapshot wanted = stateOf(backend, "shop/dev").items;
            for (int edit = 0; edit < 3; ++edit) {
                const std::string key = keys.at(random() % keys.size());
                if (random() % 3 == 0)
                    wanted.remove(key);
                else
                    wanted.put({makeItem({key, values.at(random() % values.size()), random() % 4 == 0 ? "why" : ""}),
                                nullptr});
            }
            QVERIFY_OK(backend.submit(changeTo(backend, "shop/dev", wanted)).result());
            const Snapshot now = stateOf(backend, "shop/dev").items;
            QCOMPARE(now.size(), wanted.size());
            for (const Row &row : wanted)
                QVERIFY2(sameItem(now.find(row.item->key), row.item), repository.show("shop-dev.properties").c_str());
        }
        QVERIFY(repository.show("shop-dev.properties").starts_with("# heading\n"));
    }

    void aLayoutIsRecognised_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QString>("listed");
        QTest::newRow("spring") << QStringList{"shop-prod.yml", "account-service.yml", ".gitlab-ci.yml"}
                                << "shop/prod/application.yml";
        QTest::newRow("helm") << QStringList{"shop/values.yaml", "shop/values-prod.yaml", "shop/templates/a.yaml",
                                             "shop/templates/b.yaml"}
                              << "shop/prod/values.yaml";
        QTest::newRow("charts") << QStringList{"charts/shop/values.yaml", "charts/shop/values-prod.yaml", "compose.yml"}
                                << "shop/prod/values.yaml";
        QTest::newRow("tree") << QStringList{"shop/prod/db.yml", "shop/prod/east/db.yml"} << "shop/prod/east/db.yml";
    }

    void aLayoutIsRecognised()
    {
        QFETCH(QStringList, files);
        QFETCH(QString, listed);
        TestRepository::Files texts;
        for (const QString &file : std::as_const(files))
            texts[file] = "a: 1\n";
        QVERIFY_RUN(TestRepository(texts).run("files"), 0, listed);
    }

    void anUnclearLayoutIsAskedFor()
    {
        TestRepository repository({{"dev/shop.yml", "a: 1\n"}, {"prod/shop.yml", "a: 2\n"}});
        QVERIFY_RUN(repository.run("list"), 2, "?layout=");
        QVERIFY_RUN(repository.run("get shop/prod/application.yml a", "layout={env}/{app}.yml"), 0, "2");
        repository.commit({{".leto.yaml", "layout: '{env}/{app}.yml'\n"}});
        QVERIFY_RUN(repository.run("get shop/dev/application.yml a"), 0, "1");
    }

    void aNewFileMustBeReadBackAsItself()
    {
        const TestRepository repository({{"api-gateway.yml", "a: 1\n"}});
        QVERIFY_RUN(repository.run("set api/default/application.yml a=1 --create"), 2,
                    "api-gateway.yml would be read as another");
        QVERIFY_RUN(repository.run("set shop/east/application.yml a=1 --create"), 2, "would not be read back");
        QVERIFY_RUN(repository.run("set shop/dev/db.yml a=1 --create"), 2, "has no file for");
        QVERIFY_RUN(repository.run("set .git/dev/db.yml a=1 --create", "layout=tree"), 2, "would not be read back");
        QVERIFY_RUN(repository.run("set API-gateway/dev/application.yml a=1 --create"), 0, "Created");
        QCOMPARE(repository.show("api-gateway-dev.yml"), "a: 1\n");
    }

    void linksAndSubmodulesAreNotFollowed()
    {
        LETO_REQUIRE_POSIX("symbolic links");
        TestRepository repository({{"shop/dev/a.yml", "a: 1\n"}});
        putFile(repository.path("outside.yml"), "private: 1\n");
        QFile::link(repository.path("outside.yml"), repository.path("clone/shop/dev/link.yml"));
        QFile::link("dev", repository.path("clone/shop/prod"));
        QFile::setPermissions(repository.path("clone/shop/dev/a.yml"),
                              QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        QDir().mkpath(repository.path("clone/bank"));
        repository.inClone({"update-index", "--add", "--cacheinfo", "160000," + QString(40, u'1') + ",bank"});
        repository.commit({});
        const Run files = repository.run("files");
        QVERIFY_RUN(files, 0, "symbolic link");
        QVERIFY_RUN(files, 0, "submodule");
        QVERIFY(!repository.run("search private").out.contains("private"));
        for (const char *address : {"shop/dev/link.yml", "shop/prod/a.yml", "bank/dev/a.yml"})
            QVERIFY_RUN(repository.run(QString("set %1 b=1 --create").arg(address)), 3, "is in its way");
        QVERIFY_RUN(repository.run("set shop/dev/a.yml a=2"), 0, "Released");
        QVERIFY(repository.inHost({"ls-tree", "main", "shop/dev/a.yml"}).starts_with("100755"));
    }

    void encryptedValuesAreLeftAlone()
    {
        const TestRepository repository({{"shop-dev.yml", "pw: '{cipher}a1'\nn: 1\n"},
                                         {"shop-prod.yml", "pw: '{cipher}b1'\nn: 0\n"},
                                         {"vault-prod.yml", "n: 1\nsops:\n  mac: ENC[AES256_GCM,data:x,type:str]\n"}});
        QVERIFY_RUN(repository.run("promote shop/dev/application.yml shop/prod/application.yml"), 0, "skipped secrets");
        QVERIFY_RUN(repository.run("replace 1 2 shop"), 0, "pw");
        QCOMPARE(repository.show("shop-prod.yml"), "pw: '{cipher}b1'\nn: 2\n");
        QVERIFY_RUN(repository.run("set shop/prod/application.yml pw=hunter2"), 2, "stored in clear");
        QVERIFY_RUN(repository.run("set shop/prod/application.yml pw={cipher}c"), 0, "Released");
        QVERIFY_RUN(repository.run("set vault/prod/application.yml n=2"), 2, "SOPS");
    }

    void aFileThatGitWouldFilterIsNotWritten()
    {
        const TestRepository repository(
            {{"shop/dev/a.yml", "a: 1\n"}, {"shop/.gitattributes", "prod/** filter=git-crypt\n"}});
        QVERIFY_RUN(repository.run("promote shop/dev/a.yml shop/prod/a.yml"), 2, "the filter \"git-crypt\"");
        QVERIFY_RUN(repository.run("promote shop/dev/a.yml shop/qa/a.yml"), 0, "Created");
        QVERIFY_RUN(repository.run("promote shop/dev/a.yml shop/uat/a.yml shop/uat/a.yml/b.yml"), 3, "is in its way");
    }

    void aFileThatIsNotUtf8IsNeverRewritten()
    {
        const TestRepository repository({{"old.properties", "a=1\nb=M\xFCnchen\n"},
                                         {"wide.yml",
                                          std::string("\xFF\xFE"
                                                      "a\0:\0 \0"
                                                      "7\0",
                                                      10)},
                                         {"large.yml", "a: " + std::string(limits::ValueBytes, 'x')},
                                         {"shop.yml", "a: 7\n"}});
        QVERIFY_RUN(repository.run("get old/default"), 2, "UTF-8 text: Line 2");
        QVERIFY_RUN(repository.run("get large/default/application.yml"), 2, "limit of 1 MiB");
        QVERIFY_RUN(repository.run("get wide/default/application.yml a"), 0, "7");
        QVERIFY_RUN(repository.run("set wide/default/application.yml a=2"), 2, "read-only");
        QVERIFY_RUN(repository.run("search 7"), 0, "shop");
    }

    void marksAndRulesLiveInTheTeamsFile()
    {
        TestRepository repository({{"shop-dev.yml", "host: d\npool: 4\n"},
                                   {"shop-prod.yml", "host: p\npool: 40\n"},
                                   {".leto.yaml", "# Ours\nrules:\n- key: host # never empty\n  required: true\n"}});
        QVERIFY_RUN(repository.run("rule set shop pool --max 30"), 0, "shop/prod");
        QVERIFY_RUN(repository.run("mark shop/dev/application.yml host --reason \"One: each\""), 0, "");
        const std::string text = repository.show(".leto.yaml");
        QVERIFY2(text.starts_with("# Ours\nrules:\n- key: host # never empty\n  required: true\n- app: shop\n"),
                 text.c_str());
        QVERIFY_RUN(repository.run("set shop/dev/application.yml pool=31"), 2, "Line 2");
        QVERIFY_RUN(repository.run("set shop/dev/application.yml --delete host"), 2, "required");
        QVERIFY_RUN(repository.run("promote shop/dev/application.yml shop/prod/application.yml"), 0, "meant to differ");
        QCOMPARE(repository.show("shop-prod.yml"), "host: p\npool: 4\n");

        repository.commit({{".leto.yaml", "rules:\n- key: pool\n  maximum: 5\n"}});
        QVERIFY_RUN(repository.run("get shop/dev/application.yml pool"), 0, "4");
        QVERIFY_RUN(repository.run("set shop/dev/application.yml pool=9"), 2, ".leto.yaml: Line 3");
    }

    void theTeamsFileTakesAnyOrderOfEdits()
    {
        const std::array texts{"a", "no", "1.10", "x: y", "'", "问 #", "*", "007"};
        std::mt19937 random(5);
        git::TeamFile file;
        std::string text;
        const auto shuffle = [&](auto &list, auto fresh) {
            if (!list.empty() && random() % 5 < 2)
                list.erase(list.begin() + random() % list.size());
            else if (random() % 2 == 0)
                list.insert(list.begin() + random() % (list.size() + 1), fresh);
        };
        for (int round = 0; round < 300; ++round) {
            const auto any = [&] { return std::string(texts.at(random() % texts.size())); };
            shuffle(file.marks, Mark{"shop", "db", any(), random() % 2 == 0 ? any() : ""});
            shuffle(file.rules,
                    random() % 2 == 0
                        ? Rule{.app = "shop", .namespaceName = "*", .key = any(), .choices = {any() + '1', any()}}
                        : Rule{"*", "db", any(), true, "1", "1.50"});
            const Result<std::string> next = file.writeOver(text);
            QVERIFY2(next, text.c_str());
            text = *next;
            QVERIFY2(must(git::TeamFile::parse(text)) == file, text.c_str());
        }
    }

    void movingInIsOneChangeWithEveryKey()
    {
        const std::string values = "# prod\nhost: p\npw: '{cipher}x'\n";
        const TestRepository repository({{"shop/prod/a.yml", values},
                                         {"shop/prod/east/a.yml", "host: e\n"},
                                         {"shop/dev/db.properties", "# why\na=1\n"},
                                         {"shop/dev/a b.yml", "a: 1\n"},
                                         {".leto.yaml", "marks:\n- {app: shop, namespace: a.yml, key: host}\n"}});
        const Letoctl letoctl;
        const QString command = "move-in " + repository.target();
        const Run moved = letoctl.run(command);
        QVERIFY_RUN(moved, 0, "These are one change");
        QVERIFY_RUN(moved, 0, "a b.yml: left out");
        QVERIFY_RUN(moved, 0, "Set these again as secrets: \"pw\"");
        QCOMPARE(letoctl.ok("get shop/prod/a.yml"), toQString(values));
        QCOMPARE(letoctl.ok("get shop/prod/east/a.yml"), "host: e\n");
        QCOMPARE(letoctl.ok("get shop/dev/db"), "# why\na=1\n");
        QVERIFY_RUN(letoctl.run(command), 0, "already");
    }
};

LETO_TEST(GitFilesTest)

} // namespace leto::test

#include "files_test.moc"
