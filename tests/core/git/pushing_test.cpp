#include "tests/core/git/support/test_repository.h"

namespace leto::test {

class GitPushingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { LETO_REQUIRE_GIT(); }

    void oneChangeIsOneCommitByTheUser()
    {
        const TestRepository repository({{"a-prod.yml", "n: 1\n"}, {"b-prod.yml", "n: 1\n"}});
        const QString title = "--amend $(touch x) `y`; 问候";
        const Run run =
            repository.run("set */prod/application.yml n=2 --json --description Why \"--title=" + title + '"');
        QVERIFY_RUN(run, 0, "submitted");
        QCOMPARE(repository.commitCount(), 2);
        QCOMPARE(toQString(repository.inHost({"log", "-1", "--format=%H %an %ae %cn %s", "--name-only", "main"})),
                 run.json()["id"].toString() + " Mei mei@example.com Mei " + title + "\n\na-prod.yml\nb-prod.yml\n");
        QVERIFY(repository.inHost({"log", "-1", "--format=%b", "main"}).starts_with("Why\n\nLeto-Change: "));
        QCOMPARE(repository.inHost({"fsck", "--strict"}), "");
    }

    void anEmptyRepositoryGetsItsOwnDefaultBranch()
    {
        const TestRepository repository;
        repository.inHost({"symbolic-ref", "HEAD", "refs/heads/trunk"});
        QVERIFY_RUN(repository.run("set shop/dev a=1 --create"), 0, "Created");
        QCOMPARE(repository.show("shop/dev/application.properties", "trunk"), "a=1\n");
        QVERIFY_RUN(repository.run("set shop/dev a=1 --create", "branch=turnk"), 2, "no branch or tag \"turnk\"");
    }

    void aBranchThatMovesDuringThePushIsMergedByKey()
    {
        TestRepository repository({{"shop-dev.properties", "a=1\nb=1\n"}});
        Clients clients;
        Backend &backend = clients.connect(repository.httpTarget());
        const auto slipIn = [&](const char *call, const std::string &text) {
            repository.http().judgeBy([&repository, call, text, isDone = false](const QByteArray &seen) mutable {
                if (seen.contains(call) && !std::exchange(isDone, true))
                    repository.commit({{"shop-dev.properties", text}});
                return Meddler::Verdict();
            });
        };
        slipIn("service=git-receive-pack", "a=1\nb=2\n");
        release(backend, "shop/dev", "a=2 b=1");
        QCOMPARE(repository.show("shop-dev.properties"), "a=2\nb=2\n");
        slipIn("POST /host.git/git-receive-pack", "a=2\nb=3\n");
        release(backend, "shop/dev", "a=3 b=2");
        QCOMPARE(repository.show("shop-dev.properties"), "a=3\nb=3\n");
        slipIn("POST /host.git/git-receive-pack", "a=9\nb=3\n");
        QVERIFY_FAILS(backend.submit(changeTo(backend, "shop/dev", "a=4 b=4")).result(), ErrorKind::Conflict,
                      "Omar changed \"a\"");
        QCOMPARE(repository.show("shop-dev.properties"), "a=9\nb=3\n");
        QCOMPARE(repository.inHost({"for-each-ref", "--format=%(refname)"}), "refs/heads/main\n");
    }

    void racingWritersLoseNothing_data()
    {
        QTest::addColumn<bool>("overHttp");
        QTest::newRow("file") << false;
        QTest::newRow("http") << true;
    }

    /// They share one copy too, as two programs of one user do.
    void racingWritersLoseNothing()
    {
        QFETCH(bool, overHttp);
        constexpr int Rounds = 8;
        TestRepository repository({{"shop-dev.yml", "n: 0\n"}});
        const QString command =
            "-c " + (overHttp ? repository.httpTarget() : repository.target()) + " set shop/dev/application.yml %1%2=1";
        const Letoctl letoctl;
        for (int round = 0; round < Rounds; ++round) {
            const auto first = letoctl.start(command.arg("a").arg(round));
            const auto second = letoctl.start(command.arg("b").arg(round));
            QVERIFY_RUN(finish(*first), 0, "Released");
            QVERIFY_RUN(finish(*second), 0, "Released");
        }
        QCOMPARE(std::ranges::count(repository.show("shop-dev.yml"), '\n'), 1 + 2 * Rounds);
        QCOMPARE(repository.commitCount(), 1 + 2 * Rounds);
    }

    void aProtectedBranchOrAProposalMakesASideBranch()
    {
        TestRepository repository({{"shop-prod.properties", "a=1\n"}});
        repository.setHook(
            "pre-receive",
            "read old new ref\n[ $ref != refs/heads/main ] || { echo 'main is protected'; exit 1; }\n"
            "echo See https://example.com/news\necho To open one, visit: https://example.com/new/${ref#refs/heads/}");
        const Run refused = repository.run("set shop/prod a=2 -m \"Raise a\" --json");
        QVERIFY_RUN(refused, 4, "main is protected");
        const QString branch = refused.json()["error"]["branch"].toString();
        QVERIFY(branch.startsWith("leto/raise-a-"));
        QCOMPARE(refused.json()["error"]["link"].toString(), "https://example.com/new/" + branch);
        QCOMPARE(repository.show("shop-prod.properties") + repository.show("shop-prod.properties", branch),
                 "a=1\na=2\n");
        QVERIFY_RUN(repository.run("set shop/prod a=2 -m \"Raise a\" --propose"), 0, branch);
        QVERIFY_RUN(repository.run("set shop/prod a=3 --propose"), 0, "https://example.com/new/leto/change-a-");
        QVERIFY_RUN(repository.run("rule set shop a --max 3"), 4, "waits for review");
        QCOMPARE(std::ranges::count(repository.inHost({"for-each-ref"}), '\n'), 4);

        repository.setHook("pre-receive", "echo Frozen; exit 1");
        QVERIFY_RUN(repository.run("set shop/prod a=4"), 4, "Frozen\nNothing was released");
        repository.setHook("pre-receive", "");
        repository.inClone({"fetch", "--quiet"});
        repository.inClone({"merge", "--quiet", "--no-ff", "--no-edit", "origin/" + branch});
        repository.inClone({"push", "--quiet"});
        const Release merged = stateOf(repository.connect(), "shop/prod").release;
        QCOMPARE(merged.author + ' ' + merged.releasedBy + ' ' + merged.title, "Mei Omar Raise a");
    }

    void aFailureSaysWhatWasWritten()
    {
        TestRepository repository({{"shop-dev.properties", "a=1\n"}});
        Clients clients;
        Backend &backend = clients.connect(repository.httpTarget());
        const Change change = changeTo(backend, "shop/dev", "a=2");
        const auto submitWith = [&](const char *from, int status, bool arrives, bool staysDown) {
            repository.http().judgeBy([=, isDown = false](const QByteArray &call) mutable {
                const bool isHit = call.contains(from);
                isDown = isHit || (isDown && staysDown);
                return isDown ? Meddler::Verdict{status, isHit && arrives} : Meddler::Verdict();
            });
            return backend.submit(change).result();
        };
        QVERIFY_FAILS(submitWith("service=git-receive-pack", 401, false, true), ErrorKind::Unauthenticated,
                      "Nothing was released");
        QVERIFY_FAILS(submitWith("service=git-receive-pack", 403, false, true), ErrorKind::Forbidden, "403");
        QVERIFY_FAILS(submitWith("GET", 503, false, true), ErrorKind::Unavailable, "Cannot reach");
        QVERIFY(!backend.isOnline());
        QCOMPARE(repository.commitCount(), 1);
        QVERIFY_FAILS(submitWith("POST /host.git/git-receive-pack", 502, true, true), ErrorKind::OutcomeUnknown,
                      "may or may not");
        QVERIFY(must(submitWith("nothing", 0, false, false)).repeated);
        QCOMPARE(repository.commitCount(), 2);

        repository.http().judgeBy([](const QByteArray &call) {
            return call.endsWith("/git-receive-pack") ? Meddler::Verdict{502, true} : Meddler::Verdict();
        });
        QVERIFY(!release(backend, "shop/dev", "a=3").repeated);
        QCOMPARE(repository.commitCount(), 3);
    }

    void theUsersOwnFilesAreNeverTouched()
    {
        const TestRepository repository({{"shop-dev.properties", "a=1\n"}});
        repository.inClone({"config", "receive.denyCurrentBranch", "updateInstead"});
        putFile(repository.path("clone/notes.txt"), "mine");
        const std::string index = fileContents(repository.path("clone/.git/index"));
        repository.setHook("pre-push", "touch " + toUtf8(repository.path("ran")));
        TestRepository::git({"config", "--global", "core.hooksPath", repository.path("host.git/hooks")});
        // As inside a hook of that clone.
        qputenv("GIT_DIR", repository.path("clone/.git").toUtf8());
        qputenv("GIT_INDEX_FILE", repository.path("clone/.git/index").toUtf8());
        const Run run = Letoctl().run("-c git+" + repository.path("clone") + " set shop/dev a=2");
        qunsetenv("GIT_DIR");
        qunsetenv("GIT_INDEX_FILE");
        QVERIFY_RUN(run, 4, "checked out");
        QVERIFY_RUN(run, 4, "on the branch leto/");
        QCOMPARE(fileContents(repository.path("clone/.git/index")), index);
        QCOMPARE(repository.inClone({"status", "--short"}), "?? notes.txt\n");
        QVERIFY(!QFile::exists(repository.path("ran")));
    }

    void aTargetIsDataAndHoldsNoPassword()
    {
        const Letoctl letoctl;
        for (const char *target :
             {"git+ext::true", "git+--upload-pack=true", "git+ssh://-oProxyCommand=true/x", "git+ftp://localhost/x"})
            QVERIFY_RUN(letoctl.runWith({"-c", target, "list"}), 2, "Write the repository as");
        const Run withPassword = letoctl.run("-c git+https://mei:hunter2@localhost/x.git list");
        QVERIFY_RUN(withPassword, 2, "credential helper");
        QVERIFY(!withPassword.err.contains("hunter2"));
        const TestRepository repository({{"shop.yml", "a: 1\n"}});
        for (const char *query : {"branch=--all", "branch=a:b", "branch=*"})
            QVERIFY_RUN(repository.run("list", query), 2, "cannot be the name");
        QVERIFY_RUN(letoctl.run("-c git+" + repository.path("none.git") + " list"), 2, "There is no repository");
        TestRepository::git({"config", "--global", "--unset", "user.email"});
        TestRepository::git({"config", "--global", "user.useConfigOnly", "true"});
        QVERIFY_RUN(repository.run("set shop/default/application.yml a=2"), 2, "user.email");
    }
};

LETO_TEST(GitPushingTest)

} // namespace leto::test

#include "pushing_test.moc"
