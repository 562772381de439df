#include "core/model/requests/upkeep_requests.h"
#include "core/service/restore/restore.h"
#include "tests/bench/peers/load.h"
#include "tests/bench/support/bench.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <QCoreApplication>

#include <list>

namespace leto::bench {
namespace {

using namespace test;

/// Nodes on one store.
class Nodes {
public:
    Nodes(const QString &store, int count)
    {
        for (int i = 0; i < count; ++i)
            m_nodes.emplace_back(store, QStringList{"--env", "dev", "--allow-unsigned", "127.0.0.1"});
    }

    const ServerProcess &first() const { return m_nodes.front(); }
    const ServerProcess &last() const { return m_nodes.back(); }

private:
    std::list<ServerProcess> m_nodes;
};

void measureBatches(const Load &load, const QString &store, int batches)
{
    heading("The standard batch; with several nodes, until it is readable on all");
    for (const auto &[keys, writers] : {std::pair(70, 1), std::pair(100'000, 1), std::pair(70, 32)}) {
        const int count = writers == 1 ? batches : batches / 8;
        const Load::Batches theirs = load.batches("etcd", Etcd(3).port, keys, writers, count);
        if (writers == 1)
            report(fill("%1 keys: etcd, three members", keys), theirs.medianMilliseconds, "ms");
        else
            report("32 writers: etcd, three members", theirs.perSecond, "/s");
        for (const int size : {1, 3}) {
            const Load::Batches ours = load.batches("letod", Nodes(store, size).first().port(), keys, writers, count);
            if (writers == 1)
                report(fill("%1 keys: letod, nodes: %2", keys, size), ours.medianMilliseconds, "ms",
                       theirs.medianMilliseconds);
            else
                report(fill("32 writers: letod, nodes: %1", size), ours.perSecond, "/s");
        }
    }
}

void measureWake(const Load &load, const QString &store, int rounds)
{
    heading("From sending a one-key write to one of three nodes until a client of another wakes");
    const Nodes nodes(store, 3);
    report("letod", load.wake("letod", nodes.first().port(), nodes.last().port(), rounds), "ms", 5);
}

double measureReads(const QString &store)
{
    const Nodes nodes(store, 1);
    Clients clients;
    Backend &backend = clients.connect(nodes.first().url());
    must(backend.submit(changeTo(backend, "shop/dev", Snapshot(sampleItems(70)))).result());
    return readsPerSecond(nodes.first().port(), "/configs/shop/default/application?ip=10.0.0.1");
}

void measureUpkeep(const QString &store, const QString &emptyStore, const QString &file)
{
    Clients clients;
    CheckReport checked;
    const double checking = milliseconds([&] { checked = must(ask(clients.connect(store), request::CheckStore{})); });
    if (!checked.damages.empty())
        qFatal("%s", checked.damages.front().c_str());
    heading(fill("Upkeep of %1 releases", checked.releases));
    report("check", checking, "ms");
    report("backup", milliseconds([&] { must(store::writeBackup(must(locateStore(store)), file)); }), "ms");
    report("the backup's size", static_cast<double>(QFile(file).size()) / 1e6, "MB");
    report("restore", milliseconds([&] {
               must(service::restoreBackup(must(locateStore(emptyStore)), file, {"bench", false}));
           }),
           "ms");
}

void run(int batches)
{
    const QTemporaryDir folder;
    const Load load;
    TestPostgres server({"fsync=on", "shared_buffers=128MB"});
    const QString store = server.createDatabase();
    measureBatches(load, store, batches);
    measureWake(load, server.createDatabase(), batches / 4);

    heading("Reads of 70 keys on 64 connections");
    const double onFile = measureReads(folder.filePath("store.leto"));
    const double onPostgres = measureReads(server.createDatabase());
    report("on SQLite", onFile, "/s");
    report("on PostgreSQL", onPostgres, "/s");
    report("  SQLite's rate over that", onFile / onPostgres, "x", 1.05);
    measureUpkeep(store, server.createDatabase(), folder.filePath("backup"));
}

} // namespace
} // namespace leto::bench

/// `bench_postgres [BATCHES]`
int main(int argc, char **argv)
{
    const leto::test::Sandbox sandbox;
    const QCoreApplication application(argc, argv);
    leto::bench::run(QCoreApplication::arguments().value(1, "2000").toInt());
}
