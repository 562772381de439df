#include "core/model/change/compose.h"
#include "core/model/requests/all_requests.h"
#include "core/store/tables/tables.h"
#include "tests/support/service/changes.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

/// The timeline, rules for all apps, search and retention, as they meet rights and secrets.
class EstateTest : public QObject {
    Q_OBJECT

    /// Makes all that has happened so far seem two days old.
    static void age(const QString &store)
    {
        const auto database = must(Database::openSqlite(store, store));
        for (const store::Table *table :
             {&store::tables::Activity, &store::tables::Audit, &store::tables::ProposalEvents}) {
            must(database->execute("UPDATE " + std::string(table->layout().name) + " SET time = time - 172800000000"));
            must(table->sumRows(*database));
        }
    }

private slots:
    void aUserLearnsNothingOfOtherApps()
    {
        TestServer server;
        Backend &admin = server.admin();
        Change change = changeTo(admin, "shop/prod", "a=1");
        change.sets.push_back(changeTo(admin, "bank/prod", "a=1").sets.front());
        const std::string both = must(admin.submit(change).result()).changeId;
        const std::string hidden = release(admin, "bank/prod", "a=2").changeId;
        Backend &mei = server.user("mei", Role::Release, "shop");

        const ChangeList list = must(ask(mei, request::ListActivity{}));
        QVERIFY(list.changes.size() == 1 && list.changes[0].outcomes.size() == 1);
        QCOMPARE(must(ask(mei, request::ListActivity{{.scope = scopeOf("bank")}})).changes.size(), 0U);
        QCOMPARE(must(ask(mei, request::GetActivity{both})).change.sets.size(), 1U);
        QVERIFY_FAILS(ask(mei, request::GetActivity{hidden}), ErrorKind::NotFound, "There is no change");
        QVERIFY_FAILS(ask(mei, request::ComposeRevert{both}), ErrorKind::Forbidden, "may not view all");
        QVERIFY_FAILS(ask(mei, request::ComposeRevert{both, scopeOf("bank")}), ErrorKind::NotFound,
                      "did nothing in bank");
        QVERIFY_OK(ask(mei, request::ComposeRevert{both, scopeOf("shop")}));
        QCOMPARE(must(ask(mei, request::ListReleasesAt{{}, currentTime()})).size(), 1U);
        QCOMPARE(must(ask(mei, request::GetCatalog{scopeOf("bank")})).namespaces.size(), 0U);

        Catalog held = catalogOf(mei);
        release(admin, "bank/prod", "a=3");
        QCOMPARE(must(ask(mei, request::GetCatalog{.since = held.revision})).namespaces.size(), 0U);
        must(ask(admin, request::GrantRole{"mei", Role::View, scopeOf("bank")}));
        QVERIFY(!held.update(must(ask(mei, request::GetCatalog{.since = held.revision}))));
    }

    void aRuleCanHoldForAllAppsInOneEnvironment()
    {
        TestServer server;
        Backend &admin = server.admin();
        release(admin, "shop/prod", "level=debug");
        const std::vector<Rule> rules{
            {.app = "*", .namespaceName = "*", .key = "level", .choices = {"info"}, .env = "prod"}};
        Backend &mei = server.user("mei", Role::Admin, "shop");
        QVERIFY_FAILS(ask(mei, request::SetRules{"*", {}, rules}), ErrorKind::Forbidden, "admin");
        QCOMPARE(must(ask(admin, request::SetRules{"*", {}, rules})).total, 1U);

        QVERIFY_OK(admin.submit(changeTo(admin, "new/dev", "level=debug")).result());
        QVERIFY_FAILS(admin.submit(changeTo(admin, "new/PROD", "level=debug")).result(), ErrorKind::Invalid,
                      "only in prod");
        QCOMPARE(catalogOf(mei).rules, rules);
        QCOMPARE(must(ask(mei, request::CheckRules{"shop"})).total, 1U);
        QCOMPARE(catalogOf(server.user("omar", Role::View, "new/dev")).rules.size(), 0U);
    }

    void aSearchOfManyNamespacesMissesNothing()
    {
        TestServer server;
        Backend &admin = server.admin();
        std::vector<ItemChangeSet> sets;
        sets.reserve(150);
        for (int i = 0; i < 150; ++i)
            sets.push_back(creationOf({"app" + std::to_string(i), "dev"},
                                      {{nullptr, makeItem({"k", i == 7 ? "ÉCOLE" : std::string(200, 'x')})}}));
        must(admin.submit(makeChange({}, sets)).result());
        const auto count = [&](const char *text) { return must(ask(admin, request::Search{{text}})).total; };
        // The second search keeps what it reads, and the third uses that.
        for (int round = 0; round < 3; ++round)
            QVERIFY(count("école") == 1 && count("needle") == 0);
        release(admin, "app9/dev", "k=a-NEEDLE");
        release(admin, "app7/dev", "k=other");
        QVERIFY(count("école") == 0 && count("needle") == 1);
    }

    void nothingIsRemovedUntilTheOwnerSaysSo()
    {
        TestServer server;
        Backend &admin = server.admin();
        const Change first = changeTo(admin, "shop/dev", "a=1");
        must(admin.submit(first).result());
        for (const char *pairs : {"a=2", "a=3", "a=4"}) {
            const Proposal proposal = must(ask(admin, request::Propose{changeTo(admin, "shop/dev", pairs)}));
            if (proposal.id != 2)
                must(ask(admin, request::ReviewProposal{proposal.id, Verdict::Withdraw}));
        }
        QVERIFY(std::ranges::all_of(must(ask(admin, request::ListRetention{})),
                                    [](const Retention &kept) { return kept.days == 0; }));
        QVERIFY(!ask(admin, request::SetRetention{{Retained::Audit, 1}}));
        server.stop();
        age(server.storePath());

        Clients clients;
        Backend &owner = clients.connect(server.storePath(), "");
        const Change recent = changeTo(owner, "shop/dev", "a=1 b=1");
        must(owner.submit(recent).result());
        QCOMPARE(must(ask(owner, request::SetRetention{{Retained::Receipts, 3}})), 0U);
        QCOMPARE(must(ask(owner, request::SetRetention{{Retained::Receipts, 1}, true})), 1U);
        QVERIFY(must(owner.submit(first).result()).repeated);
        QCOMPARE(must(ask(owner, request::SetRetention{{Retained::Receipts, 1}})), 1U);
        QVERIFY_FAILS(owner.submit(first).result(), ErrorKind::Invalid, "its receipt is no longer kept");
        QVERIFY(must(owner.submit(recent).result()).repeated);

        // The open one stays, and so does the newest.
        QCOMPARE(must(ask(owner, request::SetRetention{{Retained::Proposals, 1}})), 1U);
        QCOMPARE(must(ask(owner, request::ListProposals{})).size(), 2U);
        QVERIFY(must(ask(owner, request::SetRetention{{Retained::Audit, 1}})) > 0);
        QCOMPARE(must(ask(owner, request::ListAudit{{.action = "release"}})).size(), 1U);
        QCOMPARE(must(ask(owner, request::ListActivity{})).changes.size(), 2U);
        QCOMPARE(must(ask(owner, request::CheckStore{})).damages.size(), 0U);
    }
};

LETO_TEST(EstateTest)

} // namespace leto::test

#include "estate_test.moc"
