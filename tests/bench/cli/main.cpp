#include "core/compare/overview.h"
#include "core/formats/properties.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/bench/support/bench.h"

#include <QCoreApplication>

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

/// The median of several runs, in each of which "#" stands for the number of the run.
double medianProcess(const Letoctl &leto, const QString &commandLine, int status = 0)
{
    std::vector<double> samples(7);
    for (std::size_t run = 0; run < samples.size(); ++run)
        samples[run] = timeProcess(leto, QString(commandLine).replace(u'#', QString::number(run)), status);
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
            item.value += '!';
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
    const double apply = medianProcess(leto, "-c #.db apply shop/dev dev.properties --create");
    report("apply, all new, into a new store", apply, "ms", applyGoal);

    leto.ok("apply shop/dev dev.properties --create");
    leto.ok("apply shop/prod prod.properties --create");
    report("apply, nothing new", medianProcess(leto, "apply shop/dev dev.properties"), "ms");
    report("set one key", medianProcess(leto, "set shop/dev extra=#"), "ms");
    report("get one key", medianProcess(leto, "get shop/dev extra"), "ms");
    report("get all", medianProcess(leto, "get shop/dev"), "ms");
    report("diff two environments", medianProcess(leto, "diff shop/dev shop/prod", 1), "ms");
    report("drift", medianProcess(leto, "drift shop/dev prod.properties", 1), "ms");
    report("plan, all new", medianProcess(leto, "plan shop/qa/n# dev.properties --create -o #.letoplan"), "ms");
    report("show that plan", medianProcess(leto, "show #.letoplan"), "ms");
    report("submit that plan", medianProcess(leto, "submit #.letoplan"), "ms");
    return apply;
}

void benchmarkComparison()
{
    heading("Comparison, in process");
    const std::vector<ItemPtr> items = sampleItems(100'000);
    std::vector<ComparedColumn> columns(4);
    for (std::size_t i = 0; i < columns.size(); ++i)
        columns[i].items = Snapshot(variantOf(items, i));
    report("four columns of 100,000 keys", medianMilliseconds(5, [&] { Comparison{columns}; }), "ms", 100);

    std::vector<NamespaceState> states;
    for (std::size_t environment = 0; environment < 4; ++environment) {
        for (unsigned name = 0; name < 200; ++name) {
            const Address address{"shop", std::to_string(environment), "default", std::to_string(name)};
            states.push_back({{{}, address}, {}, Snapshot(variantOf(sampleItems(200, name), environment))});
        }
    }
    report("overview of 200 namespaces of 200 keys in four environments",
           medianMilliseconds(5, [&] { overviewOf(states, {}); }), "ms", 100);
}

} // namespace

int main(int argc, char **argv)
{
    const Sandbox sandbox;
    const QCoreApplication application(argc, argv);
    const double small = benchmarkProcesses(10'000, 80);
    benchmarkProcesses(100'000, 12 * small);
    benchmarkComparison();
}
