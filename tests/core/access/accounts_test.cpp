#include "tests/core/access/team.h"

namespace leto::test {

/// Users, groups and the auditor's role.
class AccountsTest : public ServedTest {
    Q_OBJECT

    Backend &newcomer(const std::string &name)
    {
        must(ask(admin(), request::AddUser{name}));
        return server().connect(must(ask(admin(), request::CreateToken{name})).secret);
    }

private slots:
    void anEmailAddressIsAName()
    {
        release(admin(), "shop/dev", "a=1");
        const std::string name = "mei.o'hara+leto@example.com";
        release(server().user(name, Role::Release), "shop/dev", "a=2");
        QCOMPARE(stateOf(admin(), "shop/dev").release.author, name);
        QCOMPARE(must(admin().audit({.user = name}).result()).size(), 1U);
        QVERIFY_FAILS(ask(admin(), request::AddUser{"MEI.o'hara+leto@Example.com"}), ErrorKind::Conflict, "exists");
        for (const char *wrong : {"@sre", "a@", "a@b@c", "a b@c", "a/b@c", "a@b\n"})
            QVERIFY_FAILS(ask(admin(), request::AddUser{wrong}), ErrorKind::Invalid, "email address");
    }

    void rightsComeAndGoWithAGroup()
    {
        release(admin(), "shop/dev", "a=1");
        Backend &mei = newcomer("mei");
        addGroup(admin(), "sre", {"MEI"});
        QVERIFY(catalogOf(mei).namespaces.empty());
        QVERIFY_OK(ask(admin(), request::GrantRole{"@SRE", Role::Release, scopeOf("shop")}));
        QVERIFY(catalogOf(mei).allows(Role::Release, scopeOf("shop/dev")));
        QVERIFY_OK(submit(mei, changeTo(mei, "shop/dev", "a=2")));
        QCOMPARE(must(ask(mei, request::ListUsers{})).at(0).groups, Names{"sre"});

        const Change change = changeTo(admin(), "shop/dev", "a=3");
        QVERIFY_OK(ask(admin(), request::ChangeMembers{"sre", {"mei"}, false}));
        QVERIFY_FAILS(submit(mei, change), ErrorKind::Forbidden, "role release");
        QVERIFY_OK(ask(admin(), request::ChangeMembers{"sre", {"mei"}}));
        QVERIFY_OK(ask(admin(), request::RemoveGroup{"sre"}));
        QVERIFY_FAILS(submit(mei, change), ErrorKind::Forbidden, "role release");

        // A new group of that name inherits nothing.
        QVERIFY_OK(ask(admin(), request::AddGroup{"sre"}));
        QVERIFY(must(ask(admin(), request::ListGroups{})) == std::vector<Group>{{"sre"}});
    }

    void aGroupIsNoUser()
    {
        QVERIFY_OK(ask(admin(), request::AddGroup{"sre"}));
        QVERIFY_FAILS(ask(admin(), request::CreateToken{"@sre"}), ErrorKind::NotFound, "no user");
        QVERIFY_FAILS(ask(admin(), request::SetPassword{"@sre", "long enough"}), ErrorKind::NotFound, "no user");
        QVERIFY_FAILS(ask(admin(), request::ChangeMembers{"sre", {"admin", "@sre"}}), ErrorKind::NotFound, "no user");
        QVERIFY(must(ask(admin(), request::ListGroups{})).at(0).members.empty());
        QCOMPARE(must(ask(admin(), request::ListUsers{})).size(), 1U);
    }

    void aGroupsGrantEndsWithItsApp()
    {
        Backend &mei = newcomer("mei");
        addGroup(admin(), "sre", {"mei"});
        QVERIFY(must(ask(admin(), request::GrantRole{"@sre", Role::Release, scopeOf("shop")})).matchesNothing);
        release(admin(), "shop/dev", "a=1");
        QVERIFY_OK(submit(mei, changeTo(mei, "shop/dev", "a=2")));
        QVERIFY_OK(submit(admin(), must(deletionOf(catalogOf(admin()), scopeOf("shop")))));
        release(admin(), "shop/prod", "a=1");
        QVERIFY_FAILS(submit(mei, changeTo(admin(), "shop/prod", "a=2")), ErrorKind::Forbidden, "role release");
        QVERIFY(must(ask(admin(), request::ListGroups{})).at(0).grants.at(0).dormant);
    }

    void anAppsAdminSeesGroupsWithoutTheirMembersOrOtherGrants()
    {
        Backend &lead = server().user("lead", Role::Admin, "shop");
        addGroup(admin(), "sre", {"admin"});
        QVERIFY_OK(ask(admin(), request::GrantRole{"@sre", Role::View, scopeOf("bank")}));
        QVERIFY_OK(ask(lead, request::GrantRole{"@sre", Role::View, scopeOf("shop")}));
        const Group seen{.name = "sre", .grants = {{Role::View, scopeOf("shop")}}};
        QVERIFY(must(ask(lead, request::ListGroups{})) == std::vector{seen});
        QVERIFY_FAILS(ask(lead, request::ChangeMembers{"sre", {"lead"}}), ErrorKind::Forbidden, "role admin");
        QVERIFY(must(ask(newcomer("mei"), request::ListGroups{})).empty());
    }

    void aPersonWithALocalAccountStaysAnAdmin()
    {
        newcomer("mei");
        addGroup(admin(), "admins", {"mei"});
        QVERIFY_OK(ask(admin(), request::GrantRole{"@admins", Role::Admin}));
        QVERIFY_OK(ask(admin(), request::AddUser{"robot", true}));
        QVERIFY_OK(ask(admin(), request::GrantRole{"robot", Role::Admin}));
        QVERIFY_FAILS(ask(admin(), request::DisableUser{"admin"}), ErrorKind::Forbidden, "last admin");
        QVERIFY_FAILS(ask(admin(), request::MakeServiceAccount{"admin"}), ErrorKind::Forbidden, "last admin");
        QVERIFY_OK(admin().catalog().result());
    }

    void anAuditorReadsTheLogOfTheirScope()
    {
        release(admin(), "shop/dev", "a=1");
        release(admin(), "bank/dev", "a=1");
        Backend &auditor = server().user("auditor", Role::Audit, "shop");
        const std::vector<AuditRecord> records = must(auditor.audit({}).result());
        QCOMPARE(records.size(), 2U);
        QVERIFY(std::ranges::all_of(records, [](const AuditRecord &each) { return each.target.starts_with("shop/"); }));
        QCOMPARE(contentOf(auditor, "shop/dev"), "a=1");
        QVERIFY_FAILS(propose(auditor, changeTo(auditor, "shop/dev", "a=2")), ErrorKind::Forbidden, "role modify");

        QVERIFY_OK(ask(admin(), request::GrantRole{"auditor", Role::Modify, scopeOf("shop")}));
        QVERIFY_OK(auditor.audit({}).result());
        QVERIFY_OK(ask(admin(), request::RevokeRole{"auditor", Role::Audit, scopeOf("shop")}));
        QVERIFY_FAILS(auditor.audit({}).result(), ErrorKind::Forbidden, "role audit");
        QVERIFY_OK(propose(auditor, changeTo(auditor, "shop/dev", "a=2")));
    }

    void theLogIsFilteredByTimeAndPattern()
    {
        std::vector<Time> times;
        for (const char *address : {"shop/prod", "shop/dev", "bank/prod", "mint/prod"}) {
            release(admin(), address, "a=1");
            times.push_back(must(admin().audit({.limit = 1}).result()).at(0).time);
            QTRY_VERIFY(currentTime() > times.back());
        }
        const auto appsIn = [this](AuditQuery query) {
            query.action = "release";
            Names apps;
            for (const AuditRecord &record : must(admin().audit(query).result()))
                apps.push_back(addressOf(record.target).app);
            return apps;
        };
        QCOMPARE(appsIn({.since = times[2]}), (Names{"mint", "bank"}));
        QCOMPARE(appsIn({.until = times[1]}), (Names{"shop", "shop"}));
        QCOMPARE(appsIn({.target = "*/prod", .since = times[1], .until = times[2]}), Names{"bank"});
        QCOMPARE(appsIn({.since = times[3], .until = times[0]}), Names());
    }

    void aFirstPasswordIsOnlyGoodForChoosingAnother()
    {
        newcomer("mei");
        Backend &window = server().connect("");
        QVERIFY_OK(ask(admin(), request::SetPassword{"mei", "from the admin"}));
        QVERIFY_FAILS(ask(window, request::SignIn{"mei", "from the admin"}), ErrorKind::Forbidden, "Choose one");
        QVERIFY_FAILS(ask(window, request::SignIn{"mei", "a wrong guess", "my own password"}),
                      ErrorKind::Unauthenticated, "is wrong");
        QVERIFY_FAILS(ask(window, request::SignIn{"mei", "from the admin", "from the admin"}), ErrorKind::Invalid,
                      "must differ");
        QVERIFY_FAILS(ask(window, request::SignIn{"mei", "from the admin", "short"}), ErrorKind::Invalid, "8 to 256");
        QCOMPARE(must(ask(admin(), request::ListTokens{"mei"})).size(), 1U);

        QVERIFY_OK(ask(window, request::SignIn{"mei", "from the admin", "my own password"}));
        QVERIFY_FAILS(ask(window, request::SignIn{"mei", "from the admin"}), ErrorKind::Unauthenticated, "is wrong");
        QVERIFY_OK(ask(window, request::SignIn{"mei", "my own password"}));
    }

    void aServiceAccountHasNoPassword()
    {
        Backend &byToken = server().user("ci", Role::View);
        QVERIFY_OK(ask(admin(), request::SetPassword{"ci", "from the admin"}));
        Backend &session =
            server().connect(must(ask(byToken, request::SignIn{"ci", "from the admin", "its own password"})).secret);
        QVERIFY_OK(ask(admin(), request::MakeServiceAccount{"ci"}));
        QVERIFY_FAILS(session.catalog().result(), ErrorKind::Unauthenticated, "revoked");
        QVERIFY_FAILS(ask(byToken, request::SignIn{"ci", "its own password"}), ErrorKind::Unauthenticated, "is wrong");
        QVERIFY_FAILS(ask(admin(), request::SetPassword{"ci", "long enough"}), ErrorKind::Invalid, "service account");
        QVERIFY_OK(byToken.catalog().result());
    }

    void disablingListsWhatIsLeftAndEndsTokensForGood()
    {
        release(admin(), "shop/dev", "a=1 b=1 c=1");
        Backend &mei = server().user("mei", Role::Admin);
        const std::int64_t key = must(ask(mei, request::CreateAccessKey{"shop", "dev"})).key.id;
        QVERIFY_OK(ask(admin(), request::CreateAccessKey{"shop", "dev"}));
        const WebhookId hook =
            must(ask(mei, request::AddWebhook{"https://hooks.example.invalid/", scopeOf("quiet")})).webhook.id;
        const Proposal own = must(propose(mei, changeTo(mei, "shop/dev", "a=2 b=1 c=1")));
        const Proposal approved = must(approve(mei, must(propose(admin(), changeTo(mei, "shop/dev", "a=1 b=2 c=1")))));
        const Proposal scheduled = must(propose(admin(), changeTo(mei, "shop/dev", "a=1 b=1 c=2")));
        QVERIFY_OK(scheduleIn(mei, scheduled, std::chrono::hours(24)));

        const LeftBehind left = must(ask(admin(), request::DisableUser{"MEI"}));
        QCOMPARE(left.accessKeys.size(), 1U);
        QCOMPARE(left.accessKeys[0].id, key);
        QCOMPARE(left.webhooks, std::vector{hook});
        QCOMPARE(left.proposals, std::vector{own.id});
        QCOMPARE(left.approvals, std::vector{approved.id});
        QCOMPARE(left.schedules, std::vector{scheduled.id});
        QVERIFY(describeLeftBehind(must(ask(admin(), request::DisableUser{"mei", false}))).isEmpty());
        QVERIFY_FAILS(mei.catalog().result(), ErrorKind::Unauthenticated, "revoked");
    }
};

LETO_TEST(AccountsTest)

} // namespace leto::test

#include "accounts_test.moc"
