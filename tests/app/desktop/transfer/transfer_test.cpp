#include "app/desktop/review/change_table.h"
#include "app/desktop/review/draft_review_page.h"
#include "app/desktop/review/plan_page.h"
#include "app/desktop/transfer/export_dialog.h"
#include "app/desktop/transfer/import_dialog.h"
#include "core/formats/plan/plan.h"
#include "tests/app/desktop/driver/pictures.h"
#include "tests/app/desktop/driver/steps.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

using namespace leto;
using namespace leto::test;

namespace {

void awaitPreview(const Desk &desk)
{
    waitUntil("the preview", [&] { return !desk.get<ImportDialog>().isBusy(); });
}

void dropFile(const Desk &desk, Admin &admin, const QString &name, std::string_view bytes)
{
    putFile(desk.path(name), bytes);
    admin.drop(desk.path(name), desk.page() ? *static_cast<QWidget *>(desk.page()) : desk.window());
    awaitPreview(desk);
}

void choose(const Desk &desk, const char *box, const QString &text)
{
    auto &choices = desk.get<QComboBox>(box);
    choices.setCurrentIndex(choices.findText(text, Qt::MatchContains));
    QVERIFY(choices.currentIndex() >= 0);
}

} // namespace

class TransferTest : public QObject {
    Q_OBJECT

private slots:
    void aCleanFileTakesThreeActions()
    {
        Desk desk;
        desk.release("shop/dev", "a=1 b=2");
        desk.start("shop/dev");
        Admin admin(desk);
        dropFile(desk, admin, "application.yaml", "a: 01\nc:\n  d: no\n");
        QCOMPARE(desk.draft("shop/dev"), "");
        admin.press("Return");
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/dev"), "a=01 b=2 c.d=no");
        QCOMPARE(desk.state("shop/dev").release.origin, Origin::Import);
        QCOMPARE(admin.actions(), 3);
    }

    void aFileOpensAsADocument_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<std::string>("text");
        QTest::newRow("YAML") << "app.yml" << std::string("# Shop\n\ndb:\n    pool:   8 # tuned\n");
        QTest::newRow("TOML") << "app.toml" << std::string("[db]\npool = 8\n");
        QTest::newRow("INI") << "app.ini" << std::string("; Shop\r\n[db]\r\npool=8\r\n");
        QTest::newRow("conf") << "app.conf" << std::string("[db]\npool = 8\n");
        QTest::newRow(".env") << "app.env" << std::string("export POOL='8'\n");
    }

    void aFileOpensAsADocument()
    {
        QFETCH(QString, name);
        QFETCH(std::string, text);
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        dropFile(desk, admin, name, text);
        photograph(desk, "import-" + name);
        QVERIFY(cellWith(desk.get<ChangeTable>(), name == "app.conf" ? "pool = 8" : "8").isValid());
        admin.press("Return");
        submitReview(desk, admin);
        const NamespaceState state = desk.state("shop/dev/" + toUtf8(name));
        QVERIFY(state.info.documentKind());
        QCOMPARE(state.items.find("content")->value.shown(), text);
    }

    void aNameThatIsATableElsewhereStaysOne()
    {
        Desk desk;
        desk.release("shop/prod/app.toml", "db.pool=4");
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        dropFile(desk, admin, "app.toml", "[db]\npool = 8\n");
        admin.press("Return");
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/dev/app.toml"), "db.pool=8");
    }

    void keysCanGoIntoADocument()
    {
        Desk desk;
        desk.release("shop/dev/app.yml", Snapshot(std::array{makeItem({"content", "db:\n  pool: 4 # tuned\n"})}));
        desk.start("shop/dev/app.yml");
        Admin admin(desk);
        dropFile(desk, admin, "more.properties", "db.pool=8\ndb.port=5432\n");
        desk.get<QLineEdit>("target").setText("shop/dev/app.yml");
        awaitPreview(desk);
        admin.press("Return");
        submitReview(desk, admin);
        QCOMPARE(desk.state("shop/dev/app.yml").items.find("content")->value.shown(),
                 "db:\n  pool: 8 # tuned\n  port: 5432\n");
    }

    void theDialectAndTheKeyStyleAreChosen()
    {
        Desk desk;
        desk.release("shop/dev", "a=0");
        desk.start("shop/dev");
        Admin admin(desk);
        dropFile(desk, admin, "x.env", "PASS=abc#123\n");
        choose(desk, "form", "Keys");
        awaitPreview(desk);
        QVERIFY(!desk.get<QPushButton>("importAndReview").isEnabled());
        QVERIFY(!desk.find<QComboBox>("keyStyle"));
        photograph(desk, "import-dialect");
        choose(desk, "dialect", "shell");
        admin.click("Add to the draft");
        QTRY_COMPARE(desk.draft("shop/dev"), "+PASS=abc#123");
        dropFile(desk, admin, "x.json", R"({"Log": {"Level": "x"}})");
        choose(desk, "form", "Keys");
        choose(desk, "keyStyle", ".NET");
        admin.click("Add to the draft");
        QTRY_COMPARE(desk.draft("shop/dev"), "+PASS=abc#123 +Log:Level=x");
    }

    void aDocumentIsExportedAsTextOrAsKeys()
    {
        Desk desk;
        const std::string text = "# Shop\n\ndb:\n    pool: 8\n";
        desk.release("shop/dev/app.yml", Snapshot(std::array{makeItem({"content", text})}));
        desk.start("shop/dev/app.yml");
        Admin admin(desk);
        admin.press("Ctrl+E");
        const auto preview = [&] { return desk.get<ExportDialog>().findChild<QPlainTextEdit *>()->toPlainText(); };
        QTRY_COMPARE(preview(), toQString(text));
        choose(desk, "format", "Properties");
        QTRY_COMPARE(preview(), "db.pool=8\n");
        choose(desk, "format", "JSON");
        QTRY_VERIFY(preview().contains("\"db.pool\""));
        admin.click(desk.get<QCheckBox>("nested"));
        QTRY_COMPARE(preview().simplified().remove(' '), R"({"db":{"pool":8}})");
    }

    void exportedPropertiesAreEscapedUnlessThatIsTurnedOff()
    {
        Desk desk;
        desk.release("shop/dev", "city=München");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+E");
        const auto preview = [&] { return desk.get<ExportDialog>().findChild<QPlainTextEdit *>()->toPlainText(); };
        QTRY_COMPARE(preview(), "city=M\\u00FCnchen\n");
        admin.click(desk.get<QCheckBox>("raw"));
        QTRY_COMPARE(preview(), "city=München\n");
    }

    void anImportIsOneUndoStep()
    {
        Desk desk;
        desk.release("shop/dev", "a=1 b=2");
        putFile(desk.path("x.env"), "a=5\nc=6\n");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+O");
        admin.chooseFile(desk.path("x.env"));
        choose(desk, "form", "Keys");
        admin.click(desk.get<QCheckBox>("prune"));
        admin.click("Add to the draft");
        QTRY_COMPARE(desk.draft("shop/dev"), "~a=5 +c=6 -b");
        admin.press("Ctrl+Z");
        QCOMPARE(desk.draft("shop/dev"), "");
    }

    void aFileStartsAnEmptyStore()
    {
        Desk desk;
        desk.start();
        Admin admin(desk);
        dropFile(desk, admin, "billing/db.properties", "# The primary\nhost=db1\n");
        QCOMPARE(desk.get<QLineEdit>("target").text(), "billing/dev/db");
        admin.fill("pay/qa/db", "Return");
        desk.get<DraftReviewPage>();
        QVERIFY(!QFile::exists(desk.storePath()));
        submitReview(desk, admin);
        QCOMPARE(desk.state("pay/qa/db").items.find("host")->comment, "The primary");
    }

    void faultsAndNoticesStandBesideTheFields()
    {
        Desk desk;
        desk.release("shop/dev", "a=0");
        desk.start("shop/dev");
        Admin admin(desk);
        dropFile(desk, admin, "old.properties", "a=1\nb=caf\xE9\na=3\n");
        QVERIFY2(desk.messages().contains("ine 2"), qPrintable(desk.messages()));
        QVERIFY(!desk.get<QPushButton>("importAndReview").isEnabled());
        choose(desk, "encoding", "1252");
        awaitPreview(desk);
        QVERIFY2(desk.messages().contains("lines 1 and 3"), qPrintable(desk.messages()));
        admin.click("Add to the draft");
        QCOMPARE(desk.draft("shop/dev"), "~a=3 +b=café");
    }

    void oneOfSeveralSectionsIsChosen()
    {
        Desk desk;
        desk.release("shop/dev", "a=0");
        desk.start("shop/dev");
        Admin admin(desk);
        dropFile(desk, admin, "two.yml", "a: 1\n---\nspring.profiles: prod\na: 2\n");
        choose(desk, "form", "Keys");
        awaitPreview(desk);
        QVERIFY2(desk.messages().contains("section"), qPrintable(desk.messages()));
        photograph(desk, "import-sections");
        choose(desk, "section", "prod");
        admin.click("Add to the draft");
        QTRY_VERIFY2(desk.draft("shop/dev").contains("~a=2"), qPrintable(desk.draft("shop/dev")));
    }

    void anEmptyFileNeverPrunes()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        dropFile(desk, admin, "empty.properties", "");
        admin.click(desk.get<QCheckBox>("prune"));
        awaitPreview(desk);
        QVERIFY(desk.messages().contains("would delete every key"));
        admin.press("Return");
        QCOMPARE(desk.draft("shop/dev"), "");
    }

    void suggestsWhereAFileBelongs_data()
    {
        QTest::addColumn<QString>("near");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("expected");
        QTest::newRow("a new document") << "shop/dev"
                                        << "other.yaml"
                                        << "shop/dev/other.yaml";
        QTest::newRow("the open table") << "shop/dev"
                                        << "other.csv"
                                        << "shop/dev/application";
        QTest::newRow("a table of that name") << "shop/dev"
                                              << "db.properties"
                                              << "shop/dev/db";
        QTest::newRow("a document of that name") << "shop/dev"
                                                 << "routes.yaml"
                                                 << "shop/dev/routes.yaml";
        QTest::newRow("the open document") << "shop/dev/routes.yaml"
                                           << "copy.yml"
                                           << "shop/dev/routes.yaml";
        QTest::newRow("never keys into a document") << "shop/dev/routes.yaml"
                                                    << "mail.csv"
                                                    << "shop/dev/mail";
        QTest::newRow("XML is a document") << "shop/dev"
                                           << "log.xml"
                                           << "shop/dev/log.xml";
        QTest::newRow("no stem") << "shop/dev/db"
                                 << ".env"
                                 << "shop/dev/application.env";
    }

    void suggestsWhereAFileBelongs()
    {
        QFETCH(QString, near);
        QFETCH(QString, file);
        QFETCH(QString, expected);
        Catalog catalog;
        for (const char *address : {"shop/dev", "shop/dev/db", "shop/dev/routes.yaml"})
            catalog.namespaces.push_back({address, must(Address::parse(address))});
        const Address suggested = suggestAddress(catalog, must(Address::parse(toUtf8(near))), "/tmp/" + file);
        QCOMPARE(toQString(suggested.toShortString()), expected);
    }

    void exportsTheReleaseAndNotTheDraft()
    {
        Desk desk;
        desk.release("shop/dev", "z=1 a=2");
        desk.start("shop/dev");
        desk.workspace().draft({"shop", "dev"})->set({}, "a", makeItem({"a", "draft"}));
        Admin admin(desk);
        admin.press("Ctrl+E");
        admin.click("Export…");
        admin.chooseFile(desk.path("out"));
        QTRY_VERIFY(!desk.find<ExportDialog>());
        QCOMPARE(fileContents(desk.path("out.properties")), "z=1\na=2\n");
    }

    void anAppExportsAndImportsAsAFolder()
    {
        Desk desk;
        const std::string document = "\xEF\xBB\xBFk: v\r\n";
        desk.release("shop/dev", "a=1");
        desk.release("shop/qa/eu/db", "b=2");
        desk.release("shop/qa/r.yaml", Snapshot(std::array{makeItem({"content", document})}));
        putFile(desk.path("copy/notes.md"), "mine");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+E");
        choose(desk, "what", "The app");
        admin.click("Export…");
        admin.chooseFile(desk.path("copy"));
        QTRY_VERIFY(desk.messages().contains("is not empty"));
        QVERIFY(!QFile::exists(desk.path("copy/dev")));
        admin.click("Export there");
        QTRY_VERIFY(!desk.find<ExportDialog>());

        admin.drop(desk.path("copy"), *desk.page());
        awaitPreview(desk);
        QVERIFY(desk.messages().contains("notes.md"));
        admin.press("Return");
        submitReview(desk, admin);
        QCOMPARE(desk.released("copy/dev"), "a=1");
        QCOMPARE(desk.released("copy/qa/eu/db"), "b=2");
        QCOMPARE(desk.state("copy/qa/r.yaml").items.find("content")->value.shown(), document);
    }

    void aDraftBecomesAPlanThatOpens()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        desk.workspace().draft({"shop", "dev"})->set({}, "a", makeItem({"a", "2"}));
        Admin admin(desk);
        admin.press("Ctrl+Shift+S");
        admin.chooseFile(desk.path("friday"));
        QTRY_VERIFY(QFile::exists(desk.path("friday.letoplan")));
        QCOMPARE(describe(must(loadPlan(desk.path("friday.letoplan"))).sets.at(0).entries), "~a=2");
        admin.drop(desk.path("friday.letoplan"), *desk.page());
        QVERIFY(qobject_cast<PlanPage *>(desk.page()));
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/dev"), "a=2");
    }
};

LETO_TEST(TransferTest)
#include "transfer_test.moc"
