#include "core/compare/comparison.h"
#include "core/formats/properties.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/bench/support/bench.h"

#include <QCoreApplication>

#include <sys/resource.h>

using namespace leto;
using namespace leto::bench;
using namespace leto::test;

namespace {

/// A whole process, with its output thrown away.
double timeProcess(const Letoctl &leto, const QString &commandLine, int status = 0)
{
    QProcess process;
    leto.prepare(process, QProcess::splitCommand(commandLine));
    process.setStandardOutputFile(QProcess::nullDevice());
    return milliseconds([&] {
        process.start();
        if (const Run run = finish(process); run.status != status)
            qFatal("letoctl %s: %s", qUtf8Printable(commandLine), run.describe().constData());
    });
}

/// The processor time of all the processes that have finished.
double childMilliseconds()
{
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000
        + static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
}

/// Reports and returns the median of several runs, in each of which "#" stands for the number of the run.
double measure(const QString &name, const Letoctl &leto, const QString &commandLine, int status = 0,
               std::optional<double> goal = {})
{
    const double before = childMilliseconds();
    std::vector<double> samples(7);
    for (std::size_t run = 0; run < samples.size(); ++run)
        samples[run] = timeProcess(leto, QString(commandLine).replace(u'#', QString::number(run)), status);
    const double processor = (childMilliseconds() - before) / static_cast<double>(samples.size());
    report(fill("%1 (processor: %2 ms)", name, std::lround(processor)), median(samples), "ms", goal);
    return median(samples);
}

/// Another environment's version: of each hundred keys, one is changed, one gone and one added.
std::vector<ItemPtr> variantOf(std::span<const ItemPtr> items, std::size_t variant)
{
    std::vector<ItemPtr> result;
    for (std::size_t i = 0; i < items.size(); ++i) {
        Item item = *items[i];
        const std::size_t place = (i + variant * 7) % 100;
        if (place == 0)
            item.value = item.value.shown() + '!';
        else if (place == 50)
            item.key += std::to_string(variant);
        result.push_back(makeItem(std::move(item)));
    }
    return result;
}

double benchmarkProcesses(std::size_t keys, double applyGoal)
{
    heading(fill("letoctl with %1 keys, whole processes", keys));
    const Letoctl leto;
    const std::vector<ItemPtr> items = sampleItems(keys);
    leto.put("dev.properties", writeProperties(items));
    leto.put("prod.properties", writeProperties(variantOf(items, 1)));
    const double apply = measure("apply, all new, into a new store", leto,
                                 "-c #.db apply shop/dev dev.properties --create", 0, applyGoal);

    leto.ok("apply shop/dev dev.properties --create");
    leto.ok("apply shop/prod prod.properties --create");
    measure("apply, nothing new", leto, "apply shop/dev dev.properties");
    measure("set one key", leto, "set shop/dev extra=#");
    measure("get one key", leto, "get shop/dev extra");
    measure("get all", leto, "get shop/dev");
    measure("diff two environments", leto, "diff shop/dev shop/prod", 1);
    measure("drift", leto, "drift shop/dev prod.properties", 1);
    measure("plan, all new", leto, "plan shop/qa/n# dev.properties --create -o #.letoplan");
    measure("show that plan", leto, "show #.letoplan");
    measure("submit that plan", leto, "submit #.letoplan");
    return apply;
}

void benchmarkWholeApp()
{
    heading("letoctl with 200 namespaces of 200 keys in four environments, whole processes");
    const Letoctl leto;
    for (unsigned name = 0; name < 200; ++name) {
        for (std::size_t environment = 0; environment < 4; ++environment)
            leto.put(fill("shop/env%1/n%2.properties", environment, name),
                     writeProperties(variantOf(sampleItems(200, name), environment)));
    }
    leto.ok("apply shop shop --create");
    measure("diff, the overview", leto, "diff shop", 1, 300);
    measure("drift against the folder", leto, "drift shop shop");
    measure("promote an environment, dry run", leto, "promote shop/env0 shop/env1 --all-namespaces --dry-run");
}

void benchmarkComparison()
{
    heading("Comparison, in process");
    const std::vector<ItemPtr> items = sampleItems(100'000);
    std::vector<ComparedColumn> columns(4);
    for (std::size_t i = 0; i < columns.size(); ++i)
        columns[i].items = Snapshot(variantOf(items, i));
    report("four columns of 100,000 keys", medianMilliseconds(5, [&] { Comparison{columns}; }), "ms", 100);
}

} // namespace

int main(int argc, char **argv)
{
    const Sandbox sandbox;
    const QCoreApplication application(argc, argv);
    const double small = benchmarkProcesses(10'000, 80);
    benchmarkProcesses(100'000, 12 * small);
    benchmarkWholeApp();
    benchmarkComparison();
}
