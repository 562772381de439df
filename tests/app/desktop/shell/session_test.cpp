#include "app/desktop/look/empty_state.h"
#include "app/desktop/review/plan_page.h"
#include "app/desktop/shell/palette.h"
#include "core/formats/plan/plan.h"
#include "core/model/change/compose.h"
#include "tests/app/desktop/driver/steps.h"

#include <QDir>
#include <QHeaderView>
#include <QListWidget>
#include <QMessageBox>
#include <QSplitter>
#include <QTableView>

using namespace leto;
using namespace leto::test;

class SessionTest : public QObject {
    Q_OBJECT

private slots:
    void aNewcomerReleasesFromTheSample()
    {
        Desk desk;
        desk.start();
        QVERIFY(!QFile::exists(desk.storePath()));
        Admin admin(desk);
        admin.press("Return");
        QTRY_COMPARE_WITH_TIMEOUT(desk.tabTitles(), QStringList{"shop/dev/application"}, 30'000);
        const ReleaseNumber before = desk.state("shop/dev").release.number;
        QVERIFY(before >= 3);
        QVERIFY(desk.state("shop/dev").items != desk.state("shop/prod").items);
        setValue(desk, admin, "server.port", "9090");
        admin.press("Ctrl+S");
        submitReview(desk, admin);
        QCOMPARE(desk.state("shop/dev").release.number, before + 1);
        QCOMPARE(desk.state("shop/dev").items.find("server.port")->value.shown(), "9090");
    }

    void theLayoutComesBack()
    {
        Desk desk;
        for (const char *address : {"shop/dev", "shop/prod/db", "Mail/dev", "gone/dev"})
            desk.release(address, "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.goTo("gone");
        admin.goTo("mail");
        admin.press("Ctrl+Shift+H");
        admin.goTo("sh pro db");
        desk.window().resize(1111, 666);
        desk.settle();
        desk.get<QSplitter>().setSizes({300, 810});
        gridOf(desk).setColumnWidth(GridModel::KeyColumn, 333);
        const QList<int> sizes = desk.get<QSplitter>().sizes();
        QStringList titles = desk.tabTitles();
        desk.quit();
        QVERIFY(isOwnerOnly(desk.path("config/window.json")));

        must(desk.colleague().submit(must(deletionOf(desk.catalog(), {{"gone"}}))).result());
        desk.start();
        QVERIFY(titles.removeOne("gone/dev/application"));
        QCOMPARE(desk.tabTitles(), titles);
        QCOMPARE(desk.page()->title(), "shop/prod/db");
        QCOMPARE(desk.window().size(), QSize(1111, 666));
        QCOMPARE(desk.get<QSplitter>().sizes(), sizes);
        QCOMPARE(gridOf(desk).columnWidth(GridModel::KeyColumn), 333);
    }

    void damagedSettingsAreDefaults()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        putFile(desk.path("config/window.json"), R"({"geometry": 7, "sessions": [)");
        desk.start("shop/dev");
        desk.quit();
        desk.start();
        QCOMPARE(desk.tabTitles(), QStringList{"shop/dev/application"});
    }

    void textInACellSurvivesClosingTheWindow()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.click(gridOf(desk), "a", GridModel::ValueColumn);
        admin.fill("half typ");
        desk.quit();
        desk.start();
        QCOMPARE(desk.draft("shop/dev"), "~a=half typ");
        QCOMPARE(desk.tabTitles(), QStringList{"shop/dev/application ●"});
    }

    void textInACellSurvivesClosingTheTab()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.click(gridOf(desk), "a", GridModel::ValueColumn);
        admin.fill("half");
        admin.press("Ctrl+W");
        QCOMPARE(desk.tabTitles(), QStringList());
        QCOMPARE(desk.draft("shop/dev"), "~a=half");
    }

    void closingAsksIfADraftCannotBeSaved()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        putFile(desk.path("drafts"), "a file where the folder should be");
        desk.start("shop/dev");
        Admin admin(desk);
        setValue(desk, admin, "a", "2");
        admin.press("Ctrl+Q");
        QVERIFY(desk.get<QMessageBox>().text().contains("cannot be saved"));
        admin.press("Return");
        QVERIFY(desk.window().isVisible());

        QVERIFY(QFile::remove(desk.path("drafts")));
        desk.quit();
        desk.start();
        QCOMPARE(desk.draft("shop/dev"), "~a=2");
    }

    void aPlanNeedsNoStoreAndItsEditsAreNotDroppedSilently()
    {
        Desk desk;
        const NamespaceInfo elsewhere{newId(), {"shop", "dev"}};
        must(savePlan(desk.path("x.letoplan"),
                      makeChange({newId()}, {editOf(elsewhere, diff({}, snapshotOf("a=1 b=2")))})));
        desk.start();
        desk.window().openPlan(desk.path("x.letoplan"));
        Admin admin(desk);
        admin.click(desk.get<QTableView>(), "b", ChangeModel::AfterColumn);
        admin.press("Space");
        QCOMPARE(countEntries(desk.get<PlanPage>().ticked()).total(), 1);
        for (const char *keys : {"Ctrl+W", "Ctrl+Q"}) {
            admin.press(keys);
            desk.get<QMessageBox>();
            admin.press("Esc");
            QVERIFY(desk.find<PlanPage>());
        }
        admin.press("Ctrl+W");
        admin.click("Close anyway");
        QTRY_VERIFY(!desk.page());
        desk.quit();
        QCOMPARE(QDir(desk.path({})).entryList({"store*"}), QStringList());
    }

    void aFileThatIsNoStoreIsExplainedAndLeftAlone()
    {
        Desk desk;
        putFile(desk.storePath(), "These are my notes, and no database.");
        desk.start("shop/dev");
        QCOMPARE(desk.get<EmptyState>().heading(), "The store cannot be opened");
        QCOMPARE(fileContents(desk.storePath()), "These are my notes, and no database.");
        QVERIFY(QFile::remove(desk.storePath()));
        Admin(desk).click("Try again");
        QCOMPARE(desk.get<EmptyState>().heading(), "Welcome to Leto");
    }

    void anUnknownAddressIsNamed()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.start("shop/qa");
        QVERIFY(desk.messages().contains("shop has no environment qa"));
        QVERIFY(!desk.page());
    }

    void closingATabReturnsToTheOneBefore()
    {
        Desk desk;
        for (const char *address : {"a/dev", "b/dev", "c/dev"})
            desk.release(address, "a=1");
        desk.start("a/dev");
        Admin admin(desk);
        for (const char *query : {"b/", "c/", "a/dev", "c/"})
            admin.goTo(query);
        QCOMPARE(desk.tabTitles().size(), 3);
        admin.press("Ctrl+W");
        QCOMPARE(desk.page()->title(), "a/dev/application");
        QVERIFY(gridOf(desk).hasFocus());
    }

    void thePaletteRanksWholeWordsFirst()
    {
        QVERIFY(matchScore("db", "shop/dev/db") > matchScore("db", "shop/dev/dbproxy"));
        QVERIFY(matchScore("db", "shop/dev/dbproxy") > matchScore("db", "shop/dev/mongodb"));
        QVERIFY(matchScore("db", "shop/dev/mongodb") > matchScore("db", "shop/dev/jobs"));
        QVERIFY(matchScore("db", "shop/dev/jobs"));
        QVERIFY(!matchScore("db prod", "shop/dev/db"));
    }

    void thePaletteRunsCommandsAndGivesTheFocusBack()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+P");
        admin.fill("zzz", "Return");
        QVERIFY(desk.find<Palette>());
        admin.press("Esc");
        QVERIFY(!desk.find<Palette>());
        QVERIFY(gridOf(desk).hasFocus());
        admin.goTo("keyboard");
        QVERIFY(desk.find<QDialog>("shortcutSheet"));
    }

    void noTwoCommandsShareAShortcut()
    {
        QSet<QKeySequence> seen;
        for (const CommandInfo &info : commands()) {
            QCOMPARE(&infoOf(info.command), &info);
            for (const QKeySequence &keys : info.shortcuts) {
                QVERIFY2(keys[0].key() != Qt::Key_unknown && !seen.contains(keys), info.name);
                seen.insert(keys);
            }
        }
    }
};

LETO_TEST(SessionTest)
#include "session_test.moc"
