#include "app/desktop/review/draft_review_page.h"
#include "app/desktop/review/plan_page.h"
#include "core/formats/plan/plan.h"
#include "tests/app/desktop/stage/stage.h"
#include "tests/bench/support/bench.h"

#include <QApplication>
#include <QScrollBar>

using namespace leto;
using namespace leto::bench;
using namespace leto::test;

namespace {

/// The items with the first few changed, one in ten of those by deleting it.
Snapshot withChanges(const std::vector<ItemPtr> &items, std::size_t count)
{
    Snapshot result(items);
    for (std::size_t i = 0; i < count; ++i) {
        Item item = *items[i];
        item.value = item.value.shown() + '1';
        item.type = ValueType::String;
        if (i % 10 == 0)
            result.remove(item.key);
        else
            result.put({makeItem(std::move(item)), nullptr});
    }
    return result;
}

/// The median time from asking for a page to its first paint with rows.
double timeToOpen(Stage &stage, const std::function<void()> &open)
{
    std::vector<double> times;
    for (int run = 0; run < 3; ++run) {
        stage.settle();
        if (stage.page())
            stage.closePage(stage.page());
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        times.push_back(milliseconds([&] {
            open();
            while (stage.table().model()->rowCount() == 0)
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            stage.window().repaint();
        }));
    }
    stage.settle();
    return median(times);
}

void timeGestures(Stage &stage)
{
    ChangeTable &table = stage.table();
    report("  scroll by a page",
           medianMilliseconds(31,
                              [&] {
                                  table.verticalScrollBar()->triggerAction(QScrollBar::SliderPageStepAdd);
                                  table.viewport()->repaint();
                              }),
           "ms", 16);
    report("  tick an entry",
           medianMilliseconds(7,
                              [&] {
                                  QTest::keyClick(&table, Qt::Key_Down);
                                  QTest::keyClick(&table, Qt::Key_Space);
                                  stage.window().repaint();
                              }),
           "ms");
}

} // namespace

int main(int argc, char **argv)
{
    const Sandbox sandbox;
    const QApplication application(argc, argv);
    Stage stage(Stage::Models::Untested);
    const std::vector<ItemPtr> items = sampleItems(100'000);
    stage.release(stage.changeTo("shop/dev", Snapshot(items)));
    heading("Review, in a namespace of 100,000 keys");

    stage.edit("shop/dev", withChanges(items, 10'000));
    report("review a draft of 10,000 entries",
           timeToOpen(stage, [&] { stage.open<DraftReviewPage>(stage.workspace(), stage); }), "ms", 300);
    timeGestures(stage);

    const QString path = stage.path("large.letoplan");
    for (const std::size_t count : {10'000, 100'000}) {
        must(savePlan(path, stage.changeTo("shop/dev", withChanges(items, count))));
        report(fill("open a plan of %1 entries", count),
               timeToOpen(stage, [&] { stage.open<PlanPage>(&stage.workspace(), stage, path); }), "ms", 500);
    }
    timeGestures(stage);
}
