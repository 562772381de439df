#include "core/model/requests/all_requests.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

class RightsTest : public QObject {
    Q_OBJECT

private slots:
    void aUserSeesOnlyWhatWasGranted()
    {
        TestServer server;
        Backend &admin = server.admin();
        release(admin, "shop/dev", "host=d");
        release(admin, "shop/vault", "host=v hidden.key=1");
        release(admin, "bank/dev", "a=1");
        QVERIFY_OK(admin.setEnvironments(catalogOf(admin).environments).result());
        QVERIFY_OK(ask(admin, request::SetApprovalRule{scopeOf("bank/dev")}));
        QVERIFY_OK(
            admin.changeMarks({{"shop", "application", "host"}, {"shop", "application", "hidden.key"}}, Marking::Set)
                .result());
        const Change wide =
            must(combineChanges({changeTo(admin, "shop/dev", "host=x"), changeTo(admin, "shop/vault", "")}));
        const Proposal proposal = must(ask(admin, request::Propose{wide}));

        Backend &dev = server.user("dev", Role::Release, "shop/dev");
        const Catalog catalog = catalogOf(dev);
        QCOMPARE(catalog.namespaces.size(), 1U);
        QCOMPARE(catalog.environments, (std::vector<Environment>{{"dev"}}));
        QVERIFY(catalog.proposals.empty() && catalog.approvalRules.empty());
        QCOMPARE(must(dev.marks("shop").result()).size(), 1U);
        QCOMPARE(must(ask(dev, request::ListUsers{})).size(), 1U);
        QVERIFY(must(ask(dev, request::ListProposals{})).empty());
        QVERIFY_FAILS(ask(dev, request::GetProposal{proposal.id}), ErrorKind::NotFound, "no proposal");
        const std::string hidden = stateOf(admin, "shop/vault").info.id;
        QVERIFY_FAILS(dev.read(hidden).result(), ErrorKind::Forbidden, "may not view");
        QVERIFY_FAILS(dev.history({hidden}).result(), ErrorKind::Forbidden, "may not view");
        QVERIFY_FAILS(dev.preview(wide).result(), ErrorKind::Forbidden, "role view");
        QVERIFY_FAILS(dev.submit(wide).result(), ErrorKind::Forbidden, "role release on shop/vault");
        QCOMPARE(contentOf(dev, "shop/dev"), "host=d");

        // What exists and what does not are refused alike.
        for (const char *address : {"bank/dev", "none/dev"}) {
            QVERIFY_FAILS(catalog.require(addressOf(address)), ErrorKind::Forbidden, "role view");
            QVERIFY_FAILS(dev.submit(changeTo(dev, address, "")).result(), ErrorKind::Forbidden, "role release");
        }
        QCOMPARE(must(admin.audit({.user = "dev", .action = "refused"}).result()).at(0).source, "127.0.0.1");
    }

    void rightsOnADeletedAppDoNotPassToANewOne()
    {
        TestServer server;
        Backend &admin = server.admin();
        Backend &old = server.user("old", Role::Admin, "shop");
        release(old, "shop/dev", "a=old");
        QVERIFY_OK(old.changeMarks({{"shop", "application", "a"}}, Marking::Set).result());
        const auto remove = [&] { must(admin.submit(must(deletionOf(catalogOf(admin), scopeOf("shop")))).result()); };
        remove();
        QVERIFY_FAILS(old.submit(changeTo(old, "shop/qa", "")).result(), ErrorKind::Forbidden, "shop/qa");
        QVERIFY_OK(old.submit(must(restorationOf(catalogOf(old), scopeOf("shop")))).result());
        QCOMPARE(contentOf(old, "shop/dev"), "a=old");

        remove();
        release(admin, "SHOP/prod", "a=new");
        Backend &successor = server.user("successor", Role::Admin, "shop");
        QVERIFY(catalogOf(old).within({}).empty());
        QVERIFY(catalogOf(old).grants->at(0).dormant);
        QVERIFY_FAILS(old.read(stateOf(admin, "shop/prod").info.id).result(), ErrorKind::Forbidden, "may not view");
        QVERIFY_FAILS(old.submit(must(restorationOf(catalogOf(old), scopeOf("shop")))).result(), ErrorKind::Forbidden,
                      "shop/dev");
        QCOMPARE(catalogOf(successor).namespaces.size(), 1U);
        QVERIFY(must(successor.marks("shop").result()).empty());
        QCOMPARE(must(successor.audit({}).result()).size(), 2U);
    }

    void anAdminOfAScopeGrantsOnlyWithinIt()
    {
        TestServer server;
        Backend &lead = server.user("lead", Role::Admin, "shop/*/db");
        Backend &other = server.user("other", Role::View, "bank");
        QVERIFY_OK(ask(lead, request::GrantRole{"other", Role::Admin, scopeOf("shop/dev/db")}));
        for (const char *scope : {"*", "shop", "shop/dev", "*/dev/db", "shop/dev/*/db"})
            QVERIFY_FAILS(ask(lead, request::GrantRole{"other", Role::View, scopeOf(scope)}), ErrorKind::Forbidden,
                          "role admin");
        QCOMPARE(must(ask(lead, request::ListUsers{})).at(1).grants.size(), 1U);
        QVERIFY_FAILS(ask(lead, request::CreateToken{"other"}), ErrorKind::Forbidden, "role admin on *");
        QVERIFY_OK(ask(lead, request::RevokeRole{"other", Role::Modify, scopeOf("shop/dev/db")}));
        QCOMPARE(catalogOf(other).grants->size(), 1U);
    }

    void theLastAdminStays()
    {
        TestServer server;
        Backend &admin = server.admin();
        QVERIFY_FAILS(ask(admin, request::DisableUser{"admin"}), ErrorKind::Forbidden, "last admin");
        QVERIFY_FAILS(ask(admin, request::RevokeRole{"admin", Role::Admin}), ErrorKind::Forbidden, "last admin");
        QVERIFY_FAILS(ask(admin, request::GrantRole{"admin", Role::View, scopeOf("*/*")}), ErrorKind::Forbidden,
                      "last admin");
        QVERIFY_OK(ask(server.user("second", Role::Admin), request::DisableUser{"admin"}));
        QVERIFY_FAILS(admin.catalog().result(), ErrorKind::Unauthenticated, "disabled");
    }

    void tokensExpireAndAreRevokedAtOnce()
    {
        TestServer server;
        Backend &user = server.user("mei", Role::View);
        const TokenInfo first = must(ask(user, request::ListTokens{"mei"})).at(0);
        QCOMPARE(must(ask(user, request::CreateToken{"mei", "forever", 0})).info.expires, first.expires);
        Backend &brief = server.connect(must(ask(user, request::CreateToken{"mei", "brief", 1})).secret);
        QTRY_VERIFY(!brief.catalog().result());

        // The store's owner can revoke, and replace a lost credential, while the server runs.
        Clients clients;
        Backend &owner = clients.connect(server.storePath());
        QVERIFY_OK(ask(owner, request::RevokeToken{first.id}));
        QVERIFY_FAILS(user.catalog().result(), ErrorKind::Unauthenticated, "revoked");
        const std::string secret = must(ask(owner, request::CreateToken{"admin"})).secret;
        QVERIFY_OK(ask(server.connect(secret), request::AddUser{"new"}));
        if (QFile::exists(server.storePath()))
            QVERIFY(fileContents(server.storePath() + "-wal").find(secret) == std::string::npos);
    }

    void passwordsOpenSessionsAndAreThrottled()
    {
        TestServer server;
        Backend &byToken = server.user("mei", Role::View);
        QVERIFY_FAILS(ask(byToken, request::SetPassword{"mei", "long enough"}), ErrorKind::Forbidden, "first password");
        QVERIFY_FAILS(ask(server.admin(), request::SetPassword{"mei", "short"}), ErrorKind::Invalid, "8 to 256");
        QVERIFY_OK(ask(server.admin(), request::SetPassword{"mei", "from the admin"}));
        if (QFile::exists(server.storePath()))
            QVERIFY(fileContents(server.storePath() + "-wal").find("$argon2id$") != std::string::npos);

        Backend &window = server.connect("");
        QVERIFY_FAILS(window.catalog().result(), ErrorKind::Unauthenticated, "Sign in first");
        window.setToken(must(ask(window, request::SignIn{"MEI", "from the admin", "correct horse"})).secret);
        Backend &elsewhere = server.connect(must(ask(window, request::SignIn{"mei", "correct horse"})).secret);
        QCOMPARE(catalogOf(window).user, "mei");
        QVERIFY_FAILS(ask(window, request::SetPassword{"mei", "battery staple", "wrong"}), ErrorKind::Forbidden,
                      "current password");
        QVERIFY_OK(ask(window, request::SetPassword{"mei", "battery staple", "correct horse"}));
        QVERIFY(!elsewhere.catalog().result());
        QVERIFY_OK(ask(window, request::SignOut{}));
        QVERIFY(!window.catalog().result());

        QVERIFY_FAILS(ask(window, request::SignIn{"mei", "correct horse"}), ErrorKind::Unauthenticated, "is wrong");
        Result<IssuedToken> guess = ask(window, request::SignIn{"nobody", "correct horse"});
        QVERIFY_FAILS(guess, ErrorKind::Unauthenticated, "is wrong");
        for (int i = 0; i < 8 && guess.error().kind != ErrorKind::Busy; ++i)
            guess = ask(window, request::SignIn{"nobody", "guess"});
        QVERIFY_FAILS(guess, ErrorKind::Busy, "Try again in");
        QVERIFY_OK(ask(window, request::SignIn{"mei", "battery staple"}));
        QCOMPARE(must(server.admin().audit({.action = "sign-in"}).result()).size(), 3U);
        QCOMPARE(must(server.admin().audit({.action = "sign-in-failed", .target = "user:mei"}).result()).size(), 1U);
    }
};

LETO_TEST(RightsTest)

} // namespace leto::test

#include "rights_test.moc"
