#include "core/model/change/compose.h"
#include "tests/app/desktop/driver/compare_steps.h"
#include "tests/bench/support/bench.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QScrollBar>

using namespace leto;
using namespace leto::bench;
using namespace leto::test;

namespace {

/// In each environment after the first, about one key in thirty differs and one in two hundred is missing.
void fillApp(const Desk &desk, std::size_t namespaces, std::size_t keys)
{
    for (std::size_t stage = 0; const char *environment : {"dev", "test", "staging", "prod"}) {
        std::vector<ItemChangeSet> sets;
        for (std::size_t number = 0; number < namespaces; ++number) {
            std::vector<ItemPtr> items = sampleItems(keys, number + 1);
            for (std::size_t i = stage; stage > 0 && i < items.size(); i += 29 + stage)
                items[i] = makeItem({items[i]->key, items[i]->value.shown() + environment});
            for (std::size_t i = 7 * stage; stage > 0 && i < items.size(); i += 199)
                items[i] = nullptr;
            std::erase(items, nullptr);
            sets.push_back(creationOf({"shop", environment, "default", "n" + std::to_string(number)}, diff({}, items)));
        }
        must(desk.colleague().submit(makeChange(desk.catalog(), std::move(sets))).result());
        ++stage;
    }
}

void pressKeys(const Desk &desk, const char *keys)
{
    const QKeyCombination combination = QKeySequence(QLatin1String(keys))[0];
    QTest::keyClick(desk.window().focusWidget(), combination.key(), combination.keyboardModifiers());
}

/// From the shortcut to the first paint with rows. Each run has a new window, which has read only one namespace.
double timeToShow(Desk &desk, const char *keys, const QString &table)
{
    std::vector<double> times;
    for (int run = 0; run < 3; ++run) {
        if (run > 0) {
            pressKeys(desk, "Ctrl+W");
            desk.quit();
        }
        desk.start("shop/staging/n0");
        times.push_back(milliseconds([&] {
            pressKeys(desk, keys);
            const QAbstractItemModel &model = *desk.find<QTableView>(table)->model();
            while (model.rowCount() == 0)
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            desk.window().repaint();
        }));
    }
    desk.settle();
    return median(times);
}

void timeComparison(std::size_t keys, std::optional<double> goal)
{
    heading(fill("Four environments of %1 keys", keys));
    Desk desk;
    fillApp(desk, 1, keys);
    report("compare and show", timeToShow(desk, "Ctrl+D", "comparison"), "ms", goal);
    CompareTable &table = comparisonOf(desk);
    const auto timeFrame = [&](const char *name, double limit, const std::function<void()> &gesture) {
        report(name,
               medianMilliseconds(15,
                                  [&] {
                                      gesture();
                                      QCoreApplication::processEvents();
                                  }),
               "ms", limit);
    };
    timeFrame("switch between differences and all", 50, [&] { pressKeys(desk, "Ctrl+Shift+C"); });
    auto &filter = desk.get<QLineEdit>("filterText");
    timeFrame("filter all keys by text", 50, [&] { filter.setText(filter.text() == "e" ? "no such text" : "e"); });
    filter.clear();
    timeFrame("scroll by a page", 16, [&] { table.verticalScrollBar()->triggerAction(QScrollBar::SliderPageStepAdd); });
    table.goTo(table.model()->rowCount() / 2, 2);
    timeFrame("edit a cell", 16, [&] {
        pressKeys(desk, "7");
        pressKeys(desk, "Return");
    });
    table.goTo(table.model()->rowCount() / 2, 2);
    timeFrame("push a value", 16, [&] {
        pressKeys(desk, "Alt+Right");
        pressKeys(desk, "Down");
    });
    desk.get<QAbstractButton>("missingButton").click();
    table.goTo(0, 0);
    timeFrame("push a key that is missing", 16, [&] {
        pressKeys(desk, "Alt+Right");
        table.goTo(table.currentIndex().row() + 3, 0);
    });
}

} // namespace

/// `bench_compare [KEYS]`
int main(int argc, char **argv)
{
    const Sandbox sandbox;
    const QApplication application(argc, argv);
    timeComparison(10'000, {});
    const int keys = QApplication::arguments().value(1, "100000").toInt();
    timeComparison(keys, 0.007 * keys);

    heading("An app of 200 namespaces in four environments, with 100 keys each");
    Desk desk;
    fillApp(desk, 200, 100);
    report("show the overview", timeToShow(desk, "Ctrl+Shift+E", "overview"), "ms", 300);
}
