#include "core/client/connect.h"
#include "core/model/change/compose.h"
#include "core/model/change/diff.h"
#include "tests/bench/support/bench.h"

#include <QElapsedTimer>
#include <QGuiApplication>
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

void measure(const QString &name, std::size_t namespaces, std::size_t keys, double goal)
{
    const QTemporaryDir folder;
    const QString store = folder.filePath("store.leto");
    fillStore(store, namespaces, keys);
    const Launch reference = launch(store, {});
    std::vector<double> times(7);
    std::ranges::generate(times, [&] { return launch(store, reference.pixels).milliseconds; });
    bench::report(name + ": launch until the rows show", bench::median(times), "ms", goal);
    bench::report(name + ": peak memory", reference.megabytes, "MB", 200);
}

} // namespace

int main(int argc, char **argv)
{
    const test::Sandbox sandbox;
    const QGuiApplication application(argc, argv);
    bench::heading("The window, as a whole process");
    measure("100 keys", 15, 100, 300);
    measure("100 keys among 2,000 namespaces", 2'000, 100, 300);
    measure("10,000 keys", 15, 10'000, 300);
    // Launching and opening have 0.3 s each.
    measure("100,000 keys", 15, 100'000, 600);
}
