#include "tests/bench/editor/gestures.h"

#include "tests/bench/support/bench.h"

#include <QCoreApplication>

namespace leto::bench {

void measureGesture(const QString &name, std::optional<double> goal, int runs,
                    const std::function<void(int run)> &gesture, const std::function<void()> &undo)
{
    std::vector<double> elapsed;
    std::vector<double> busy;
    for (int run = 0; run < runs; ++run) {
        const double before = threadMilliseconds();
        elapsed.push_back(milliseconds([&] {
            gesture(run);
            QCoreApplication::processEvents();
        }));
        busy.push_back(threadMilliseconds() - before);
        if (undo)
            undo();
        QCoreApplication::processEvents();
    }
    report(QString("%1 (busy %2 ms)").arg(name).arg(median(busy), 0, 'f', 1), median(elapsed), "ms", goal);
}

} // namespace leto::bench
