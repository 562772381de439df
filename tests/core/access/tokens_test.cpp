#include "core/model/items/secret_text.h"
#include "core/secrets/sealing.h"
#include "tests/core/access/team.h"
#include "tests/core/open_api/script.h"
#include "tests/support/service/in_process.h"

namespace leto::test {

/// Narrowed tokens, and what is known of a token's use.
class TokensTest : public ServedTest {
    Q_OBJECT

    std::string tokenOfAdmin(std::optional<Role> role, std::string_view scope, std::optional<bool> reveals = {})
    {
        return must(ask(admin(), request::CreateToken{"admin", "narrow", 0, role, scopeOf(scope), reveals})).secret;
    }

    /// An admin's token that may not reveal, and shop/dev with the secret "pw".
    Backend &blindAdmin()
    {
        must(submit(admin(), changeTo(admin(), "shop/dev", withSecret(admin(), "shop/dev", "a=1 pw=right", "pw"))));
        return server().connect(tokenOfAdmin({}, "*", false));
    }

    ItemPtr secret() { return stateOf(admin(), "shop/dev").items.find("pw"); }

private slots:
    void aTokenShowsOnlyItsScope()
    {
        for (const char *address : {"shop/dev", "shop/prod", "bank/prod"})
            release(admin(), address, "pool=1");
        QVERIFY_OK(propose(admin(), changeTo(admin(), "bank/prod", "pool=2")));
        QVERIFY_OK(ask(admin(), request::CreateAccessKey{"bank", "prod"}));
        Backend &narrow = server().connect(tokenOfAdmin(Role::Release, "shop/prod"));

        const Catalog catalog = catalogOf(narrow);
        QCOMPARE(catalog.namespaces.size(), 1U);
        QVERIFY(catalog.proposals.empty() && !catalog.reveals);
        QVERIFY(catalog.grants == (std::vector<Grant>{{Role::Release, scopeOf("shop/prod")}}));
        QCOMPARE(must(ask(narrow, request::Search{{"pool"}})).total, 1U);
        QCOMPARE(must(ask(narrow, request::ListActivity{})).changes.size(), 1U);
        QVERIFY(must(ask(narrow, request::ListAccessKeys{})).empty());
        QVERIFY_OK(submit(narrow, changeTo(narrow, "shop/prod", "pool=2")));
        QVERIFY_FAILS(submit(narrow, changeTo(admin(), "shop/dev", "pool=2")), ErrorKind::Forbidden, "is narrowed");
    }

    void aTokenHasNoMoreThanItsUser()
    {
        release(admin(), "shop/dev", "a=1");
        server().user("mei", Role::View, "shop");
        const request::CreateToken request{.user = "mei", .role = Role::Release, .scope = scopeOf("*/dev")};
        Backend &token = server().connect(must(ask(admin(), request)).secret);
        QVERIFY(catalogOf(token).grants == (std::vector<Grant>{{Role::View, scopeOf("shop/dev")}}));
        QVERIFY_FAILS(submit(token, changeTo(token, "shop/dev", "a=2")), ErrorKind::Forbidden, "mei does not have");
    }

    void theFeedIsSilentAboutTheRest()
    {
        release(admin(), "shop/dev", "a=1");
        const auto tagFor = [this](const std::string &token) {
            return *answerOf(server().api(),
                             {"GET", "/api/v1/feed", {{"Authorization", "Bearer " + token}}, {}, "127.0.0.1"})
                        .body;
        };
        const std::string narrow = tokenOfAdmin({}, "shop");
        const std::string whole = tagFor(AdminToken);
        const std::string before = tagFor(narrow);
        release(admin(), "bank/dev", "a=1");
        QVERIFY(tagFor(AdminToken) != whole);
        QCOMPARE(tagFor(narrow), before);
        release(admin(), "shop/dev", "a=2");
        QVERIFY(tagFor(narrow) != before);
    }

    void aNarrowedTokenCannotWidenItself()
    {
        const std::int64_t first = must(ask(admin(), request::ListTokens{"admin"})).at(0).id;
        Backend &blind = blindAdmin();
        Backend &viewer = server().connect(tokenOfAdmin(Role::View, "*", true));
        Backend &scoped = server().connect(tokenOfAdmin({}, "shop", true));
        for (Backend *token : {&blind, &viewer, &scoped}) {
            QVERIFY_FAILS(ask(*token, request::CreateToken{"admin"}), ErrorKind::Forbidden, "narrowed");
            QVERIFY_FAILS(ask(*token, request::SetPassword{"admin", "long enough"}), ErrorKind::Forbidden, "token");
        }
        for (Backend *token : {&viewer, &scoped})
            QVERIFY_FAILS(ask(*token, request::RevokeToken{first}), ErrorKind::Forbidden, "narrowed");
    }

    void onlyAPersonsWholeTokenRevealsUnlessAsked()
    {
        QVERIFY_OK(ask(admin(), request::AddUser{"robot", true}));
        const auto reveals = [this](const request::CreateToken &request) {
            return must(ask(admin(), request)).info.reveals;
        };
        QVERIFY(reveals({"admin"}));
        QVERIFY(!reveals({"robot"}));
        QVERIFY(!reveals({.user = "admin", .role = Role::Release}));
        QVERIFY(!reveals({.user = "admin", .scope = scopeOf("shop")}));
        QVERIFY(reveals({.user = "robot", .reveals = true}));
    }

    void withoutRevealingNoWayLeadsToASecret()
    {
        Backend &blind = blindAdmin();
        release(admin(), "shop/test", "a=1");
        const Change unmarking = changeOfKey(blind, "shop/dev", "pw", unmarked(*secret()));
        const auto refused = ErrorKind::Forbidden;
        QVERIFY_FAILS(ask(blind, request::RevealSecret{*secret()}), refused, "may reveal");
        QVERIFY_FAILS(ask(blind, request::MatchSecrets{{*secret()}, {*secret()}}), refused, "may reveal");
        QVERIFY_FAILS(submit(blind, changeOfKey(blind, "shop/test", "pw", secret())), refused, "may reveal");
        QVERIFY_FAILS(submit(blind, unmarking), refused, "may reveal");
        QVERIFY_FAILS(propose(blind, unmarking), refused, "may reveal");
        QVERIFY_FAILS(ask(blind, request::CreateAccessKey{"shop", "dev"}), refused, "may reveal");

        const Proposal proposal = must(propose(admin(), unmarking));
        QVERIFY_FAILS(ship(blind, proposal), refused, "may reveal");
        QVERIFY_FAILS(scheduleIn(blind, proposal, std::chrono::hours(1)), refused, "may reveal");
        QVERIFY(secret()->isSecret());

        for (const char *choice : {"right", "wrong"}) {
            const std::vector<Rule> rules{{.app = "shop", .namespaceName = "*", .key = "pw", .choices = {choice}}};
            QCOMPARE(must(ask(blind, request::SetRules{"shop", catalogOf(blind).rules, rules})).total, 0U);
            QCOMPARE(must(ask(blind, request::CheckRules{"shop"})).total, 0U);
        }
    }

    void withoutRevealingARightGuessIsReleasedLikeAnyValue()
    {
        Backend &blind = blindAdmin();
        const auto guess = [this] { return changeOfKey(admin(), "shop/dev", "pw", makeItem({"pw", "right"})); };
        QVERIFY(!must(submit(admin(), guess())).outcomes.at(0).released);
        // A schedule runs with all its user's rights, so its outcome would tell.
        QVERIFY_FAILS(scheduleIn(blind, must(propose(blind, guess())), std::chrono::hours(1)), ErrorKind::Forbidden,
                      "may reveal");
        QVERIFY(must(submit(blind, guess())).outcomes.at(0).released);
        QVERIFY_OK(scheduleIn(blind, must(propose(blind, changeOfKey(blind, "shop/dev", "a", makeItem({"a", "2"})))),
                              std::chrono::hours(1)));
    }

    void withoutRevealingNoSecretIsReleasedUnchecked()
    {
        Backend &blind = blindAdmin();
        const auto sealed = [&](const Item &item) {
            return changeOfKey(blind, "shop/dev", item.key,
                               must(sealItem(item, catalogOf(blind).publicKey, addressOf("shop/dev"))));
        };
        QVERIFY_OK(submit(blind, sealed({"pw", "rotated"})));

        // Its proposer could not have the rule checked either.
        QVERIFY_OK(ask(
            admin(),
            request::SetRules{"shop", {}, {{.app = "shop", .namespaceName = "*", .key = "pw", .pattern = ".{6,}"}}}));
        for (const char *value : {"short", "long enough"}) {
            QVERIFY_FAILS(submit(blind, sealed({"pw", value})), ErrorKind::Forbidden, "may reveal");
            QVERIFY_FAILS(ship(blind, must(propose(blind, sealed({"pw", value})))), ErrorKind::Forbidden, "may reveal");
        }
        QVERIFY_FAILS(submit(blind, changeOfKey(blind, "shop/dev", "pw", makeItem({"pw", "short"}))),
                      ErrorKind::Invalid, "pw");
        QVERIFY_OK(submit(blind, changeOfKey(blind, "shop/dev", "pw", makeItem({"pw", "sent in clear"}))));
        QVERIFY_FAILS(submit(blind, sealed({"pin", "1234", "", ValueType::Number})), ErrorKind::Forbidden,
                      "may reveal");
    }

    void withoutRevealingAStaleMarkOverwritesNothing()
    {
        Backend &blind = blindAdmin();
        const Change change =
            changeOfKey(admin(), "shop/dev", "a", withSecret(admin(), "shop/dev", "a=1", "a").find("a"));
        const Proposal marking = must(propose(admin(), must(protectChange(change, catalogOf(admin()).publicKey))));
        QVERIFY_OK(submit(admin(), changeOfKey(admin(), "shop/dev", "a", makeItem({"a", "2"}))));
        QVERIFY_FAILS(ship(admin(), marking), ErrorKind::Conflict, "Nothing was released");
        QVERIFY_FAILS(ship(blind, marking), ErrorKind::Forbidden, "may reveal");
        QCOMPARE(stateOf(admin(), "shop/dev").items.find("a")->value.shown(), "2");
    }

    void theOpenApiKeepsToTheLimits()
    {
        blindAdmin();
        release(admin(), "bank/dev", "a=1");
        QVERIFY_STATUS(Script(server(), tokenOfAdmin(Role::View, "*")).put("a", "2"), 403);
        const Script editor(server(), tokenOfAdmin(Role::Modify, "*"));
        QVERIFY_STATUS(editor.put("a", "2"), 200);
        QVERIFY_STATUS(editor.release(), 403);

        const std::string token = tokenOfAdmin(Role::Release, "shop");
        QVERIFY_STATUS(Script(server(), token, "bank/dev").at("GET", ""), 403);
        const Script script(server(), token);
        QVERIFY(!script.send("GET", "/apps").body.contains("bank"));
        QVERIFY(!script.items().contains("right"));
        QVERIFY_STATUS(script.put("pw", "right"), 200);
        QVERIFY_STATUS(script.release(), 200);
        QCOMPARE(stateOf(admin(), "shop/dev").info.release, 2);
    }

    void theLastUseIsKeptWithoutARevision()
    {
        Backend &mei = server().user("mei", Role::View);
        const auto lastUse = [this] { return must(ask(admin(), request::ListTokens{"mei"})).at(0).lastUsed; };
        QVERIFY(!lastUse());
        const Time before = currentTime();
        const Revision revision = catalogOf(mei).revision;
        QTRY_VERIFY_WITH_TIMEOUT(lastUse().has_value(), 60'000);
        QVERIFY(lastUse() >= before);
        QCOMPARE(catalogOf(admin()).revision, revision);
        QVERIFY(must(ask(admin(), request::CheckStore{})).damages.empty());
    }

    void theLogNamesTheOwnerOfARevokedToken()
    {
        QVERIFY_OK(ask(admin(), request::AddUser{"mei"}));
        const IssuedToken token = must(ask(admin(), request::CreateToken{"mei", "laptop"}));
        QVERIFY_OK(ask(admin(), request::RevokeToken{token.info.id}));
        const Result<Catalog> refused = server().connect(token.secret).catalog().result();
        QVERIFY_FAILS(refused, ErrorKind::Unauthenticated, "revoked");
        QVERIFY(!refused.error().message.contains("mei"));
        const AuditRecord record = must(admin().audit({.action = "refused"}).result()).at(0);
        QCOMPARE(record.user, "mei");
        QVERIFY(toQString(record.detail).contains("laptop"));
    }
};

LETO_TEST(TokensTest)

} // namespace leto::test

#include "tokens_test.moc"
