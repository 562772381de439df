// A store of many namespaces: bench_estate [NAMESPACES] [sqlite|postgres] [CHANGES]. The figures are CPU time.

#include "core/model/change/compose.h"
#include "core/model/requests/all_requests.h"
#include "tests/app/cli/support/letoctl.h"
#include "tests/bench/support/bench.h"
#include "tests/bench/support/estate.h"
#include "tests/support/service/changes.h"
#include "tests/support/service/raw_client.h"
#include "tests/support/service/test_postgres.h"
#include "tests/support/service/test_server.h"

#include <QCoreApplication>
#include <QThread>

#include <sys/resource.h>

namespace {

using namespace leto;
using namespace leto::bench;
using namespace leto::test;

struct Cost {
    double milliseconds = 0;
    double megabytes = 0;
};

/// The median of several runs of letoctl, in which {} stands for the number of the run.
Cost costOf(const Letoctl &leto, const QString &target, const QString &command, int runs)
{
    const auto spent = [] {
        rusage usage{};
        getrusage(RUSAGE_CHILDREN, &usage);
        return 1e3 * static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec)
            + 1e-3 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    };
    std::vector<double> samples;
    double megabytes = 0;
    for (int run = 0; run < runs; ++run) {
        QProcess process;
        leto.prepare(process,
                     QStringList{"-c", target} + QString(command).replace("{}", QString::number(run)).split(' '));
        QProcessEnvironment environment = process.processEnvironment();
        environment.insert("LETO_TOKEN", AdminToken);
        process.setProcessEnvironment(environment);
        process.setStandardOutputFile(QProcess::nullDevice());
        const double before = spent();
        process.start();
        while (!process.waitForFinished(20))
            megabytes = std::max(megabytes, peakMegabytes(process.processId()));
        if (process.exitCode() != 0)
            qFatal("%s: %s", qPrintable(command), process.readAllStandardError().constData());
        samples.push_back(spent() - before);
    }
    return {median(samples), megabytes};
}

void reportOneKey(const QString &large, const QString &small, const QString &how)
{
    const Letoctl leto;
    for (const QString command : {"get app3/prod/n0 region", "set app3/prod/n0 n=x{}"}) {
        const double cost = costOf(leto, large, command, 15).milliseconds;
        report(command.left(3) + ", " + how, cost, "ms");
        report("  against a store of 100", cost / costOf(leto, small, command, 15).milliseconds, "times", 1.5);
    }
}

/// Each window holds the feed and, when that answers, asks for what has changed.
void reportWindows(const ServerProcess &server, Backend &admin)
{
    constexpr int Windows = 200;
    const auto get = [](const QByteArray &target) { return RawClient::format("GET", "/api/v1" + target, AdminToken); };
    std::vector<std::unique_ptr<RawClient>> windows;
    QByteArray tag;
    for (int i = 0; i < Windows; ++i)
        tag = windows.emplace_back(std::make_unique<RawClient>(server.port()))->exchange(get("/feed")).body.mid(8, 32);
    const NamespaceInfo info = must(ask(admin, request::GetCatalog{scopeOf("app1/prod/n0")})).namespaces.at(0);
    std::vector<double> writes;
    std::vector<double> totals;
    qsizetype bytes = 0;
    for (int round = 0; round < 9; ++round) {
        const Revision since = must(ask(admin, request::GetCatalog{scopeOf("none")})).revision;
        for (const auto &window : windows)
            window->send(get("/feed?after=" + tag));
        QThread::msleep(200);
        const double before = cpuMilliseconds(server.process.processId());
        const Change change =
            makeChange({}, {editOf(info, {{nullptr, makeItem({"new" + std::to_string(round), "1"})}})});
        must(admin.submit(change).result());
        for (const auto &window : windows)
            tag = window->receive().body.mid(8, 32);
        writes.push_back(cpuMilliseconds(server.process.processId()) - before);
        for (const auto &window : windows)
            bytes = window->exchange(get("/catalog?since=" + QByteArray::number(since))).body.size();
        totals.push_back(cpuMilliseconds(server.process.processId()) - before);
    }
    report("a write, and waking 200 windows", median(writes), "ms", 5);
    report("  with each one's asking what changed", median(totals), "ms");
    report("  bytes that each gets", static_cast<double>(bytes), "B");

    const Reply<CheckReport> check = admin.call(request::CheckStore{});
    QThread::msleep(150);
    std::vector<double> fetches;
    for (const int app : {0, 2, 4}) {
        fetches.push_back(milliseconds([&] {
            const auto reply = windows.front()->exchange(
                RawClient::format("GET", "/envs/prod/configs/app" + QByteArray::number(app) + "/default/n1"));
            if (reply.status != 200)
                qFatal("%s", reply.body.constData());
        }));
    }
    report("a first fetch during check, waited", median(fetches), "ms", 5);
    must(check.result());
}

double ownMilliseconds(const std::function<void()> &work)
{
    const double before = cpuMilliseconds();
    work();
    return cpuMilliseconds() - before;
}

void reportMedian(const QString &name, double goal, const std::function<void(int)> &work)
{
    std::vector<double> samples;
    samples.reserve(9);
    for (int run = 0; run < 9; ++run)
        samples.push_back(ownMilliseconds([&] { work(run); }));
    report(name, median(samples), "ms", goal);
}

/// Many at a time, so that they share their flushes.
template<typename Make>
void writeMany(Backend &backend, int count, Make make)
{
    for (int first = 0; first < count; first += 1000) {
        std::vector<decltype(backend.call(make(0)))> replies;
        for (int i = first; i < std::min(count, first + 1000); ++i)
            replies.push_back(backend.call(make(i)));
        for (const auto &reply : replies)
            must(reply.result());
    }
}

void reportGrants(Backend &owner)
{
    writeMany(owner, 1000, [](int i) { return request::AddUser{"user" + std::to_string(i)}; });
    const auto grant = [](int i) {
        return request::GrantRole{
            "user" + std::to_string(i % 1000), Role::Release, {{"app" + std::to_string(i / 1000)}}};
    };
    writeMany(owner, 10'000, grant);
    reportMedian("one grant among 10,000", 1, [&](int run) { must(ask(owner, grant(10'000 + run))); });
}

/// One namespace gets so many releases, and others get the rest of the changes.
void reportLongPast(Backend &owner, int releases, int changes)
{
    const std::vector<NamespaceInfo> all = must(ask(owner, request::GetCatalog{scopeOf("*/dev/n0")})).namespaces;
    const Time start = currentTime();
    writeMany(owner, changes, [&](int i) {
        const NamespaceInfo &info = i < releases ? all.front() : all[1 + i % (all.size() - 1)];
        return request::Submit{
            makeChange({}, {editOf(info, {{nullptr, makeItem({"added." + std::to_string(i) + ".", "1"})}})})};
    });
    const QString among = QString(" among %L1").arg(changes);
    reportMedian(QString("a key's history in %L1 releases").arg(releases), 20, [&](int) {
        must(owner.history({all.front().id, "added.7."}).result());
    });
    reportMedian("a page of activity" + among, 20, [&](int) { must(ask(owner, request::ListActivity{})); });
    reportMedian("  of one app", 20, [&](int run) {
        must(ask(owner, request::ListActivity{{.scope = scopeOf("app" + std::to_string(run + 1))}}));
    });
    reportMedian("  of an environment that has few", 20,
                 [&](int) { must(ask(owner, request::ListActivity{{.scope = scopeOf("*/prod"), .since = start}})); });
    reportMedian("  up to an early time", 20,
                 [&](int) { must(ask(owner, request::ListActivity{{.until = start + std::chrono::seconds(1)}})); });
    reportMedian("audit of */prod" + among, 20, [&](int) { must(owner.audit({.target = "*/prod"}).result()); });
    reportMedian("  of an action that none has", 20, [&](int) { must(owner.audit({.action = "none"}).result()); });
}

void run(const QString &large, const QString &small, int namespaces, int changes)
{
    for (const auto &[store, count] : {std::pair(large, namespaces), std::pair(small, 100)}) {
        Clients clients;
        fillEstate(clients.connect(store, ""), count);
    }
    reportOneKey(large, small, "on the store");
    const Letoctl leto;
    report("a process's first search", costOf(leto, large, "search nowhere.example.org", 3).milliseconds, "ms",
           namespaces / 100.0);
    const Cost replacing = costOf(leto, large, "replace region-prod region-live --dry-run", 1);
    report("replace --dry-run in a quarter", replacing.milliseconds, "ms", 0.03 * namespaces);
    report("  its memory", replacing.megabytes, "MB", 300);

    Clients clients;
    Backend &owner = clients.connect(large, "");
    {
        const ServerProcess server(large, {"--allow-unsigned", "127.0.0.0/8"});
        report("letod: start", cpuMilliseconds(server.process.processId()), "ms", 100);
        report("  its memory", peakMegabytes(server.process.processId()), "MB", 40);
        const ServerProcess smallServer(small);
        reportOneKey(server.url(), smallServer.url(), "through letod");
        reportWindows(server, clients.connect(server.url()));
    }
    reportGrants(owner);
    reportLongPast(owner, std::min(namespaces, changes), changes);
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const int namespaces = arguments.value(1, "10000").toInt();
    const int changes = arguments.value(3, QString::number(10 * namespaces)).toInt();
    if (arguments.value(2) != "postgres") {
        heading(QString("%L1 namespaces of 50 keys, on SQLite").arg(namespaces));
        const QTemporaryDir folder;
        run(folder.filePath("large.leto"), folder.filePath("small.leto"), namespaces, changes);
    }
    if (arguments.value(2) != "sqlite") {
        heading(QString("%L1 namespaces of 50 keys, on PostgreSQL, without the database's own time").arg(namespaces));
        TestPostgres postgres;
        run(postgres.createDatabase(), postgres.createDatabase(), namespaces, changes);
    }
}
