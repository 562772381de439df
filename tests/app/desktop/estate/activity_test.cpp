#include "app/desktop/history/activity_page.h"
#include "app/desktop/history/history_page.h"
#include "app/desktop/history/history_table.h"
#include "app/desktop/look/text_table.h"
#include "app/desktop/review/change_review_page.h"
#include "tests/app/desktop/driver/steps.h"
#include "tests/support/service/changes.h"

#include <QLineEdit>
#include <QPushButton>

using namespace leto;
using namespace leto::test;

class ActivityPageTest : public QObject {
    Q_OBJECT

private slots:
    void findTheLastChangeToProdAndRevertIt()
    {
        Desk desk;
        desk.release("shop/prod", "a=1");
        desk.release("bank/prod", "a=1");
        Change both = changeTo(desk.colleague(), "shop/prod", "a=2");
        both.sets.push_back(changeTo(desk.colleague(), "bank/prod", "a=2").sets.front());
        must(desk.colleague().submit(both).result());
        desk.release("shop/dev", "a=7");
        desk.start();
        Admin admin(desk);
        admin.press("Ctrl+Shift+Y");
        admin.fill("prod", "Return");
        QTRY_VERIFY(desk.get<QPushButton>("revert").isEnabled());
        QVERIFY(cellWith(desk.get<TextTable>("changes"), "prod: shop, bank").isValid());
        admin.press("Ctrl+R");
        desk.get<ChangeReviewPage>();
        admin.press("Ctrl+Return");
        admin.press("Return");

        QTRY_COMPARE(desk.released("shop/prod") + desk.released("bank/prod") + desk.released("shop/dev"), "a=1a=1a=7");
        QCOMPARE_LE(admin.actions(), 5);
        QTRY_COMPARE(desk.get<TextTable>("changes").model()->rowCount(), 4);
    }

    void anEnvironmentGoesBackToBeforeAChange()
    {
        Desk desk;
        desk.release("shop/dev", "a=1");
        desk.release("shop/dev", snapshotOf("a=2"), "Bad");
        desk.release("shop/dev", "a=2 b=1");
        desk.start();
        Admin admin(desk);
        admin.press("Ctrl+Shift+Y");
        admin.fill("shop/dev", "Return");
        admin.click(desk.get<TextTable>("changes"), "Bad");
        admin.click(desk.get<QPushButton>("rollBackBefore"));
        admin.click("Review…");
        desk.get<ChangeReviewPage>();
        admin.press("Ctrl+Return");
        QTRY_COMPARE(desk.released("shop/dev"), "a=1");
    }

    void historyOpensUnfilteredAndAKeysHistoryRollsBackThatKeyAlone()
    {
        Desk desk;
        for (const char *pairs : {"a=1", "a=2", "a=2 b=1", "a=2 b=1 c=1"})
            desk.release("shop/dev", pairs);
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+Shift+H");
        QTRY_COMPARE(desk.get<HistoryTable>().model()->rowCount(), 4);
        admin.press("Ctrl+F");
        admin.fill("a");
        admin.press("Escape");
        QTRY_COMPARE(desk.get<HistoryTable>().model()->rowCount(), 2);
        admin.click(desk.get<QPushButton>("rollBackBefore"));
        desk.get<ChangeReviewPage>();
        admin.press("Ctrl+Return");
        QTRY_COMPARE(desk.released("shop/dev"), "a=1 b=1 c=1");
    }
};

LETO_TEST(ActivityPageTest)

#include "activity_test.moc"
