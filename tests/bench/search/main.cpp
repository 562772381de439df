#include "core/model/requests/search_requests.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/bench/support/bench.h"
#include "tests/support/service/test_server.h"

#include <QCoreApplication>

namespace leto::bench {
namespace {

using namespace test;

void fillStore(const QString &path, int namespaces)
{
    Clients clients;
    Backend &backend = clients.connect(path);
    for (int first = 0; first < namespaces; first += 100) {
        std::vector<ItemChangeSet> sets;
        for (int i = first; i < std::min(first + 100, namespaces); ++i) {
            ItemChangeSet &set =
                sets.emplace_back(creationOf({"app" + std::to_string(i / 4), "env" + std::to_string(i % 4)}));
            for (const ItemPtr &item : sampleItems(500, i + 1))
                set.entries.push_back({nullptr, item});
        }
        must(backend.submit(makeChange(catalogOf(backend), std::move(sets))).result());
    }
}

void timeSearches(const QString &path)
{
    Clients clients;
    Backend &backend = clients.connect(path);
    const auto timeOf = [&](const SearchQuery &query, int runs) {
        return medianMilliseconds(runs, [&] { must(ask(backend, request::Search{query})); });
    };
    report("The first search, which reads the store", timeOf({"db-old.internal"}, 1), "ms");
    const std::vector<std::pair<QString, SearchQuery>> queries{
        {"Text that is nowhere", {"db-old.internal"}},
        {"Two letters that are nowhere", {"zq"}},
        {"Text that is rare", {"12345"}},
        {"One letter that is in every item", {"e"}},
        {"A pattern with literal text", {R"(jdbc:\w+://(old|legacy))", true}},
        {"A pattern with none", {R"(\d{5}[a-z]\b)", true}}};
    for (const auto &[name, query] : queries)
        report(name, timeOf(query, 5), "ms", 100);
    release(backend, "app0/env0", "a=1");
    report("The search after a release", timeOf({"db-old.internal"}, 1), "ms", 100);
}

} // namespace
} // namespace leto::bench

/// Takes the number of namespaces, of 500 items each.
int main(int argc, char **argv)
{
    using namespace leto;
    const test::Sandbox sandbox;
    const QCoreApplication application(argc, argv);
    const int namespaces = QCoreApplication::arguments().value(1, "2000").toInt();
    const test::Letoctl cli;
    bench::fillStore(cli.store(), namespaces);
    bench::heading(QStringLiteral("Search in %1 items of %2 namespaces").arg(namespaces * 500).arg(namespaces));
    bench::timeSearches(cli.store());
    bench::report("letoctl search on the store's file", bench::medianMilliseconds(3, [&] { cli.ok("search 12345"); }),
                  "ms");
    const test::ServerProcess server(cli.store());
    qputenv("LETO_TOKEN", test::AdminToken);
    bench::report("letoctl search through letod",
                  bench::medianMilliseconds(5, [&] { cli.ok("-c " + server.url() + " search 12345"); }), "ms", 100);
}
