#include "app/desktop/across/across_page.h"
#include "app/desktop/across/across_table.h"
#include "app/desktop/tree/namespace_tree.h"
#include "tests/app/desktop/driver/steps.h"

#include <QClipboard>
#include <QLineEdit>

using namespace leto;
using namespace leto::test;

class AcrossTest : public QObject {
    Q_OBJECT

    /// "bank: 4 -; shop: 8 x"
    static QString cellsOf(const Desk &desk)
    {
        const QAbstractItemModel &model = *desk.get<AcrossTable>().model();
        QStringList rows;
        for (int row = 0; row < model.rowCount(); ++row) {
            rows << model.headerData(row, Qt::Vertical).toString() + ':';
            for (int column = 0; column < model.columnCount(); ++column)
                rows.last() += ' '
                    + (model.index(row, column).data().isValid() ? model.index(row, column).data().toString() : "-");
        }
        return rows.join("; ");
    }

private slots:
    void setOneKeyInProdOfThirtyAppsAndRelease()
    {
        Desk desk;
        for (int app = 0; app < 30; ++app) {
            desk.release("app" + std::to_string(app) + "/dev", "a=1");
            if (app % 2 == 0)
                desk.release("app" + std::to_string(app) + "/prod", "a=1");
            else
                desk.release("app" + std::to_string(app) + "/prod/application.yml",
                             Snapshot(std::array{makeItem({"content", "a: 1 # One\n"})}));
        }
        desk.start();
        Admin admin(desk);
        admin.press("Ctrl+Shift+X");
        admin.fill("*/prod/*", "Return");
        admin.fill("log.level=warn", "Return");
        QTRY_COMPARE(desk.workspace().openDrafts().size(), 30U);
        admin.press("Ctrl+S");
        admin.press("Ctrl+Return");
        admin.press("Return");

        QTRY_COMPARE(desk.released("app28/prod"), "a=1 log.level=warn");
        QCOMPARE(desk.state("app7/prod/application.yml").items.find("content")->value.shown(),
                 "a: 1 # One\nlog:\n  level: warn\n");
        QCOMPARE(desk.state("app7/prod/application.yml").release.changeId, desk.state("app0/prod").release.changeId);
        QCOMPARE(desk.released("app3/dev"), "a=1");
        QCOMPARE_LE(admin.actions(), 6);
    }

    void itShowsWhoLacksAKeyAndIsEditedLikeAnyGrid()
    {
        Desk desk;
        desk.release("bank/prod", "host=b pool=4");
        desk.release("blog/prod", "pool=4");
        desk.release("shop/prod", "host=s pool=16");
        desk.start("shop/prod");
        Admin admin(desk);
        admin.press("Ctrl+Shift+X");
        QTRY_COMPARE(cellsOf(desk), "bank: b 4; blog: - 4; shop: s 16");
        auto &table = desk.get<AcrossTable>();
        QCOMPARE(table.model()->headerData(0, Qt::Horizontal).toString(), "host (2 of 3)");
        QVERIFY(table.model()->index(2, 1).data(Qt::ToolTipRole).toString().contains("stands out"));

        admin.click(table, "16");
        admin.fill("8");
        desk.release("shop/prod", "host=s new=1 pool=16");
        desk.settle();
        admin.press("Return");
        QCOMPARE(desk.draft("shop/prod"), "~pool=8");
        admin.click(table, "b");
        admin.click(table, "s", -1, Qt::ShiftModifier);
        QGuiApplication::clipboard()->setText("db");
        admin.press("Ctrl+V");
        QTRY_COMPARE(cellsOf(desk), "bank: db - 4; blog: db - 4; shop: db 1 8");
        admin.press("Del");
        QTRY_COMPARE(cellsOf(desk), "bank: - - 4; blog: - - 4; shop: - 1 8");
        admin.press("Ctrl+Z");
        admin.press("Ctrl+Z");
        admin.click("Keys as rows");
        QTRY_COMPARE(cellsOf(desk), "host (2 of 3): b - s; new (1 of 3): - - 1; pool: 4 4 8");
    }

    void aSelectionInTheTreeAndSearchResultsOpenInIt()
    {
        Desk desk;
        desk.release("bank/prod", "host=old.db pool=4");
        desk.release("blog/prod", "pool=5");
        desk.release("shop/prod", "url=old.db pool=6");
        desk.start();
        Admin admin(desk);
        auto &tree = desk.get<NamespaceTree>();
        admin.click(tree, "bank");
        admin.click(tree, "blog", -1, Qt::ControlModifier);
        admin.press("Ctrl+Shift+X");
        QTRY_COMPARE(cellsOf(desk), "bank: old.db 4; blog: - 5");

        admin.press("Ctrl+Shift+F");
        admin.fill("old.db");
        admin.click(desk.get<QWidget>("editResults"));
        QTRY_COMPARE(cellsOf(desk), "bank: old.db -; shop: - old.db");
    }
};

LETO_TEST(AcrossTest)

#include "across_test.moc"
