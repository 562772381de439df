#include "app/desktop/editor/cell_editor.h"
#include "app/desktop/look/exact_text_edit.h"
#include "app/desktop/review/confirm_bar.h"
#include "app/desktop/review/line_diff_view.h"
#include "tests/app/desktop/driver/compare_steps.h"
#include "tests/app/desktop/driver/steps.h"

#include <QHeaderView>
#include <QRandomGenerator>

using namespace leto;
using namespace leto::test;

class PushingTest : public QObject {
    Q_OBJECT

    static void prepareLaunch(Desk &desk)
    {
        desk.release("shop/dev", "name=shop a=2 b=2 log=debug new=1 c=2 host=d");
        desk.release("shop/staging", "name=shop a=2 b=2 log=info new=1 c=2 host=s");
        desk.release("shop/prod", "name=shop a=1 b=1 log=info c=1 old=1 host=p");
        desk.start("shop/staging");
    }

    static constexpr const char *Launched = "name=shop a=2 b=2 log=info new=1 c=2 host=p";

private slots:
    void fiveKeysReachProdInTenActions()
    {
        Desk desk;
        prepareLaunch(desk);
        Admin admin(desk);
        admin.press("Ctrl+D");
        QCOMPARE(columnsShown(desk), "dev staging prod");
        QCOMPARE(keysShown(desk), "a b log new c old host");
        QCOMPARE(rowShown(desk, "old"), "- - 1");
        QCOMPARE(rowShown(desk, "host"), "d ~s ~p");
        clickCell(desk, admin, "a", "staging");
        for (const char *key : {"b", "new", "c", "old"})
            clickCell(desk, admin, key, "staging", Qt::ControlModifier);
        admin.press("Alt+Right");
        QCOMPARE(desk.draft("shop/prod"), "~a=2 ~b=2 +new=1>log ~c=2 -old");
        admin.press("Ctrl+S");
        admin.press("Ctrl+Return");
        QVERIFY(desk.find<ConfirmBar>());
        admin.press("Return");
        QTRY_COMPARE(desk.released("shop/prod"), Launched);
        QCOMPARE(admin.actions(), 10);
        QCOMPARE(desk.state("shop/prod").release.number, 2);
        QTRY_COMPARE(keysShown(desk), "log host");
    }

    void theKeyboardAloneDoesItInTenActions()
    {
        Desk desk;
        prepareLaunch(desk);
        Admin admin(desk);
        admin.press("Ctrl+D");
        comparisonOf(desk);
        for (int row = 0; row < 5; ++row)
            admin.press("Shift+Down");
        admin.press("Alt+Right");
        admin.press("Ctrl+S");
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/prod"), Launched);
        QCOMPARE(admin.actions(), 10);
    }

    void spaceCollectsScatteredKeysForAChosenColumn()
    {
        Desk desk;
        prepareLaunch(desk);
        Admin admin(desk);
        admin.press("Ctrl+D");
        comparisonOf(desk);
        for (const char *keys : {"Left", "Space", "Down", "Space", "Down", "Down", "Space", "Alt+Shift+Right", "2"})
            admin.press(keys);
        QCOMPARE(desk.draft("shop/prod"), "~a=2 ~log=debug -old");
        QCOMPARE(desk.draft("shop/staging"), "");
    }

    void clicksOnKeysSelectInTheCurrentColumn()
    {
        Desk desk;
        prepareLaunch(desk);
        Admin admin(desk);
        admin.press("Ctrl+D");
        QHeaderView &keys = *comparisonOf(desk).verticalHeader();
        admin.click(*keys.viewport(), {40, keys.sectionViewportPosition(1) + 8});
        admin.click(*keys.viewport(), {40, keys.sectionViewportPosition(4) + 8}, Qt::ControlModifier);
        admin.click("Push to prod");
        QCOMPARE(desk.draft("shop/prod"), "~b=2 ~c=2");
    }

    void oneGestureOverSeveralDraftsIsOneUndoStep()
    {
        Desk desk;
        prepareLaunch(desk);
        Admin admin(desk);
        admin.press("Ctrl+D");
        clickCell(desk, admin, "a", "dev");
        clickCell(desk, admin, "a", "prod", Qt::ShiftModifier);
        admin.fill("7", "Return");
        QCOMPARE(rowShown(desk, "a"), "7 7 7");
        clickCell(desk, admin, "old", "prod");
        admin.press("Alt+Left");
        QCOMPARE(rowShown(desk, "old"), "- 1 1");
        admin.press("Ctrl+Z");
        QCOMPARE(rowShown(desk, "old"), "- - 1");
        admin.press("Ctrl+Z");
        QCOMPARE(rowShown(desk, "a"), "2 2 ~1");
        QVERIFY(desk.workspace().openDrafts().empty());
        admin.press("Ctrl+Shift+Z");
        QCOMPARE(rowShown(desk, "a"), "7 7 7");
        admin.click("Discard");
        QVERIFY(desk.workspace().openDrafts().empty());
        admin.click("Undo");
        QCOMPARE(rowShown(desk, "a"), "7 7 7");
    }

    void cellsAreFilledDeletedAndReverted()
    {
        Desk desk;
        prepareLaunch(desk);
        Admin admin(desk);
        admin.press("Ctrl+D");
        clickCell(desk, admin, "new", "prod");
        admin.fill("5", "Escape");
        QCOMPARE(desk.draft("shop/prod"), "");
        admin.fill("5", "Return");
        admin.press("Del");
        QCOMPARE(desk.draft("shop/prod"), "+new=5 -c");
        admin.press("Del");
        clickCell(desk, admin, "new", "prod");
        admin.press("Ctrl+C");
        admin.press("Ctrl+Alt+Z");
        QCOMPARE(desk.draft("shop/prod"), "");
        clickCell(desk, admin, "b", "dev");
        admin.press("Ctrl+V");
        QCOMPARE(desk.draft("shop/dev"), "~b=5");
    }

    void aMissingNamespaceIsCreatedByAPush()
    {
        Desk desk;
        desk.release("shop/dev/db", "pool=4 host=d");
        desk.release("shop/prod", "a=1");
        desk.start("shop/dev/db");
        Admin admin(desk);
        admin.press("Ctrl+D");
        QCOMPARE(rowShown(desk, "pool"), "4 -");
        for (const char *keys : {"Ctrl+A", "Alt+Right", "Ctrl+S"})
            admin.press(keys);
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/prod/db"), "pool=4 host=d");
        QTRY_COMPARE(keysShown(desk), "");
    }

    void aReleaseArrivesWithoutDisturbingAnEdit()
    {
        Desk desk;
        prepareLaunch(desk);
        Admin admin(desk);
        admin.press("Ctrl+D");
        clickCell(desk, admin, "c", "prod");
        admin.fill("9");
        desk.release("shop/prod", "name=other a=2 b=1 log=info c=3 old=1 host=p");
        QTRY_COMPARE(keysShown(desk), "name b log new c old host");
        const CompareTable &table = comparisonOf(desk);
        QCOMPARE(desk.get<CellEditor>().geometry(), table.visualRect(table.currentIndex()));
        admin.fill("9", "Return");
        QCOMPARE(rowShown(desk, "c"), "2 2 ~99");
        QCOMPARE(desk.workspace().draft({"shop", "prod"})->table().conflictCount(), 1U);
    }

    void textInACellSurvivesQuitting()
    {
        Desk desk;
        prepareLaunch(desk);
        Admin admin(desk);
        admin.press("Ctrl+D");
        clickCell(desk, admin, "a", "prod");
        admin.fill("42");
        desk.quit();
        desk.start();
        QCOMPARE(rowShown(desk, "a"), "2 2 ~42");
    }

    void documentsAreComparedAndEditedByLine()
    {
        Desk desk;
        const auto document = [](const char *text) { return Snapshot(std::array{makeItem({"content", text})}); };
        desk.release("shop/dev/notes.txt", document("one\r\ntwo\r\n"));
        desk.release("shop/prod/notes.txt", document("one\r\n2\r\n"));
        desk.start("shop/prod/notes.txt");
        Admin admin(desk);
        admin.press("Ctrl+D");
        comparisonOf(desk);
        QCOMPARE(desk.get<LineDiffView>().lines().size(), 2U);
        admin.press("Return");
        QVERIFY(desk.get<ExactTextEdit>().hasFocus());
        admin.fill("x", "Escape");
        QVERIFY(comparisonOf(desk).hasFocus());
        QCOMPARE(
            desk.workspace().draft({"shop", "prod", "default", "notes.txt"})->edited().find("content")->value.shown(),
            "xone\r\n2\r\n");
    }

    void theTableFollowsItsDraftsThroughAnyGestures()
    {
        Desk desk;
        prepareLaunch(desk);
        Admin admin(desk);
        admin.press("Ctrl+D");
        const CompareSheet &sheet = comparisonOf(desk).compareModel().sheet();
        const std::array gestures{"Up",         "Down",         "Down",       "Left",        "Right",
                                  "Shift+Down", "Space",        "Del",        "Alt+Left",    "Alt+Right",
                                  "Ctrl+Z",     "Ctrl+Shift+Z", "Ctrl+Alt+Z", "Ctrl+Shift+C"};
        QRandomGenerator random(5);
        constexpr int Steps = 120;
        for (int step = 0; step < Steps; ++step) {
            admin.press(gestures.at(random.bounded(int(gestures.size()))));
            for (int column = 0; column < sheet.columnCount(); ++column) {
                const Snapshot &edited = sheet.column(column).draft()->edited();
                for (std::size_t row = 0; row < sheet.comparison().rowCount(); ++row)
                    QVERIFY(sameItem(sheet.item({row, column}), edited.find(sheet.comparison().key(row))));
            }
        }
        QVERIFY(!desk.workspace().openDrafts().empty());
        for (int step = 0; step < Steps && !desk.workspace().openDrafts().empty(); ++step)
            admin.press("Ctrl+Z");
        QVERIFY(desk.workspace().openDrafts().empty());
    }

    void aRenameInTheEditorShowsHere()
    {
        Desk desk;
        prepareLaunch(desk);
        Admin admin(desk);
        admin.press("Ctrl+D");
        admin.press("Ctrl+Tab");
        for (const auto &[from, to] : {std::pair("name", "title"), std::pair("title", "label")}) {
            admin.click(gridOf(desk), from);
            admin.fill(to, "Return");
        }
        admin.press("Ctrl+D");
        QCOMPARE(keysShown(desk), "name a b log new c old host label");
        QCOMPARE(rowShown(desk, "name"), "shop - shop");
    }
};

LETO_TEST(PushingTest)
#include "pushing_test.moc"
