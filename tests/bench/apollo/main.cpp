#include "core/client/apollo/portal.h"
#include "core/model/change/diff.h"
#include "tests/bench/support/bench.h"
#include "tests/core/apollo/support/exports.h"
#include "tests/core/apollo/support/test_portal.h"

#include <QCoreApplication>

#include <boost/json/serialize.hpp>

namespace leto::bench {
namespace {

using namespace test;

constexpr std::size_t ItemsInNamespace = 100;
constexpr int Rounds = 7;

/// 30 creates, 40 updates and 30 deletes, for a namespace of 70 keys.
std::vector<Entry> standardBatch(const Snapshot &current, int round)
{
    std::vector<Entry> entries;
    int index = 0;
    for (const Row &row : current) {
        const std::string serial = std::to_string(round) + '.' + std::to_string(index);
        const bool updates = index++ % 7 < 4;
        entries.push_back(
            {updates ? row.item : nullptr,
             makeItem({updates ? row.item->key : "added." + serial, "value " + serial, row.item->comment})});
        if (!updates)
            entries.push_back({row.item, nullptr});
    }
    return entries;
}

/// What a script does: a call for each entry, then the release.
void loopOverOpenApi(portal::Link &link, const Address &address, const std::string &user,
                     const std::vector<Entry> &entries)
{
    const std::string items = portal::openPath(address) + "/items";
    for (const Entry &entry : entries) {
        const std::string one = items + '/' + portal::escaped(entry.key());
        if (!entry.wanted) {
            must(link.ask({"DELETE", std::string(one).append("?operator=").append(user)}));
            continue;
        }
        const portal::Json item{{"key", entry.key()},
                                {"value", entry.wanted->value.shown()},
                                {"comment", entry.wanted->comment},
                                {"dataChangeCreatedBy", user},
                                {"dataChangeLastModifiedBy", user}};
        must(link.ask({entry.base ? "PUT" : "POST", entry.base ? one : items, boost::json::serialize(item)}));
    }
    must(link.ask({"POST", portal::openPath(address) + "/releases",
                   boost::json::serialize(portal::Json{{"releaseTitle", "Loop"}, {"releasedBy", user}})}));
}

void timeBatches()
{
    heading("The standard batch on a real Apollo");
    if (!TestPortal::isLive())
        return heading("Skipped: LETO_TEST_APOLLO names no real Apollo portal");
    TestPortal withToken(PortalKind::ApolloToken);
    TestPortal withLogin(PortalKind::ApolloLogin);
    Lifecycle lifecycle;
    portal::Link link(lifecycle, QUrl(withToken.url()), {});
    link.setToken(withToken.token());

    struct Way {
        Backend &backend;
        std::string place;
        std::vector<double> times{};
    };
    std::array ways{Way{withToken.connect(), withToken.place(0)}, Way{withToken.connect(), withToken.place(1)},
                    Way{withLogin.connect(), withLogin.place(0)}};
    for (const Way &way : ways)
        must(way.backend.submit(changeTo(way.backend, way.place, Snapshot(sampleItems(70)))).result());
    // In turns, so that each meets the same warmth of the JVM and the same load.
    for (int round = 0; round < Rounds; ++round) {
        for (Way &way : ways) {
            const NamespaceState state = stateOf(way.backend, way.place);
            const Change change =
                makeChange(catalogOf(way.backend), {editOf(state.info, standardBatch(state.items, round))});
            way.times.push_back(milliseconds([&] {
                if (&way == ways.data())
                    loopOverOpenApi(link, state.info.address, change.author, change.sets[0].entries);
                else
                    must(way.backend.submit(change).result());
            }));
        }
    }
    const double loop = median(ways[0].times);
    report("A plain loop over the Open API", loop, "ms");
    report("Leto with a token", median(ways[1].times), "ms");
    report("Leto with a login", median(ways[2].times), "ms", loop / 2);
}

void timeImport(std::size_t namespaces)
{
    heading(fill(QStringLiteral("letoctl import-apollo: %1 namespaces, %2 items"), namespaces,
                 namespaces * ItemsInNamespace));
    const QTemporaryDir folder;
    std::vector<std::pair<std::string, std::string>> files;
    files.reserve(namespaces);
    for (std::size_t i = 0; i < namespaces; ++i) {
        const QString path = fill(QStringLiteral("ada/app%1/%2/app%1+default+part%3.properties"), i / 10,
                                  QString(i % 2 == 0 ? "DEV" : "PRO"), i % 10 / 2);
        files.emplace_back(toUtf8(path), exportedFile(sampleItems(ItemsInNamespace, static_cast<unsigned>(i))));
    }
    putZip(folder.filePath("export.zip"), files);
    const auto timeRun = [&](const QString &name, const QString &store, const QStringList &more) {
        QProcess letoctl;
        const double time = milliseconds([&] {
            letoctl.start(programPath("letoctl"),
                          QStringList{"-c", folder.filePath(store), "import-apollo", folder.filePath("export.zip")}
                              + more);
            letoctl.waitForFinished(-1);
        });
        if (letoctl.exitCode() != 0)
            qFatal("The import failed: %s", letoctl.readAllStandardError().constData());
        report(name, time, "ms", 3.0 * static_cast<double>(namespaces));
    };
    timeRun("As proposals", "proposed.leto", {});
    timeRun("As proposals, again", "proposed.leto", {});
    timeRun("With --release", "released.leto", {"--release"});
    timeRun("With --release, again", "released.leto", {"--release"});
}

} // namespace
} // namespace leto::bench

/// An argument is the number of namespaces to import, in place of 1,000 and 10,000.
int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const leto::test::Sandbox sandbox;
    leto::bench::timeBatches();
    for (const std::size_t namespaces :
         argc > 1 ? std::vector<std::size_t>{QByteArray(argv[1]).toUInt()} : std::vector<std::size_t>{1000, 10'000})
        leto::bench::timeImport(namespaces);
}
