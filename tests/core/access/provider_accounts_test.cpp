#include "core/service/access/provider_accounts.h"
#include "tests/core/access/team.h"

namespace leto::test {

/// What the service makes of an identity provider's answers. The test plays the node that asks for them.
class ProviderAccountsTest : public ServedTest {
    Q_OBJECT

    using Rechecks = std::vector<service::Recheck>;
    static constexpr std::chrono::seconds Long{3600};

    template<typename Operation>
    std::invoke_result_t<Operation, Call &> onAnotherNode(Operation operation)
    {
        using Outcome = std::invoke_result_t<Operation, Call &>;
        std::promise<Outcome> promise;
        Lifecycle lifecycle(std::chrono::seconds(30));
        Core core(lifecycle, must(locateStore(server().storePath())), [](Revision) {});
        core.runForAnyone(request::Lane::Write, Caller{.source = "test"}, std::move(operation),
                          [&promise](Outcome outcome) { promise.set_value(std::move(outcome)); });
        return promise.get_future().get();
    }

    Result<IssuedToken> signIn(const ProviderPerson &person, std::chrono::seconds interval = Long)
    {
        return onAnotherNode([=](Call &call) { return service::signInThroughProvider(call, person, interval); });
    }

    /// As if the interval had passed.
    void makeCheckDue(const std::string &user)
    {
        must(onAnotherNode([=](Call &call) -> Result<> {
            LETO_TRY(check, store::loadProviderCheck(call.ledger.database(), user));
            return store::saveProviderCheck(call.ledger.database(),
                                            {user, call.now, check.value_or(store::ProviderCheck()).secret});
        }));
    }

    Rechecks take()
    {
        return must(onAnotherNode([](Call &call) { return service::takeRechecks(call, Long); }));
    }

    void answer(Rechecks rechecks, const Result<std::optional<ProviderPerson>> &answer)
    {
        rechecks.at(0).answer = answer;
        must(onAnotherNode([=](Call &call) { return service::recordRechecks(call, rechecks, Long); }));
    }

    /// In the provider's group "ops", which may release.
    static ProviderPerson mei() { return {"idp#1", {"mei"}, {"ops"}, "refresh-1"}; }

    void prepare()
    {
        release(admin(), "shop/prod", "a=1");
        must(ask(admin(), request::AddGroup{"sre", "ops"}));
        must(ask(admin(), request::GrantRole{"@sre", Role::Release}));
    }

private slots:
    void aFirstSignInGrantsNothing()
    {
        prepare();
        const IssuedToken token = must(signIn({"idp#2", {"ravi@example.com"}, {"sre", "@sre", "OPS"}}));
        QCOMPARE(token.info.user, "ravi@example.com");
        QVERIFY(catalogOf(server().connect(token.secret)).namespaces.empty());
        QVERIFY_FAILS(ask(admin(), request::ChangeMembers{"sre", {token.info.user}}), ErrorKind::Invalid, "provider");
        QVERIFY_FAILS(ask(admin(), request::SetPassword{token.info.user, "long enough"}), ErrorKind::Invalid,
                      "provider");
        QVERIFY_FAILS(ask(admin(), request::CreateToken{token.info.user}), ErrorKind::Forbidden, "their own tokens");
    }

    void aRecycledNameInheritsNothing()
    {
        release(admin(), "shop/prod", "a=1");
        QCOMPARE(must(signIn({"idp#1", {"mei"}})).info.user, "mei");
        QVERIFY_OK(ask(admin(), request::GrantRole{"mei", Role::Release}));
        for (const auto &[name, given] :
             {std::pair("MEI", "MEI-2"), {"admin", "admin-2"}, {"@sre", "sre"}, {"", "user"}}) {
            const IssuedToken token = must(signIn({std::string("other#") + name, {name}}));
            QCOMPARE(token.info.user, given);
            QVERIFY(catalogOf(server().connect(token.secret)).namespaces.empty());
        }
        QCOMPARE(must(signIn({"idp#1", {"renamed"}})).info.user, "mei");
    }

    void aDirectorysGroupIsMatchedWhateverItsCaseAndSpacing()
    {
        QVERIFY_OK(ask(admin(), request::AddGroup{"sre", "CN=Ops, DC=example"}));
        QVERIFY_OK(signIn({"idp#1", {"mei"}, {"cn=ops,dc=example"}}));
        QCOMPARE(must(ask(admin(), request::ListGroups{})).at(0).members, Names{"mei"});
    }

    void rightsFollowTheProvidersGroups()
    {
        prepare();
        Backend &backend = server().connect(must(signIn(mei())).secret);
        QVERIFY_OK(submit(backend, changeTo(backend, "shop/prod", "a=2")));
        QVERIFY(take().empty());
        makeCheckDue("mei");
        const Rechecks rechecks = take();
        QCOMPARE(rechecks.at(0).known.secret, "refresh-1");
        // It is leased, so no other node uses the same refresh token.
        QVERIFY(take().empty());
        answer(rechecks, ProviderPerson{"idp#1", {"mei"}, {}, "refresh-2"});
        QVERIFY_FAILS(submit(backend, changeTo(admin(), "shop/prod", "a=3")), ErrorKind::Forbidden, "role release");
        makeCheckDue("mei");
        QCOMPARE(take().at(0).known.secret, "refresh-2");
    }

    void removalEndsTokensAndApprovals()
    {
        prepare();
        QVERIFY_OK(ask(admin(), request::SetApprovalRule{scopeOf("*/prod"), true, 1, "sre"}));
        Backend &session = server().connect(must(signIn(mei())).secret);
        Backend &script = server().connect(must(ask(session, request::CreateToken{"mei", "script", 0})).secret);
        const Proposal proposal = must(approve(session, must(propose(admin(), changeTo(admin(), "shop/prod", "a=2")))));
        QVERIFY(proposal.isApproved());

        makeCheckDue("mei");
        answer(take(), std::optional<ProviderPerson>());
        QVERIFY_FAILS(ship(admin(), proposal), ErrorKind::Forbidden, "lacks");
        QVERIFY_OK(signIn(mei()));
        for (Backend *backend : {&session, &script})
            QVERIFY_FAILS(backend->catalog().result(), ErrorKind::Unauthenticated, "revoked");
    }

    void withoutTheProvidersWordAnAccountLapsesUntilItComes()
    {
        prepare();
        Backend &backend = server().connect(must(signIn(mei(), std::chrono::seconds(0))).secret);
        QVERIFY_FAILS(backend.catalog().result(), ErrorKind::Unauthenticated, "has not confirmed");
        answer(take(), fail(ErrorKind::Unavailable, QStringLiteral("down")));
        QVERIFY_FAILS(backend.catalog().result(), ErrorKind::Unauthenticated, "has not confirmed");
        QVERIFY_OK(admin().catalog().result());

        makeCheckDue("mei");
        answer(take(), mei());
        QCOMPARE(contentOf(backend, "shop/prod"), "a=1");
    }

    void aLateAnswerUndoesNeitherASignInNorDisabling()
    {
        prepare();
        QVERIFY_OK(signIn(mei()));
        makeCheckDue("mei");
        const Rechecks overtaken = take();
        Backend &backend = server().connect(must(signIn(mei())).secret);
        answer(overtaken, std::optional<ProviderPerson>());
        QVERIFY_OK(backend.catalog().result());

        makeCheckDue("mei");
        const Rechecks late = take();
        QVERIFY_OK(ask(admin(), request::DisableUser{"mei"}));
        answer(late, mei());
        QVERIFY_FAILS(backend.catalog().result(), ErrorKind::Unauthenticated, "disabled");
        QVERIFY_FAILS(signIn(mei()), ErrorKind::Unauthenticated, "is disabled in Leto");
    }

    void nobodyAsksAboutAPersonWhoHoldsNothing()
    {
        QVERIFY_OK(ask(server().connect(must(signIn(mei())).secret), request::SignOut{}));
        makeCheckDue("mei");
        QVERIFY(take().empty());
        QVERIFY(!must(onAnotherNode([](Call &call) { return service::isRecheckDue(call); })));
    }

    void theProvidersAdminIsNotTheLastLocalOne()
    {
        QVERIFY_OK(signIn(mei()));
        QVERIFY_OK(ask(admin(), request::GrantRole{"mei", Role::Admin}));
        QVERIFY_FAILS(ask(admin(), request::DisableUser{"admin"}), ErrorKind::Forbidden, "last admin");
    }
};

LETO_TEST(ProviderAccountsTest)

} // namespace leto::test

#include "provider_accounts_test.moc"
