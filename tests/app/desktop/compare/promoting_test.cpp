#include "app/desktop/review/change_table.h"
#include "tests/app/desktop/driver/compare_steps.h"
#include "tests/app/desktop/driver/steps.h"

#include <QCheckBox>
#include <QLabel>
#include <QTreeView>

using namespace leto;
using namespace leto::test;

class PromotingTest : public QObject {
    Q_OBJECT

    static void mark(const Desk &desk, const std::string &key)
    {
        must(desk.colleague().changeMarks({{"shop", "application", key}}, Marking::Set).result());
    }

    static QString overviewShown(const Desk &desk)
    {
        const QAbstractItemModel &model = *desk.get<QTableView>("overview").model();
        QStringList rows;
        for (int row = 0; row < model.rowCount(); ++row) {
            QStringList cells;
            for (int column = 0; column < model.columnCount(); ++column)
                cells += model.index(row, column).data().toString();
            rows += cells.join(", ");
        }
        return rows.join("; ");
    }

private slots:
    void aDeletionIsOfferedUntickedAndAMarkedKeyIsSkipped_data()
    {
        QTest::addColumn<bool>("ticksDeletion");
        QTest::addColumn<QString>("expected");
        QTest::newRow("left") << false << "old=1 host=p new=2";
        QTest::newRow("ticked") << true << "host=p new=2";
    }

    void aDeletionIsOfferedUntickedAndAMarkedKeyIsSkipped()
    {
        QFETCH(bool, ticksDeletion);
        QFETCH(QString, expected);
        Desk desk;
        desk.release("shop/dev", "host=d new=2");
        desk.release("shop/prod", "old=1 host=p");
        mark(desk, "host");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+D");
        comparisonOf(desk);
        admin.click("Promote…");
        // Even the only target there is waits for the user.
        QVERIFY(!desk.get<QCheckBox>().isChecked());
        admin.press("Return");
        QVERIFY(desk.messages().contains("Tick at least one target"));
        admin.click("prod");
        QTRY_VERIFY(desk.get<QLabel>("outcome").text().contains("host"));
        admin.click("Review…");
        auto &review = desk.get<ChangeTable>();
        if (ticksDeletion) {
            admin.click(review, "old");
            admin.press("Space");
        }
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/prod"), expected);
        QCOMPARE(desk.state("shop/prod").release.origin, Origin::Promotion);
    }

    void selectedKeysGoToSeveralTargetsByKeyboard()
    {
        Desk desk;
        desk.release("shop/dev", "a=2 host=d b=2");
        desk.release("shop/staging", "a=1 host=s old=1 b=1");
        desk.release("shop/prod", "a=1 host=p b=1");
        mark(desk, "host");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+D");
        comparisonOf(desk);
        for (const char *keys :
             {"Ctrl+Shift+C", "Shift+Down", "Shift+Down", "Ctrl+Alt+P", "Space", "Tab", "Space", "Return"})
            admin.press(keys);
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/staging"), "a=2 host=s old=1 b=1");
        QCOMPARE(desk.released("shop/prod"), "a=2 host=p b=1");
        QCOMPARE(desk.state("shop/prod").release.changeId, desk.state("shop/staging").release.changeId);
    }

    void aReleaseCarriesOnlyWhatItChanged()
    {
        Desk desk;
        desk.release("shop/dev", "a=2 b=1");
        desk.release("shop/dev", "a=2 b=2");
        desk.release("shop/prod", "a=1 b=1");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+Shift+H");
        admin.press("Ctrl+F");
        admin.press("Backspace");
        QTRY_VERIFY(cellWith(desk.get<ChangeTable>(), "b").isValid());
        admin.click("Promote this release…");
        admin.click("prod");
        admin.click("Review…");
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/prod"), "a=1 b=2");
    }

    void theOverviewLeadsToTheDetailAndPromotesTheApp()
    {
        Desk desk;
        desk.release("shop/dev", "a=2 b=2 host=d");
        desk.release("shop/prod", "a=1 host=p");
        desk.release("shop/dev/db", "pool=4");
        desk.start("shop/dev");
        Admin admin(desk);
        admin.press("Ctrl+Shift+E");
        QTRY_COMPARE(overviewShown(desk), "application, baseline, 3 differences; db, baseline, missing");
        mark(desk, "host");
        QTRY_VERIFY(overviewShown(desk).contains("2 differences"));
        admin.click(desk.get<QTableView>("overview"), "2 differences");
        QCOMPARE(keysShown(desk), "a b");
        QCOMPARE(desk.page()->currentAddress()->env, "prod");

        admin.click("Overview");
        admin.press("Left");
        admin.click("Promote…");
        admin.click("prod");
        admin.click("Review…");
        submitReview(desk, admin);
        QCOMPARE(desk.released("shop/prod"), "a=2 b=2 host=p");
        QCOMPARE(desk.released("shop/prod/db"), "pool=4");
        QTRY_COMPARE(overviewShown(desk), "application, in sync, in sync; db, in sync, in sync");
    }

    void theOrderOfEnvironmentsIsSetFromTheTree()
    {
        Desk desk;
        for (const char *address : {"shop/dev", "shop/staging", "shop/prod"})
            desk.release(address, "a=1");
        desk.start("shop/dev");
        Admin admin(desk);
        auto &tree = desk.get<QTreeView>();
        admin.chooseFromMenu(tree, "application", "Compare across");
        QCOMPARE(columnsShown(desk), "dev staging prod");
        admin.chooseFromMenu(tree, "shop", "Order the environments");
        admin.click("Later");
        admin.click("Save");
        QTRY_COMPARE(columnsShown(desk), "staging dev prod");
        QVERIFY(desk.catalog().isProtected("prod"));
    }
};

LETO_TEST(PromotingTest)
#include "promoting_test.moc"
