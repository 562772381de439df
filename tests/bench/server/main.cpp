#include "tests/bench/peers/load.h"
#include "tests/bench/support/bench.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

#include <QCoreApplication>

namespace leto::bench {
namespace {

using namespace test;

void measureStart(const QString &name, const QString &store)
{
    std::optional<ServerProcess> server;
    report("letod ready, " + name, milliseconds([&] { server.emplace(store); }), "ms", 100);
    report("letod's memory, " + name, peakMegabytes(server->process.processId()), "MB", 30);
}

/// The slowest read of a small namespace while `disturb` runs.
double worstRead(const ServerProcess &server, const std::string &id, const std::function<QFuture<void>()> &disturb)
{
    RawClient client(server.port());
    const QByteArray read = RawClient::format("GET", "/api/v1/namespaces/" + QByteArray::fromStdString(id), AdminToken);
    double worst = 0;
    for (const QFuture<void> work = disturb(); !work.isFinished(); QTest::qSleep(1))
        worst = std::max(worst, milliseconds([&] { client.exchange(read); }));
    return worst;
}

void measureRemoteBackend(const ServerProcess &server)
{
    Clients clients;
    Backend &backend = clients.connect(server.url());
    const std::string small = release(backend, "remote/dev/small", "a=1").outcomes.at(0).namespaceId;
    heading("The remote backend");
    for (const int keys : {10'000, 100'000}) {
        const std::string address = "remote/dev/n" + std::to_string(keys);
        const Change change = changeTo(backend, address, Snapshot(sampleItems(keys)));
        report(fill("submit %1 new keys", keys), milliseconds([&] { must(backend.submit(change).result()); }), "ms");
        report(fill("read %1 keys", keys), medianMilliseconds(3, [&] { stateOf(backend, address); }), "ms");
    }
    const Change large = changeTo(backend, "remote/dev/large", Snapshot(sampleItems(500'000)));
    report("slowest read during a submit of 500,000 keys",
           worstRead(server, small, [&] { return QFuture<void>(backend.submit(large)); }), "ms");
    report("slowest read while a password is hashed",
           worstRead(server, small,
                     [&] {
                         return QFuture<void>(backend.call(request::SetPassword{"admin", "a password"}));
                     }),
           "ms");
}

void run()
{
    const QTemporaryDir folder;
    const QString store = folder.filePath("store.leto");
    const Load load;

    heading("Starting, beside " + outputOf(Etcd::program(), {"--version"}).split('\n').first());
    std::optional<Etcd> etcd;
    report("etcd ready", milliseconds([&] { etcd.emplace(); }), "ms");
    report("etcd's memory", peakMegabytes(etcd->members.front().processId()), "MB");
    measureStart("new store", store);
    {
        const ServerProcess server(store);
        heading("The standard batch over the network");
        for (const auto &[keys, writers, batches] :
             {std::tuple(70, 1, 2000), std::tuple(100'000, 1, 2000), std::tuple(70, 32, 250)}) {
            const Load::Batches theirs = load.batches("etcd", etcd->port, keys, writers, batches);
            const Load::Batches ours = load.batches("letod", server.port(), keys, writers, batches);
            if (writers == 1) {
                report(fill("%1 keys: etcd", keys), theirs.medianMilliseconds, "ms");
                report(fill("%1 keys: letod", keys), ours.medianMilliseconds, "ms", theirs.medianMilliseconds / 3);
            } else {
                report("32 writers: etcd", theirs.perSecond, "/s");
                report("32 writers: letod", ours.perSecond, "/s");
                report("32 writers: etcd's rate as a share of letod's", theirs.perSecond / ours.perSecond, "x", 0.5);
            }
        }
        measureRemoteBackend(server);
    }
    heading("Starting again");
    measureStart("12,000 releases", store);
}

} // namespace
} // namespace leto::bench

int main(int argc, char **argv)
{
    const leto::test::Sandbox sandbox;
    const QCoreApplication application(argc, argv);
    leto::bench::run();
}
