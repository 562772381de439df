#include "app/desktop/review/draft_review_page.h"
#include "app/desktop/review/plan_page.h"
#include "app/desktop/transfer/export_dialog.h"
#include "app/desktop/transfer/import_dialog.h"
#include "core/formats/plan/plan.h"
#include "tests/app/desktop/driver/steps.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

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
        dropFile(desk, admin, "new.yaml", "a: 01\nc:\n  d: no\n");
        QCOMPARE(desk.draft("shop/dev"), "");
        admin.press("Return");
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/dev"), "a=01 b=2 c.d=no");
        QCOMPARE(desk.state("shop/dev").release.origin, Origin::Import);
        QCOMPARE(admin.actions(), 3);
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
        awaitPreview(desk);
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

    void oneOfSeveralYamlDocumentsIsChosen()
    {
        Desk desk;
        desk.release("shop/dev", "a=0");
        desk.start("shop/dev");
        Admin admin(desk);
        dropFile(desk, admin, "two.yml", "a: 1\n---\na: 2\n");
        QVERIFY(desk.messages().contains("document"));
        desk.get<QSpinBox>("yamlDocument").setValue(2);
        admin.click("Add to the draft");
        QTRY_COMPARE(desk.draft("shop/dev"), "~a=2");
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
        QTest::newRow("the open table") << "shop/dev"
                                        << "other.yaml"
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
                                 << "shop/dev/db";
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
