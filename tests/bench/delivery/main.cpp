#include "core/model/requests/delivery_requests.h"
#include "core/model/requests/served_requests.h"
#include "core/wire/signature.h"
#include "tests/bench/peers/load.h"
#include "tests/bench/support/bench.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_server.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QRegularExpression>
#include <QThread>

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
    // The load tool needs a core too.
    const int threads = std::max(QThread::idealThreadCount() / 2, 1);
    const ServerProcess server(store, servingArguments() << "--threads" << QString::number(threads));
    Clients clients;
    Backend &backend = clients.connect(server.url());
    must(backend.submit(changeTo(backend, "shop/dev", Snapshot(sampleItems(70)))).result());
    const std::string secret = must(ask(backend, request::CreateAccessKey{"shop", "dev", KeyMode::Observe})).secret;
    const QByteArray reply = bodyOf(server, ConfigTarget);
    heading(fill("Reads of 70 keys, %1 bytes, on 64 connections and %2 threads", reply.size(), threads));

    const Nginx nginx(reply);
    // In turns, since a machine's speed drifts.
    const auto compare = [&](const QString &name, const char *target, const QStringList &headers = {}) {
        std::vector<double> ours;
        std::vector<double> theirs;
        for (int turn = 0; turn < 5; ++turn) {
            theirs.push_back(readsPerSecond(nginx.port, Nginx::Target, {}, 1));
            ours.push_back(readsPerSecond(server.port(), target, headers, 1));
        }
        report("letod, " + name, median(ours), "/s");
        report("  one nginx worker", median(theirs), "/s");
        report("  nginx's rate over letod's", median(theirs) / median(ours), "x", 1);
        return median(ours);
    };
    compare("/configfiles/json", "/configfiles/json/shop/default/application?ip=10.0.0.1");
    compare("/spring, with a password", "/spring/shop/dev",
            {"Authorization: Basic " + QByteArray::fromStdString("any:" + secret).toBase64()});
    const double plain = compare("/configs", ConfigTarget);
    const QString time = QString::number(QDateTime::currentMSecsSinceEpoch());
    const QString signature = toQString(signRead(secret, toUtf8(time), ConfigTarget));
    const double withKey =
        readsPerSecond(server.port(), ConfigTarget, {"Timestamp: " + time, "Authorization: Apollo shop:" + signature});
    if (std::ranges::count(must(ask(backend, request::ListAppInstances{"shop", "dev"})), 0, &Instance::accessKey) > 0)
        qFatal("The signature was not accepted");
    report("letod, /configs, signed", withKey, "/s");
    report("  what signing costs", 100 * (1 - withKey / plain), "%", 25);
    const auto held = load.hold(server.port(), polls);
    compare(fill("/configs, with %1 polls held", polls), ConfigTarget);
}

void measureThreads(const QString &store)
{
    heading("Those reads, pipelined, so that the load tool leaves part of its core");
    for (const int threads : {1, QThread::idealThreadCount()}) {
        const ServerProcess server(store, servingArguments() << "--threads" << QString::number(threads));
        report(fill("letod with %1 threads", threads), pipelinedReadsPerSecond(server.port(), ConfigTarget), "/s");
    }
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

void measureSync(const Load &load, const QString &store)
{
    heading("From sending a one-key write until letoctl sync has its new file on the disk");
    const ServerProcess server(store, servingArguments());
    report("70 keys", load.sync(server.port(), 70), "ms", 5);
    report("10,000 keys", load.sync(server.port(), 10'000), "ms");
}

void measureLargeReplies(const QString &store)
{
    constexpr int Apps = 300;
    const ServerProcess server(store, servingArguments());
    Clients clients;
    Backend &backend = clients.connect(server.url());
    const std::vector<ItemPtr> items = sampleItems(85'000);
    must(backend.submit(changeTo(backend, "bench/dev/large", Snapshot(items))).result());
    const auto request = [](const std::string &app, const QByteArray &encoding) {
        return "GET /configs/" + QByteArray::fromStdString(app)
            + "/default/large HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: " + encoding + "\r\n\r\n";
    };
    heading("A large reply");
    RawClient client(server.port());
    for (const char *encoding : {"identity", "gzip"}) {
        qsizetype size = 0;
        const auto fetch = [&] { size = client.exchange(request("bench", encoding)).body.size(); };
        report(fill("%1: the first fetch", QString(encoding)), milliseconds(fetch), "ms");
        report("  later ones", medianMilliseconds(9, fetch), "ms");
        report("  size", static_cast<double>(size) / 1e6, "MB");
    }

    must(ask(backend, request::SetPublic{"bench", "large"}));
    std::vector<ItemChangeSet> sets(Apps);
    for (std::size_t i = 0; ItemChangeSet & set : sets) {
        set = creationOf({"app" + std::to_string(i), "dev", "default", "large"},
                         {{nullptr, withValue(*items[i * 277], "its own")}});
        ++i;
    }
    must(ask(
        backend,
        request::Submit{.change = makeChange(catalogOf(backend), std::move(sets)), .accept = Consent::automatic()}));
    heading(fill("That namespace, public, with %1 overriding apps whose clients do not read", Apps));
    const ServerProcess fresh(store, servingArguments());
    std::list<RawClient> slow;
    const auto answerAll = [&] {
        for (int i = 0; i < Apps; ++i) {
            RawClient &one = slow.emplace_back(fresh.port());
            one.socket.setReadBufferSize(1024);
            one.send(request("app" + std::to_string(i), i % 2 == 0 ? "identity" : "gzip"));
        }
        for (RawClient &one : slow) {
            if (!one.socket.waitForReadyRead() || !one.socket.peek(12).endsWith("200"))
                qFatal("A client was not served: %s", one.socket.peek(300).constData());
        }
    };
    report("all replies have begun", milliseconds(answerAll), "ms");
    report("letod's memory", peakMegabytes(fresh.process.processId()), "MB", 150);
}

void measureFleet(const Load &load, const QString &store)
{
    constexpr int Apps = 200;
    constexpr int ClientsOfEach = 1000;
    heading(fill("%1 instances of one public namespace", Apps * ClientsOfEach));
    const ServerProcess server(store, servingArguments());
    Clients clients;
    Backend &backend = clients.connect(server.url());
    const std::string id = release(backend, "bench/dev/common", "a=1").outcomes.at(0).namespaceId;
    must(ask(backend, request::SetPublic{"bench", "common"}));
    load.fetchAsFleet(server.port(), "common", Apps, ClientsOfEach);
    report("letod's memory", peakMegabytes(server.process.processId()), "MB");
    Delivery delivery;
    report("listing them", milliseconds([&] { delivery = must(ask(backend, request::ListInstances{id})); }), "ms");
    report("not listed as current",
           static_cast<double>(Apps * ClientsOfEach - std::ranges::count(delivery.instances, true, &Instance::current)),
           "", 0);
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
    measureThreads(folder.filePath("reads.leto"));
    measureWake(load, folder.filePath("wake.leto"));
    measureSync(load, folder.filePath("sync.leto"));
    measureLargeReplies(folder.filePath("large.leto"));
    measureFleet(load, folder.filePath("fleet.leto"));
    measureHerd(load, folder.filePath("herd.leto"), clients);
}
