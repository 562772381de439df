#include "core/client/connect.h"
#include "core/model/change/compose.h"
#include "core/model/change/diff.h"
#include "tests/app/desktop/driver/desk.h"
#include "tests/bench/support/bench.h"
#include "tests/bench/support/estate.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QPixmap>
#include <QProcess>
#include <QScreen>
#include <QStandardPaths>
#include <QThread>

using namespace leto;
using test::must;

namespace {

void fillStore(const QString &path, std::size_t namespaces, std::size_t keys)
{
    Lifecycle lifecycle;
    const auto backend = must(connectBackend(lifecycle, {path}));
    const std::array environments{"dev", "staging", "prod"};
    std::vector<ItemChangeSet> sets{creationOf({"shop", "dev"}, diff({}, bench::sampleItems(keys)))};
    for (std::size_t i = 1; i < namespaces; ++i) {
        const Address address{"app" + std::to_string(i / 15), environments.at(i % 3), "default",
                              "n" + std::to_string(i)};
        sets.push_back(creationOf(address, diff({}, bench::sampleItems(20))));
    }
    must(backend->submit(makeChange(must(backend->catalog().result()), std::move(sets))).result());
}

/// A few rows in the middle of the grid, wherever on the screen a new window is placed.
QImage gridPixels()
{
    return QGuiApplication::primaryScreen()->grabWindow(0, 500, 360, 400, 60).toImage();
}

struct Launch {
    double milliseconds;
    double megabytes;
    QImage pixels;
};

/// Starts the real program and watches the screen until it shows `expected` or, without that, for some seconds.
Launch launch(const QString &store, const QImage &expected)
{
    QFile::remove(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/leto/window.json");
    const QImage blank = gridPixels();
    QProcess process;
    QElapsedTimer timer;
    timer.start();
    process.start(test::programPath("leto"), {"-c", store, "shop/dev"});
    const int patience = expected.isNull() ? 5'000 : 30'000;
    while (gridPixels() != expected && !timer.hasExpired(patience))
        QThread::msleep(2);
    Launch result{double(timer.nsecsElapsed()) / 1e6, bench::peakMegabytes(process.processId()), gridPixels()};
    if (result.pixels == blank || (!expected.isNull() && result.pixels != expected))
        qFatal("The window did not show its rows: %s", process.readAllStandardError().constData());
    process.terminate();
    process.waitForFinished();
    while (gridPixels() != blank)
        QThread::msleep(2);
    return result;
}

void measureLaunch(const QString &name, const QString &store, double goal, double megabytes)
{
    const Launch reference = launch(store, {});
    std::vector<double> times(7);
    std::ranges::generate(times, [&] { return launch(store, reference.pixels).milliseconds; });
    bench::report(name + ": launch until the rows show", bench::median(times), "ms", goal);
    bench::report(name + ": peak memory", reference.megabytes, "MB", megabytes);
}

void measure(const QString &name, std::size_t namespaces, std::size_t keys, double goal)
{
    const QTemporaryDir folder;
    const QString store = folder.filePath("store.leto");
    fillStore(store, namespaces, keys);
    measureLaunch(name, store, goal, 200);
}

/// How long the window's thread is busy with each event, and with the painting that follows.
void measureFrames(const QString &name, int runs, const std::function<void(int run)> &event)
{
    std::vector<double> busy;
    for (int run = 0; run < runs; ++run) {
        const double before = bench::threadMilliseconds();
        event(run);
        QCoreApplication::processEvents();
        busy.push_back(bench::threadMilliseconds() - before);
    }
    bench::report(name, bench::median(busy), "ms", 16);
    bench::report("  the slowest", std::ranges::max(busy), "ms");
}

void measureEstate(int namespaces)
{
    const QString name = QString("%L1 namespaces").arg(namespaces);
    test::Desk desk;
    bench::fillEstate(desk.colleague(), namespaces);
    desk.release("shop/dev", Snapshot(bench::sampleItems(100)));
    measureLaunch(name, desk.storePath(), 300, 150);

    desk.start("shop/dev");
    const NamespaceInfo elsewhere = must(desk.workspace().catalog().require({"app7", "prod", "default", "n0"}));
    measureFrames(name + ": a release elsewhere", 9, [&](int run) {
        QEventLoop loop;
        QObject::connect(&desk.workspace(), &Workspace::catalogChanged, &loop, &QEventLoop::quit);
        const Entry added{nullptr, makeItem({"new" + std::to_string(run), "1"})};
        const Reply<Receipt> receipt = desk.colleague().submit(makeChange({}, {editOf(elsewhere, {added})}));
        loop.exec();
        must(receipt.result());
    });
    auto &filter = desk.get<QLineEdit>("treeFilter");
    const QString typed = "app123 prod n4";
    measureFrames(name + ": a key in the tree's filter", static_cast<int>(typed.size()),
                  [&](int run) { filter.setText(typed.left(run + 1)); });
}

} // namespace

/// `bench_window [NAMESPACES]`
int main(int argc, char **argv)
{
    const test::Sandbox sandbox;
    const QApplication application(argc, argv);
    bench::heading("The window, as a whole process");
    if (argc > 1) {
        measureEstate(QApplication::arguments().at(1).toInt());
        return 0;
    }
    measure("100 keys", 15, 100, 300);
    measure("100 keys among 2,000 namespaces", 2'000, 100, 300);
    measure("10,000 keys", 15, 10'000, 300);
    // Launching and opening have 0.3 s each.
    measure("100,000 keys", 15, 100'000, 600);
    measureEstate(10'000);
}
