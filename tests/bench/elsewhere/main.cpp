#include "core/client/nacos/server.h"
#include "core/document/document.h"
#include "core/model/change/digest.h"
#include "core/model/requests/search_requests.h"
#include "tests/bench/support/bench.h"
#include "tests/core/git/support/test_repository.h"
#include "tests/core/nacos/support/test_nacos.h"

#include <QCoreApplication>

#include <random>

namespace leto::bench {
namespace {

using namespace test;

constexpr int Rounds = 11;
constexpr std::array Environments{"dev", "test", "staging", "prod"};

/// About 2 KB, of 61 keys.
std::string serviceFile(std::size_t serial, std::size_t version)
{
    std::string text =
        "# Settings of service " + std::to_string(serial) + "\nversion: " + std::to_string(version) + '\n';
    for (int group = 0; group < 10; ++group) {
        text += "group" + std::to_string(group) + ":\n";
        for (int key = 0; key < 6; ++key)
            text += "  setting-" + std::to_string(key) + ": "
                + digest(std::to_string(serial * 100 + group * 10 + key)).substr(0, 16) + '\n';
    }
    return text;
}

std::string fileName(std::size_t serial)
{
    return "app" + std::to_string(serial / Environments.size()) + '-' + Environments.at(serial % Environments.size())
        + ".yml";
}

Change versionChange(Backend &backend, const Catalog &catalog, std::span<const NamespaceInfo> namespaces, int version)
{
    std::vector<ItemChangeSet> sets;
    for (const NamespaceInfo &info : namespaces) {
        const NamespaceState state = must(backend.read(info.id).result());
        const ItemPtr item = keysOf(state).find("version");
        sets.push_back(editOf(state.info, {{item, withValue(*item, std::to_string(version))}}));
    }
    return makeChange(catalog, std::move(sets));
}

void fillRepository(const TestRepository &repository, std::size_t files, std::size_t commits)
{
    std::mt19937 random(3);
    std::string script;
    for (std::size_t commit = 0; commit < commits; ++commit) {
        script += "commit refs/heads/main\ncommitter Omar <omar@example.com> "
            + std::to_string(1'600'000'000 + commit * 600) + " +0000\ndata 6\nChange\n";
        for (std::size_t i = 0; i < (commit == 0 ? files : 1); ++i) {
            const std::size_t serial = commit == 0 ? i : random() % files;
            const std::string text = serviceFile(serial, commit);
            script += "M 100644 inline " + fileName(serial) + "\ndata " + std::to_string(text.size()) + '\n' + text;
        }
    }
    TestRepository::git({"--git-dir", repository.path("host.git"), "fast-import", "--quiet"},
                        QByteArray::fromStdString(script));
    // As a host keeps it.
    repository.inHost({"repack", "-adfq"});
}

void timeGit(std::size_t files, std::size_t commits)
{
    heading(fill(QStringLiteral("Git over a file URL: %1 files, %2 commits"), files, commits));
    TestRepository repository;
    fillRepository(repository, files, commits);
    const auto timeRun = [&](const QString &command) {
        return milliseconds([&] {
            if (const Run run = repository.run(command); run.status != 0)
                qFatal("%s", run.describe().constData());
        });
    };
    report("git pull, the first time", milliseconds([&] {
               repository.inClone({"pull", "--quiet", "origin", "main"});
           }),
           "ms");
    report("letoctl list, the first time", timeRun("list"), "ms");
    report("letoctl list, once fetched", medianMilliseconds(5, [&] { timeRun("list"); }), "ms", 1000);
    for (const char *command : {"history app7/prod/application.yml", "log", "search 0123"})
        report(QStringLiteral("letoctl ") + command, medianMilliseconds(3, [&] { repository.run(command); }), "ms");

    Backend &backend = repository.connect();
    std::array<std::vector<double>, 3> times;
    // In turns, and each after it has taken in the others' commits.
    for (int round = 0; round < Rounds; ++round) {
        repository.inClone({"pull", "--quiet", "origin", "main"});
        times[0].push_back(milliseconds([&] {
            putFile(repository.path("clone/" + toQString(fileName(1))), serviceFile(1, commits + round));
            repository.inClone({"commit", "--quiet", "--all", "--message", "By hand"});
            repository.inClone({"push", "--quiet", "origin", "main"});
        }));
        const Catalog catalog = catalogOf(backend);
        const Change change = versionChange(backend, catalog, {&catalog.namespaces[5], 1}, -round - 1);
        times[1].push_back(milliseconds([&] { must(backend.submit(change).result()); }));
        times[2].push_back(timeRun("set app3/dev/application.yml version=-" + QString::number(round + 1)));
    }
    report("A bare commit and push", median(times[0]), "ms");
    report("A submit, as the window's", median(times[1]), "ms", 2 * median(times[0]));
    report("letoctl set, from start to exit", median(times[2]), "ms", 2 * median(times[0]));
}

void timeNacos(const QString &url)
{
    constexpr std::size_t Documents = 1000;
    constexpr std::size_t Changed = 30;
    heading(fill(QStringLiteral("Nacos: %1 documents"), Documents));
    Lifecycle lifecycle;
    nacos::Server server(lifecycle, must(nacos::settingsFor("nacos+" + url, {.token = ""})));
    const std::string token = must(server.signIn("nacos", TestNacos::password()));
    server.link().setToken(token);
    const std::string group = "bench-" + newId().substr(0, 8);
    std::vector<nacos::ConfigWrite> writes;
    for (std::size_t i = 0; i < Documents; ++i)
        writes.push_back({{"public", group, "app" + std::to_string(i) + ".yaml"}, nacos::Config{serviceFile(i, 0)}});
    for (Result<> &written : server.write(writes))
        must(std::move(written));

    Clients clients;
    const QString target = "nacos+" + url + "?namespaces=public";
    report("Opening the tree", medianMilliseconds(5, [&] { catalogOf(clients.connect(target, token)); }), "ms");
    Backend &backend = clients.connect(target, token);
    const Catalog catalog = catalogOf(backend);
    const std::vector<NamespaceInfo> own = catalog.within({{"*", "public", group}});
    report("Reading every document", milliseconds([&] { must(ask(backend, request::Search{{.text = "0123"}})); }),
           "ms");
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round < 2 * Rounds; ++round) {
        std::vector<nacos::ConfigWrite> bare(writes.end() - Changed, writes.end());
        for (nacos::ConfigWrite &write : bare) {
            write.config = must(server.read({&write.key, 1})).front();
            write.config->content += "# again\n";
        }
        times[0].push_back(milliseconds([&] {
            for (const nacos::ConfigWrite &write : bare)
                must(Result<>(server.write({&write, 1}).front()));
        }));
        const Change change = versionChange(backend, catalog, std::span(own).first(Changed), round + 1);
        times[1].push_back(milliseconds([&] { must(backend.submit(change).result()); }));
    }
    report("30 bare guarded writes", median(times[0]), "ms");
    report("A change to 30 documents", median(times[1]), "ms", 1.5 * median(times[0]));
    for (nacos::ConfigWrite &write : writes)
        write.config.reset();
    server.write(writes);
}

} // namespace
} // namespace leto::bench

/// Two arguments are the numbers of files and commits, in place of 2,000 and 20,000.
int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const leto::test::Sandbox sandbox;
    leto::bench::timeGit(argc > 2 ? QByteArray(argv[1]).toUInt() : 2000,
                         argc > 2 ? QByteArray(argv[2]).toUInt() : 20'000);
    if (const QString url = qEnvironmentVariable("LETO_TEST_NACOS"); url.isEmpty())
        leto::bench::heading("Skipped: LETO_TEST_NACOS names no real Nacos");
    else
        leto::bench::timeNacos(url);
}
