#include "core/client/git/settings.h"
#include "core/document/document.h"
#include "core/model/requests/activity_requests.h"
#include "tests/core/git/support/test_repository.h"

namespace leto::test {

class GitLogTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { LETO_REQUIRE_GIT(); }

    void historyAndAuthorsComeFromTheLog()
    {
        TestRepository repository({{"shop-dev.yml", "a: 1\nb: 1\n"}, {"README.md", "x"}});
        QVERIFY_RUN(repository.run("set shop/dev/application.yml a=2"), 0, "release 2");
        repository.commit({{"README.md", "y"}}, "No configuration");
        const std::string last =
            repository.commit({{"shop-dev.yml", "a: 2\nb: 1\nc: 1\n"}, {"README.md", "z"}}, "Add c");
        const Snapshot keys = keysOf(stateOf(repository.connect(), "shop/dev/application.yml"));
        std::string authors;
        for (const Row &row : keys)
            authors += row.stamp->author + std::to_string(row.stamp->release) + ' ';
        QCOMPARE(authors, "Mei2 Omar1 Omar3 ");
        const QJsonArray log = repository.run("log --json").json().array();
        QCOMPARE(log.size(), 3);
        QCOMPARE(log[0]["change"].toString(), toQString(last));
        QCOMPARE(log[2]["counts"]["creates"].toInt(), 2);
        QCOMPARE(repository.run("log --key a --user mei --json").json().array().size(), 1);
        QVERIFY_RUN(repository.run("revert " + toQString(last).left(7)), 0, "1 other file");
        QCOMPARE(repository.show("shop-dev.yml") + repository.show("README.md"), "a: 2\nb: 1\nz");
    }

    void readsAsOfATime()
    {
        TestRepository repository;
        for (const auto &[year, text] : {std::pair("2020", "a=1\n"), std::pair("2022", "a=2\n")}) {
            qputenv("GIT_COMMITTER_DATE", year + QByteArray("-06-01T00:00:00Z"));
            repository.commit({{"shop-dev.properties", text}});
        }
        qunsetenv("GIT_COMMITTER_DATE");
        QCOMPARE(repository.run("get shop/dev a --at 2021-01-01").out, "1\n");
        QVERIFY_RUN(repository.run("get shop/dev --at 2019-01-01"), 2, "There was no namespace");
        QVERIFY_RUN(repository.run("rollback shop/dev --at 2021-01-01"), 0, "release 3");
        QCOMPARE(repository.show("shop-dev.properties"), "a=1\n");
    }

    void theMomentBeforeACommitFollowsItsParent()
    {
        TestRepository repository;
        qputenv("GIT_COMMITTER_DATE", "2020-06-01T00:00:00Z");
        for (const char *text : {"a=1\n", "a=2\n", "a=3\n"})
            repository.commit({{"shop-dev.properties", text}});
        qunsetenv("GIT_COMMITTER_DATE");
        Backend &backend = repository.connect();
        const Time second = must(ask(backend, request::ListActivity{})).changes.at(1).time;
        QCOMPARE(must(ask(backend, request::ListReleasesAt{{}, second - std::chrono::microseconds(1)})).at(0).release,
                 1);
        QCOMPARE(repository.run("get shop/dev a --at 2020-06-01T00:00:00Z").out, "3\n");
    }

    void aTagOrBranchIsAnotherStore()
    {
        TestRepository repository({{"shop-dev.properties", "a=1\n"}});
        repository.inHost({"tag", "--annotate", "--message", "One", "v1", "main"});
        repository.inHost({"branch", "release/1", "main"});
        repository.commit({{"shop-dev.properties", "a=2\n"}});
        QVERIFY_RUN(repository.run("diff shop/dev shop/dev --from-store " + repository.target("branch=v1")), 1, "2");
        QVERIFY_RUN(repository.run("set shop/dev a=3", "branch=v1"), 4, "is a tag");
        QVERIFY_RUN(repository.run("promote shop/dev shop/dev --from-store " + repository.target(), "branch=release/1"),
                    0, "Released");
        QCOMPARE(repository.show("shop-dev.properties", "release/1"), "a=2\n");
    }

    void aPlanPassesBetweenClones()
    {
        TestRepository repository({{"shop-dev.properties", "a=1\n"}});
        const QString plan = repository.path("a.letoplan");
        QVERIFY_RUN(repository.run("set shop/dev a=2 -o " + plan), 0, "Wrote");
        const QString submit = "-c " + repository.httpTarget("branch=main") + " submit " + plan;
        QVERIFY_RUN(Letoctl().run(submit), 0, "release 2");
        QVERIFY_RUN(Letoctl().run(submit), 0, "submitted before");
    }

    void aForcedPushIsFollowedAndNotUndone()
    {
        TestRepository repository({{"shop-dev.properties", "a=1\n"}});
        repository.commit({{"shop-dev.properties", "a=1\nleak=1\n"}});
        Backend &backend = repository.connect();
        const Revision before = stateOf(backend, "shop/dev").info.revision;
        const Change change = changeTo(backend, "shop/dev", "a=2 leak=1");
        repository.inHost({"update-ref", "refs/heads/main", "main~"});
        QVERIFY(stateOf(backend, "shop/dev").info.revision > before);
        QVERIFY_OK(backend.submit(change).result());
        QCOMPARE(repository.show("shop-dev.properties"), "a=2\n");
        QCOMPARE(repository.commitCount(), 2);
    }

    void whatIsKeptBesideTheCopyMayBeLost()
    {
        const TestRepository repository({{"shop-dev.properties", "a=1\n"}});
        QVERIFY_RUN(repository.run("set shop/dev a=2"), 0, "release 2");
        const QDir copy(must(git::settingsFor(repository.target(), {})).copy);
        const QString log = copy.filePath(copy.entryList({"leto-log-*"}).value(0));
        putFile(log, QByteArray::fromStdString(fileContents(log)).replace("Omar", "Eve!").toStdString());
        QVERIFY_RUN(repository.run("history shop/dev"), 0, "Omar");
        QDir(copy).removeRecursively();
        QVERIFY_RUN(repository.run("set shop/dev a=3"), 0, "release 3");
    }

    void onlyTheWindowReadsOffline()
    {
        TestRepository repository({{"shop-dev.properties", "a=1\n"}});
        const QString target = repository.httpTarget();
        QVERIFY_RUN(Letoctl().run("-c " + target + " set shop/dev a=2"), 0, "Released");
        repository.http().judgeBy([](const QByteArray &) { return Meddler::Verdict{503}; });
        QVERIFY_RUN(Letoctl().run("-c " + target + " get shop/dev"), 5, "Cannot reach");
        Lifecycle lifecycle;
        const auto backend =
            must(connectBackend(lifecycle, {.target = target, .cacheFolder = repository.path("cache")}));
        QCOMPARE(contentOf(*backend, "shop/dev"), "a=2");
        QVERIFY(!backend->isOnline());
    }
};

LETO_TEST(GitLogTest)

} // namespace leto::test

#include "log_test.moc"
