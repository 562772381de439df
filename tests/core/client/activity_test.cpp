#include "core/model/change/compose.h"
#include "core/model/requests/activity_requests.h"
#include "tests/core/client/contract.h"

#include <random>

namespace leto::test {

class ActivityTest : public Contract {
    Q_OBJECT

    std::string releaseBoth(std::string_view inDev, std::string_view inProd)
    {
        Change change = changeTo(a(), dev, inDev);
        change.sets.push_back(changeTo(a(), prod, inProd).sets.front());
        return must(a().submit(change).result()).changeId;
    }

    std::vector<ChangeRecord> allChanges(ActivityQuery query)
    {
        std::vector<ChangeRecord> changes;
        do {
            ChangeList page = must(ask(b(), request::ListActivity{query}));
            std::ranges::move(page.changes, std::back_inserter(changes));
            query.before = page.next;
        } while (query.before);
        return changes;
    }

    Result<Receipt> revert(const std::string &id, std::optional<Scope> scope = {})
    {
        LETO_TRY(reversal, ask(b(), request::ComposeRevert{id, std::move(scope)}));
        return b().submit(reversal.change).result();
    }

private slots:
    void initTestCase_data() { addBackends(false); }

    void aRevertKeepsLaterChangesOrConflicts()
    {
        releaseBoth("a=1 b=1 c=1", "a=1");
        const std::string id = releaseBoth("a=2 c=1 d=1", "a=2");
        release(a(), dev, "a=2 c=9 d=1");
        release(a(), prod, "a=3");

        const Result<Receipt> refused = revert(shortChangeId(id));
        QVERIFY_FAILS(refused, ErrorKind::Conflict, "changed \"a\" in release 3");
        QCOMPARE(refused.error().conflicts->at(0).changedIn->release, 3);
        QCOMPARE(contentOf(a(), dev), "a=2 c=9 d=1");
        QVERIFY_OK(revert(id, scopeOf(dev)));
        QCOMPARE(contentOf(a(), dev), "a=1 b=1 c=9");
        QVERIFY_FAILS(revert("12345678"), ErrorKind::NotFound, "There is no change");
    }

    void aConflictNamesWhoDeletedTheKey()
    {
        release(a(), dev, "a=1 b=1");
        const Change stale = changeTo(a(), dev, "a=2 b=1");
        release(b(), dev, "b=1");
        release(b(), dev, "b=2");
        QVERIFY_FAILS(a().submit(stale).result(), ErrorKind::Conflict, "deleted \"a\" in release 2");
    }

    void creatingAndDeletingGoBackToo()
    {
        const std::string created = releaseBoth("a=1", "a=1");
        const Time bothExist = currentTime();
        // A commit's time is in whole seconds.
        QTest::qSleep(isGit() ? 1000 : 0);
        release(a(), prod, "a=1 later=1");
        const Reversal reversal = must(ask(a(), request::ComposeRevert{created}));
        QCOMPARE(reversal.notes.size(), 1U);
        const std::string reverted = must(a().submit(reversal.change).result()).changeId;
        QVERIFY(!catalogOf(a()).find(addressOf(dev)));
        QCOMPARE(contentOf(a(), prod), "later=1");
        release(a(), prod + "/new", "n=1");

        QCOMPARE(must(ask(b(), request::ListReleasesAt{{}, bothExist})).size(), 2U);
        QVERIFY_OK(a().submit(must(ask(a(), request::ComposeRollback{{}, bothExist})).change).result());
        QCOMPARE(contentOf(a(), dev) + ' ' + contentOf(a(), prod), "a=1 a=1");
        QVERIFY(!catalogOf(a()).find(addressOf(prod + "/new")));
        QCOMPARE(must(ask(b(), request::GetActivity{reverted})).change.sets.at(0).action(), NamespaceAction::Delete);
    }

    /// Enough changes that most are found through the index, and the newest without it.
    void filtersFindWhatAScanWould()
    {
        LETO_REQUIRE_FEATURE(Feature::Accounts);
        std::mt19937 random(18);
        std::vector<Reply<Receipt>> replies;
        for (int i = 0; i < 700; ++i) {
            const Address address{"app" + std::to_string(random() % 40), random() % 9 == 0 ? "PROD" : "dev", "default",
                                  "n" + std::to_string(i)};
            replies.push_back(a().submit(
                makeChange({}, {creationOf(address, {{nullptr, makeItem({"k" + std::to_string(i % 50), "v"})}})})));
        }
        for (const Reply<Receipt> &reply : replies)
            must(reply.result());
        reopen();
        release(a(), dev, "a=1");
        const std::vector<ChangeRecord> all = allChanges({});
        QCOMPARE(all.size(), 701U);
        for (const char *text : {"app7", "*/prod", "APP3/prod", "*/*/n12", "none"}) {
            const Scope scope = scopeOf(text);
            const auto expected = std::ranges::count_if(
                all, [&](const ChangeRecord &record) { return scope.contains(record.outcomes[0].address); });
            QCOMPARE(std::ssize(allChanges({.scope = scope, .limit = 7})), expected);
            QCOMPARE(std::ssize(must(ask(b(), request::ListAudit{{.action = "create", .target = scope.toString()}}))),
                     expected);
        }
        QCOMPARE(allChanges({.key = "k7"}).size(), 14U);
        QCOMPARE(allChanges({.person = "nobody"}).size(), 0U);
        const std::vector<ChangeRecord> span =
            allChanges({.since = all[600].time, .until = all[100].time, .person = all[0].author});
        QCOMPARE(span.size(), 501U);
        QCOMPARE(must(ask(b(), request::GetActivity{shortChangeId(all[650].changeId)})).record.number, all[650].number);
    }

    void aCatalogThatTakesChangesEqualsAWholeOne()
    {
        if (isGit())
            QSKIP("A repository always gives its whole catalog");
        std::mt19937 random(7);
        Catalog followed = catalogOf(b());
        for (int step = 0; step < 60; ++step) {
            const std::string address = std::array{"shop", "Bank"}[random() % 2]
                + std::string(std::array{"/dev", "/prod", "/qa"}[random() % 3]);
            const Result<Change> deletion = deletionOf(catalogOf(a()), scopeOf(address));
            const Result<Change> restoration = restorationOf(catalogOf(a()), scopeOf(address));
            if (const auto choice = random() % 4; choice == 0 && deletion)
                must(a().submit(*deletion).result());
            else if (choice == 1 && restoration)
                must(a().submit(*restoration).result());
            else
                release(a(), address, "n=" + std::to_string(step));
            if (random() % 3 == 0)
                continue;
            Catalog changes = must(ask(b(), request::GetCatalog{.since = followed.revision}));
            QVERIFY(followed.revision == 0 || changes.since == followed.revision);
            QVERIFY(followed.update(std::move(changes)));
            const Catalog whole = catalogOf(b());
            QVERIFY(followed.namespaces == whole.namespaces && followed.environments == whole.environments);
        }
        release(a(), dev, "a=1");
        const Revision before = catalogOf(b()).revision;
        release(a(), dev, "a=2");
        const Catalog changes = must(ask(b(), request::GetCatalog{.since = before}));
        QVERIFY(changes.onlyNamespaces && changes.namespaces.size() == 1);
    }
};

LETO_TEST(ActivityTest)

} // namespace leto::test

#include "activity_test.moc"
