#include "app/desktop/history/history_model.h"
#include "app/desktop/history/history_page.h"
#include "app/desktop/look/empty_state.h"
#include "tests/app/desktop/stage/stage.h"

#include <QTextDocumentFragment>

using namespace leto;
using namespace leto::test;

class HistoryTest : public QObject {
    Q_OBJECT

    static HistoryPage &openHistory(Stage &stage, const std::optional<std::string> &key = {})
    {
        auto &page = stage.open<HistoryPage>(stage.workspace(), stage, must(Address::parse("shop/dev")), key);
        stage.settle();
        return page;
    }

    static QString column(const Stage &stage, int column)
    {
        const QAbstractItemModel &model = *stage.find<QTableView>("releases").model();
        QStringList cells;
        for (int row = 0; row < model.rowCount(); ++row)
            cells.append(model.index(row, column).data().toString());
        return cells.join(' ');
    }

private slots:
    void findsWhoChangedAKeyAndRollsBack()
    {
        Stage stage;
        stage.release("shop/dev", "limit=50");
        stage.release("shop/dev", "limit=0");
        const HistoryPage &page = openHistory(stage, "limit");
        QCOMPARE(page.selectedRelease()->number, 2);
        QCOMPARE(stage.rows().sliced(1), QStringList{"limit|50|0"});
        stage.click("Roll the key back to before this");
        QCOMPARE(stage.rows().sliced(1), QStringList{"[x] limit|0|50"});
        stage.press("Ctrl+Return");
        QCOMPARE(stage.state("shop/dev").release.origin, Origin::Rollback);
        QTRY_COMPARE(column(stage, HistoryModel::NumberColumn), "3 2 1");

        stage.edit("shop/dev", "limit=50")->set("Add", "note", makeItem({"note", "x"}));
        stage.reviewDrafts();
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "limit=50 note=x");
    }

    void aDocumentIsListedByKeyAndRollsBackToItsText()
    {
        Stage stage;
        const char *const address = "shop/dev/app.yml";
        const std::string first = "# Shop\r\na:   '1'\r\nb: [x, y]\r\n";
        for (const std::string &text :
             {first, std::string("a: 2\nb:\n  - x\n  - y\n"), std::string("a: 2\nb:\n  - x\n  - y\nc: 3\n")})
            stage.release(stage.changeTo(address, Snapshot(std::array{makeItem({"content", text})})));
        auto &page = stage.open<HistoryPage>(stage.workspace(), stage, must(Address::parse(address)));
        stage.settle();
        QCOMPARE(stage.rows().sliced(1), QStringList{"c||3"});
        page.filterByKey("a");
        stage.settle();
        QCOMPARE(column(stage, HistoryModel::NumberColumn), "2 1");
        QCOMPARE(column(stage, HistoryModel::ValueColumn), R"("2" "1")");
        page.filterByKey({});
        stage.settle();
        auto &releases = stage.find<QTableView>("releases");
        releases.selectionModel()->setCurrentIndex(releases.model()->index(1, 0),
                                                   QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        stage.settle();
        stage.click("Roll back to before this");
        QVERIFY2(stage.rows().contains("[x] a|2|1") && stage.rows().contains("[x] c|3|"),
                 qPrintable(stage.rows().join('\n')));
        stage.press("Ctrl+Return");
        QCOMPARE(stage.state(address).items.find("content")->value.shown(), first);
    }

    void aKeysHistoryGoesOnAfterAPageThatEndsEarly()
    {
        Stage stage;
        constexpr int Releases = 24;
        for (int release = 0; release < Releases; ++release) {
            const ItemPtr large = makeItem({"large", std::string(1'000'000, static_cast<char>('a' + release))});
            stage.release(stage.changeTo("shop/dev", Snapshot(std::array{large})));
        }
        HistoryModel model(stage.backend());
        model.setQuery(stage.state("shop/dev").info.id, "large");
        QTRY_VERIFY(!model.isLoading());
        QVERIFY(model.rowCount() < Releases);
        while (model.canFetchMore({})) {
            model.fetchMore({});
            QTRY_VERIFY(!model.isLoading());
        }
        QCOMPARE(model.rowCount(), Releases);
    }

    void rollsBackToAReleaseAndToBeforeTheFirst()
    {
        Stage stage;
        stage.release("shop/dev", "a=1");
        stage.release("shop/dev", "a=2 b=3");
        openHistory(stage);
        stage.press("Down");
        stage.click("Roll back to this");
        stage.press("Ctrl+Return");
        QCOMPARE(stage.released("shop/dev"), "a=1");
        stage.click("Roll back to before this");
        QCOMPARE(stage.rows().sliced(1), QStringList{"[x] a|1|"});
        QVERIFY(!stage.banner("deletionWarning").isEmpty());
    }

    void showsTheDiffBetweenAnyTwo()
    {
        Stage stage;
        for (const char *pairs : {"a=1", "a=2 b=1", "a=3", "a=4 c=1"})
            stage.release("shop/dev", pairs);
        const HistoryPage &page = openHistory(stage);
        auto &list = stage.find<QTableView>("releases");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, Qt::ControlModifier,
                          list.visualRect(list.model()->index(2, 1)).center());
        stage.settle();
        QVERIFY(!page.selectedRelease());
        QCOMPARE(stage.rows().sliced(1), QStringList({"a|2|4", "c||1", "b|1|"}));
    }

    void followsNewReleasesAndKeepsTheSelection()
    {
        Stage stage;
        stage.release("shop/dev", "a=1");
        const HistoryPage &page = openHistory(stage);
        stage.release("shop/dev", "a=2", "<b>hi");
        QTRY_COMPARE(column(stage, HistoryModel::NumberColumn), "2 1");
        QCOMPARE(page.selectedRelease()->number, 1);
        const QModelIndex title = stage.find<QTableView>("releases").model()->index(0, HistoryModel::TitleColumn);
        QCOMPARE(QTextDocumentFragment::fromHtml(title.data(Qt::ToolTipRole).toString()).toPlainText(), "<b>hi");
    }

    void filtersByKey()
    {
        Stage stage;
        for (const char *pairs : {"a=1", "a=1 b=1", "a=2 b=1", "a=2"})
            stage.release("shop/dev", pairs);
        const HistoryPage &page = openHistory(stage);
        stage.press("Ctrl+F");
        stage.type("b");
        QCOMPARE(column(stage, HistoryModel::NumberColumn), "4 2");
        stage.type("x");
        QCOMPARE(page.findChild<EmptyState *>()->heading(), "No release changed " + inQuotes("bx"));
    }

    void readsALongHistoryPageByPage()
    {
        Stage stage(Stage::Models::Untested);
        for (int i = 1; i <= 230; ++i)
            must(stage.backend().submit(stage.changeTo("shop/dev", snapshotOf("a=" + std::to_string(i)))).result());
        stage.workspace().refresh();
        openHistory(stage);
        const QAbstractItemModel &model = *stage.find<QTableView>("releases").model();
        QTRY_COMPARE(model.rowCount(), 200);
        stage.press("Ctrl+End");
        QTRY_COMPARE(model.rowCount(), 230);
        QCOMPARE(model.index(229, 0).data().toString(), "1");
    }
};

LETO_TEST(HistoryTest)
#include "history_test.moc"
