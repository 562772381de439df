#include "core/compare/document_columns.h"
#include "core/compare/document_edits.h"
#include "core/document/edit.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/bench/support/bench.h"
#include "tests/support/service/test_server.h"

#include <QCoreApplication>
#include <QDir>

namespace leto::bench {
namespace {

using namespace test;

constexpr const char *HelmFile = "corpus/yaml/helm-kube-prometheus-stack.yaml";
constexpr const char *HelmKey = "prometheus.prometheusSpec.replicas";
constexpr const char *HelmAddress = "bench/dev/values.yaml";

/// How often to repeat things: LETO_BENCH_RUNS, to try the benchmark quickly, or else `usual`.
int runs(int usual)
{
    const int given = qEnvironmentVariableIntValue("LETO_BENCH_RUNS");
    return given > 0 ? given : usual;
}

/// Just under 1 MiB of YAML. In each `variant` but 0, one service in thirty has another port and one more host.
std::string largeText(std::size_t variant = 0)
{
    std::string text;
    for (std::size_t i = 0; i < 5400; ++i) {
        const bool differs = variant > 0 && i % 30 == variant % 30;
        text += toUtf8(QString("# Owned by team %2\nservice%1:\n  url: https://service%1.example.com/api\n  port: %3\n"
                               "  pool:\n    size: 8 # tuned\n    idle: 30s\n  hosts:\n%4    - a.service%1.lan\n"
                               "    - b.service%1.lan\n")
                           .arg(i)
                           .arg(i % 40)
                           .arg(differs ? 9000 + variant : 8080)
                           .arg(differs ? "    - spare.internal\n" : ""));
    }
    return text;
}

Entry entryFor(const Document &document, const std::string &key, std::size_t number)
{
    const ItemPtr item = document.keys().find(key);
    return {item, withValue(*item, std::to_string(number))};
}

void createDocument(Backend &backend, const char *address, const std::string &text)
{
    const ItemChangeSet set = creationOf(addressOf(address), {{nullptr, makeItem({std::string(DocumentKey), text})}});
    must(backend.submit(makeChange(catalogOf(backend), {set})).result());
}

/// From reading the namespace to the receipt.
void releaseKey(Backend &backend, const char *address, const std::string &key, std::size_t number)
{
    const Catalog catalog = catalogOf(backend);
    const NamespaceState state = must(backend.read(must(catalog.require(addressOf(address))).id).result());
    const Document document(DocumentKind::Yaml, state.items);
    must(backend.submit(makeChange(catalog, {editOfKeys(state, {entryFor(document, key, number)})})).result());
}

/// With its output thrown away.
double timeToEnd(QProcess &process)
{
    process.setStandardOutputFile(QProcess::nullDevice());
    return milliseconds([&] {
        process.start();
        if (const Run run = finish(process); run.status != 0)
            qFatal("%s: %s", qUtf8Printable(process.program()), run.describe().constData());
    });
}

void timeHelmFile()
{
    heading("One key of a Helm chart's values (208 KB)");
    if (!QFile::exists(sharedPath(HelmFile)))
        return heading("Skipped: the public test files are not beside the source tree (../shared)");
    const Letoctl leto;
    leto.ok(fill("apply %1 - --create", std::string_view(HelmAddress)), fileContents(sharedPath(HelmFile)));
    const QString yq = qEnvironmentVariable("LETO_YQ");
    std::vector<double> own;
    std::vector<double> peer;
    // In turns, so that a slow spell falls on both.
    for (int run = 0; run < runs(31); ++run) {
        const QString edit = fill("%1=%2", std::string_view(HelmKey), run + 2);
        QProcess process;
        leto.prepare(process, {"set", HelmAddress, edit});
        own.push_back(timeToEnd(process));
        process.setProgram(yq);
        process.setArguments({u'.' + edit, sharedPath(HelmFile)});
        if (!yq.isEmpty())
            peer.push_back(timeToEnd(process));
    }
    if (!peer.empty())
        report("yq, a whole process that only prints the edit", median(peer), "ms");
    report("letoctl set, a whole process with its durable release", median(own), "ms",
           peer.empty() ? 17 : median(peer));
    if (peer.empty())
        heading("yq was not measured: LETO_YQ does not name the program of github.com/mikefarah/yq");

    Clients clients;
    Backend &backend = clients.connect(leto.store());
    std::size_t number = 1000;
    report("in process, with its durable release",
           medianMilliseconds(runs(101), [&] { releaseKey(backend, HelmAddress, HelmKey, ++number); }), "ms", 4);
}

void timeLargeDocument()
{
    const std::string text = largeText();
    const Document document = Document::ofText(DocumentKind::Yaml, text);
    heading(fill("A document of %1 KiB with %2 keys, in process", text.size() / 1024, document.keys().size()));
    // Each run has new values, since Document remembers the texts that it has read.
    std::size_t serial = 0;
    const auto timeEdits = [&](std::size_t count) {
        return medianMilliseconds(runs(7), [&] {
            std::vector<Entry> entries;
            for (std::size_t i = 0; i < count; ++i)
                entries.push_back(entryFor(document, "service" + std::to_string(i * 5) + ".pool.size", 10 + ++serial));
            must(edit(document, entries));
        });
    };
    const double one = timeEdits(1);
    report("one edit", one, "ms");
    report("1,000 edits at once, as a ratio", timeEdits(1000) / one, "x", 2);

    std::vector<double> samples;
    for (int run = 0; run < runs(7); ++run) {
        std::vector<ComparedColumn> columns(4);
        for (ComparedColumn &column : columns)
            column.items.put({makeItem({std::string(DocumentKey), largeText(++serial)}), nullptr});
        samples.push_back(milliseconds([&] {
            compareByKey(columns, std::vector<std::optional<DocumentKind>>(columns.size(), DocumentKind::Yaml));
            Comparison{std::move(columns)};
        }));
    }
    report("reading and comparing four", median(samples), "ms", 200);
}

void measureStore()
{
    const QTemporaryDir folder;
    const char *address = "bench/dev/large.yml";
    const auto count = static_cast<std::size_t>(runs(1000));
    heading(fill("%1 releases of one key each in that document", count));
    {
        Clients clients;
        Backend &backend = clients.connect(folder.filePath("store.leto"));
        createDocument(backend, address, largeText());
        std::size_t number = 0;
        const auto release = [&] {
            ++number;
            releaseKey(backend, address, "service" + std::to_string(number * 5) + ".port", number);
        };
        report("each release", medianMilliseconds(static_cast<int>(count), release), "ms");
    }
    qint64 bytes = 0;
    for (const QFileInfo &file : QDir(folder.path()).entryInfoList(QDir::Files))
        bytes += file.size();
    report("the store's files afterwards", static_cast<double>(bytes) / 1e6, "MB", 10);
}

} // namespace
} // namespace leto::bench

int main(int argc, char **argv)
{
    const leto::test::Sandbox sandbox;
    const QCoreApplication application(argc, argv);
    leto::bench::timeHelmFile();
    leto::bench::timeLargeDocument();
    leto::bench::measureStore();
}
