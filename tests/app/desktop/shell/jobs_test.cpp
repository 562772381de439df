#include "app/desktop/editor/cell_editor.h"
#include "app/desktop/history/history_page.h"
#include "app/desktop/history/history_table.h"
#include "app/desktop/review/draft_review_page.h"
#include "tests/app/desktop/driver/steps.h"

#include <QClipboard>
#include <QDialog>
#include <QProcess>

using namespace leto;
using namespace leto::test;

/// What admins do every day, from the open namespace to the release, each within a budget of actions.
class JobsTest : public QObject {
    Q_OBJECT

private slots:
    void editTenKeysAndRelease()
    {
        Desk desk;
        desk.release("shop/dev", "a=1 b=2 c=3 d=4 e=5 f=6 g=7 h=8 i=9");
        desk.start("shop/dev");
        Admin admin(desk);
        for (const char *key : {"a", "c", "e", "g"})
            setValue(desk, admin, key, "new");
        admin.click(gridOf(desk), "b");
        admin.click(gridOf(desk), "d", -1, Qt::ControlModifier);
        admin.click(gridOf(desk), "h", -1, Qt::ControlModifier);
        admin.press("Del");
        admin.press("Ctrl+N");
        for (const char *key : {"x", "y", "z"}) {
            admin.fill(key, "Tab");
            admin.fill("0", "Return");
        }
        admin.press("Ctrl+S");
        QCOMPARE(countEntries(desk.get<DraftReviewPage>().ticked()), (EntryCounts{3, 4, 3}));
        submitReview(desk, admin);

        QCOMPARE(desk.released("shop/dev"), "a=new c=new e=new f=6 g=new i=9 x=0 y=0 z=0");
        QCOMPARE(desk.state("shop/dev").release.number, 2);
        QCOMPARE(desk.tabTitles(), QStringList{"shop/dev/application"});
        QCOMPARE_LE(admin.actions(), 21);
    }

    void pasteFiftyRowsAndRelease()
    {
        Desk desk;
        desk.release("shop/dev", "key7=old other=1");
        QString rows;
        for (int i = 0; i < 50; ++i)
            rows += QString("key%1\t00%1\tAbout %1\r\n").arg(i);
        desk.start("shop/dev");
        QApplication::clipboard()->setText(rows);
        Admin admin(desk);
        admin.press("Ctrl+V");
        admin.press("Ctrl+S");
        submitReview(desk, admin);

        const NamespaceState state = desk.state("shop/dev");
        QCOMPARE(state.release.counts, (EntryCounts{49, 1, 0}));
        QCOMPARE(*state.items.find("key7"), (Item{"key7", "007", "About 7"}));
        QCOMPARE_LE(admin.actions(), 3);
    }

    void findWhoChangedAKeyAndRollBack()
    {
        Desk desk;
        desk.release("shop/dev", "a=1 limit=50");
        desk.release("shop/dev", snapshotOf("a=1 limit=0"), "Lift the limit");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.click(gridOf(desk), "limit");
        admin.press("Ctrl+Shift+H");
        const HistoryPage &history = desk.get<HistoryPage>();
        QTRY_VERIFY(history.selectedRelease());
        QCOMPARE(history.selectedRelease()->title, "Lift the limit");
        QVERIFY(cellWith(desk.get<HistoryTable>(), toQString(desk.catalog().user)).isValid());
        admin.press("Ctrl+R");
        submitReview(desk, admin);

        QCOMPARE(desk.released("shop/dev"), "a=1 limit=50");
        QCOMPARE(desk.state("shop/dev").release.origin, Origin::Rollback);
        QCOMPARE_LE(admin.actions(), 4);
    }

    void oneChangeSpansEnvironments()
    {
        Desk desk;
        desk.release("shop/dev", "host=old");
        desk.release("shop/prod/db", "host=old");
        desk.start("shop/dev");
        Admin admin(desk);
        setValue(desk, admin, "host", "new");
        admin.goTo("prod db");
        admin.click(gridOf(desk), "host", GridModel::ValueColumn);
        admin.fill("typed");
        admin.press("Ctrl+S");
        admin.press("Ctrl+Return");
        QCOMPARE(desk.released("shop/dev"), "host=old");
        admin.press("Return");

        QTRY_COMPARE(desk.tabTitles(), QStringList({"shop/dev/application", "shop/prod/db"}));
        QCOMPARE(desk.released("shop/dev"), "host=new");
        QCOMPARE(desk.released("shop/prod/db"), "host=typed");
        QCOMPARE(desk.state("shop/dev").release.changeId, desk.state("shop/prod/db").release.changeId);
    }

    void aReleaseByLetoctlLeavesTheDraftAlone()
    {
        Desk desk;
        desk.release("shop/dev", "a=1 b=2 c=3");
        desk.start("shop/dev");
        Admin admin(desk);
        setValue(desk, admin, "a", "mine");
        admin.click(gridOf(desk), "c", GridModel::ValueColumn);
        admin.fill("half");

        QCOMPARE(QProcess::execute(programPath("letoctl"), {"-c", desk.storePath(), "set", "shop/dev", "b=theirs"}), 0);
        QTRY_VERIFY_WITH_TIMEOUT(cellWith(gridOf(desk), "theirs").isValid(), 30'000);
        QCOMPARE(desk.get<CellEditor>().text(), "half");
        admin.fill("way", "Return");
        QCOMPARE(desk.draft("shop/dev"), "~a=mine ~c=halfway");
        admin.press("Ctrl+S");
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/dev"), "a=mine b=theirs c=halfway");
    }
};

LETO_TEST(JobsTest)
#include "jobs_test.moc"
