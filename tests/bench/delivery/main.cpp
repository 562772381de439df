#include "core/model/requests/delivery_requests.h"
#include "core/protocols/apollo_config/client_access.h"
#include "core/wire/signature.h"
#include "tests/bench/peers/load.h"
#include "tests/bench/support/bench.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QRegularExpression>

namespace leto::bench {
namespace {

using namespace test;

constexpr const char *ConfigTarget = "/configs/shop/default/application?ip=10.0.0.1";

QStringList servingArguments()
{
    return {"--env", "dev", "--allow-unsigned", "127.0.0.1"};
}

QByteArray bodyOf(const ServerProcess &server, const char *target)
{
    return RawClient(server.port()).exchange(RawClient::format("GET", target)).body;
}

double renderedSoFar(const ServerProcess &server)
{
    return QRegularExpression(R"(\nleto_replies_rendered_total (\d+))")
        .match(bodyOf(server, "/metrics"))
        .captured(1)
        .toDouble();
}

void measureReads(const Load &load, const QString &store, int polls)
{
    const ServerProcess server(store, servingArguments());
    Clients clients;
    Backend &backend = clients.connect(server.url());
    must(backend.submit(changeTo(backend, "shop/dev", Snapshot(sampleItems(70)))).result());
    const std::string secret = must(ask(backend, request::CreateAccessKey{"shop", "dev", KeyMode::Observe})).secret;
    const QByteArray reply = bodyOf(server, ConfigTarget);
    heading(fill("Reads of 70 keys, %1 bytes, on 64 connections", reply.size()));

    const double theirs = readsPerSecond(Nginx(reply).port, Nginx::Target);
    report("one nginx worker", theirs, "/s");
    const auto compare = [&](const QString &name, const char *target) {
        const double ours = readsPerSecond(server.port(), target);
        report("letod, " + name, ours, "/s");
        report("  nginx's rate over that", theirs / ours, "x", 1 / 0.8);
        return ours;
    };
    compare("/configfiles/json", "/configfiles/json/shop/default/application?ip=10.0.0.1");
    const double plain = compare("/configs", ConfigTarget);
    const QString time = QString::number(QDateTime::currentMSecsSinceEpoch());
    const QString signature = toQString(signRead(secret, toUtf8(time), ConfigTarget));
    const double withKey =
        readsPerSecond(server.port(), ConfigTarget, {"Timestamp: " + time, "Authorization: Apollo shop:" + signature});
    if (must(ask(backend, request::ListAppInstances{"shop", "dev"})).at(0).accessKey == 0)
        qFatal("The signature was not accepted");
    report("letod, /configs, signed", withKey, "/s");
    report("  what signing costs", 100 * (1 - withKey / plain), "%", 25);
    const auto held = load.hold(server.port(), polls);
    compare(fill("/configs, with %1 polls held", polls), ConfigTarget);
}

void measureWake(const Load &load, const QString &store)
{
    heading("From sending a one-key write until a waiting client wakes");
    // The load tool pauses as long between two writes.
    report("a bare write and flush of 4 KiB (the floor)",
           timeBareCommit(store + "-floor", 4096, std::chrono::milliseconds(3)), "ms");
    const Etcd etcd;
    const double theirs = load.wake("etcd", etcd.port, etcd.port);
    report("etcd", theirs, "ms");
    const ServerProcess server(store, servingArguments());
    report("letod", load.wake("letod", server.port(), server.port()), "ms", theirs / 2);

    Clients clients;
    Backend &backend = clients.connect(server.url());
    std::vector<ItemChangeSet> sets(10'000);
    for (int i = 0; ItemChangeSet & set : sets)
        set = creationOf({"app" + std::to_string(i++), "dev"}, {{nullptr, makeItem({"a", "1"})}});
    must(backend.submit(makeChange(catalogOf(backend), std::move(sets))).result());
    report("letod, beside 10,000 other namespaces", load.wake("letod", server.port(), server.port()), "ms", theirs / 2);
}

void measureHerd(const Load &load, const QString &store, int clients)
{
    heading(fill("%1 waiting clients", clients));
    const ServerProcess server(store, servingArguments());
    const Load::Herd herd = load.herd(server.port(), server.port(), clients);
    report("all woken", herd.wokenMilliseconds, "ms", 250);
    report("all have fetched the release", herd.fetchedMilliseconds, "ms");
    report("replies rendered", renderedSoFar(server), "", 1);
    report("letod's memory", peakMegabytes(server.process.processId()), "MB", 100);
}

} // namespace
} // namespace leto::bench

/// `bench_delivery [CLIENTS]`
int main(int argc, char **argv)
{
    using namespace leto::bench;
    const leto::test::Sandbox sandbox;
    const QCoreApplication application(argc, argv);
    const int clients = QCoreApplication::arguments().value(1, "10000").toInt();
    const QTemporaryDir folder;
    const Load load;
    measureReads(load, folder.filePath("reads.leto"), clients);
    measureWake(load, folder.filePath("wake.leto"));
    measureHerd(load, folder.filePath("herd.leto"), clients);
}
