#include "app/desktop/across/across_table.h"
#include "app/desktop/tree/namespace_tree.h"
#include "app/desktop/workspace/natural_order.h"
#include "tests/app/desktop/driver/steps.h"

#include <QElapsedTimer>
#include <QHeaderView>

#include <rapidcheck.h>

using namespace leto;
using namespace leto::test;

class OrderTest : public QObject {
    Q_OBJECT

    static bool isBefore(const std::string &a, const std::string &b) { return naturalKey(a) < naturalKey(b); }

    static std::string anyKeyText()
    {
        return *rc::gen::resize(6, rc::gen::container<std::string>(rc::gen::elementOf(std::string("0019aAb.[\xc3"))));
    }

    static QString columnOf(const QAbstractItemModel &model, int column, const QModelIndex &parent = {})
    {
        QStringList texts;
        for (int row = 0; row < model.rowCount(parent); ++row)
            texts += model.index(row, column, parent).data().toString();
        return texts.join(' ');
    }

private slots:
    void numbersSortAsNumbers()
    {
        const std::vector<std::string> sorted{"",
                                              "2",
                                              "10",
                                              "a",
                                              "a.02",
                                              "a.2",
                                              "a.2.b",
                                              "A.3",
                                              "a.10",
                                              "a." + std::string(254, '9'),
                                              "a." + std::string(255, '1'),
                                              "a." + std::string(600, '1'),
                                              "a.b",
                                              "hosts[2]",
                                              "hosts[10]",
                                              "é"};
        std::vector<std::string> keys(sorted.rbegin(), sorted.rend());
        sortByKey(keys, naturalKey);
        QCOMPARE(keys, sorted);
    }

    void isAStrictOrderThatFollowsTheNumbers()
    {
        QVERIFY(rc::check([] {
            const std::string a = anyKeyText();
            const std::string b = anyKeyText();
            const std::string c = anyKeyText();
            RC_ASSERT(int(isBefore(a, b)) + int(isBefore(b, a)) + int(a == b) == 1);
            RC_ASSERT(!(isBefore(a, b) && isBefore(b, c)) || isBefore(a, c));
            const auto x = *rc::gen::arbitrary<std::uint64_t>();
            const auto y = *rc::gen::arbitrary<std::uint64_t>();
            RC_ASSERT(x >= y || isBefore(a + '[' + std::to_string(x) + ']' + b, a + '[' + std::to_string(y) + ']' + c));
        }));
    }

    void sortsAHundredThousandKeys()
    {
        constexpr std::size_t Count = 100'000;
        const auto keyOf = [](std::size_t number) { return "spring.cloud.routes[" + std::to_string(number) + "].uri"; };
        std::vector<std::string> keys(Count);
        for (std::size_t i = 0; i < Count; ++i)
            keys[i] = keyOf(i * 7919 % Count);
        QElapsedTimer timer;
        timer.start();
        sortByKey(keys, naturalKey);
        qInfo("Sorted in %lld ms", timer.elapsed());
        for (std::size_t i = 0; i < Count; ++i)
            QCOMPARE(keys[i], keyOf(i));
    }

    void theWindowUsesItAndTheStoreDoesNot()
    {
        Desk desk;
        for (const char *address : {"app10/dev", "app2/dev", "app2/dev/db10", "app2/dev/db9"})
            desk.release(address, "a.10=x a.2=y a.1=z");
        desk.start("app2/dev");
        Admin admin(desk);
        const QAbstractItemModel &tree = *desk.get<NamespaceTree>().model();
        QCOMPARE(columnOf(tree, 0), "app2 app10");
        QCOMPARE(columnOf(tree, 0, tree.index(0, 0, tree.index(0, 0))), "application db9 db10");

        QHeaderView &header = *gridOf(desk).horizontalHeader();
        admin.click(*header.viewport(), {header.sectionViewportPosition(GridModel::KeyColumn) + 30, 8});
        QVERIFY(columnOf(gridOf(desk).gridModel(), GridModel::KeyColumn).startsWith("a.1 a.2 a.10"));
        QCOMPARE(desk.draft("app2/dev"), "");

        admin.press("Ctrl+Shift+X");
        const QAbstractItemModel &across = *desk.get<AcrossTable>().model();
        QTRY_COMPARE(across.rowCount(), 2);
        QVERIFY(across.headerData(0, Qt::Vertical).toString().startsWith("app2"));
        QCOMPARE(across.headerData(2, Qt::Horizontal).toString(), "a.10");

        admin.goTo("app2 dev db9");
        admin.press("Ctrl+Shift+E");
        QTRY_VERIFY(desk.page()->title().startsWith("Overview"));
        const QAbstractItemModel &overview = *desk.get<QTableView>().model();
        QTRY_COMPARE(columnOf(overview, 0), "application db9 db10");
        QCOMPARE(desk.released("app2/dev"), "a.10=x a.2=y a.1=z");
    }
};

LETO_TEST(OrderTest)
#include "order_test.moc"
