#include "core/protocols/web/browser.h"
#include "core/secrets/sealing.h"
#include "core/wire/all_routes.h"
#include "core/wire/binding.h"
#include "tests/support/receiver/receiver.h"
#include "tests/support/service/in_process.h"
#include "tests/support/service/test_server.h"

#include <QDateTime>
#include <QMessageAuthenticationCode>

#include <set>

namespace leto::test {

/// The least that a route asks of its caller.
enum class Needs {
    Nothing,
    AnyUser,
    View,
    Modify,
    Release,
    Admin,
    Audit,
    ModifyAnywhere,
    AuditAnywhere,
    AdminAnywhere
};
/// What it asks besides.
enum class Also { Nothing, Revealing, WholeToken, Person };

struct RouteRow {
    std::string route;
    Needs needs;
    /// Prepares what the call works on, and makes it for the named user.
    std::function<wire::HttpForm(const std::string &user)> make;
    Also also = Also::Nothing;
    /// For a caller who has what it needs.
    int status = 200;
};

struct RouteCaller {
    std::string label;
    std::string user{};
    std::string token{};
    /// The lesser of the user's and the token's. Unset if the token is not valid.
    std::optional<Role> role{};
    /// It has that role only on an app that the rows do not touch.
    bool isOutsider = false;
    bool isNarrowed = false;
    bool reveals = true;
    bool isPerson = true;

    bool has(Needs needs) const
    {
        static const std::map<Needs, Role> here{{Needs::View, Role::View},
                                                {Needs::Modify, Role::Modify},
                                                {Needs::Release, Role::Release},
                                                {Needs::Admin, Role::Admin},
                                                {Needs::Audit, Role::Audit}};
        static const std::map<Needs, Role> anywhere{{Needs::AnyUser, Role::View},
                                                    {Needs::ModifyAnywhere, Role::Modify},
                                                    {Needs::AuditAnywhere, Role::Audit},
                                                    {Needs::AdminAnywhere, Role::Admin}};
        if (needs == Needs::Nothing || !role)
            return needs == Needs::Nothing;
        return here.contains(needs) ? !isOutsider && includesRole(*role, here.at(needs))
                                    : includesRole(*role, anywhere.at(needs));
    }

    bool mayCall(const RouteRow &row) const
    {
        return has(row.needs) && (row.also != Also::Revealing || reveals)
            && (row.also != Also::WholeToken || !isNarrowed) && (row.also != Also::Person || isPerson);
    }
};

constexpr const char *RouteSecret = "the-pin";

/// Calls the API in process, with no socket.
class RoutesTest : public QObject {
    Q_OBJECT

    Receiver m_receiver;
    TestServer m_server;
    Backend &m_admin = m_server.admin();
    std::map<std::string, Backend *> m_users;
    std::vector<RouteCaller> m_callers;
    Clients m_clients;
    Backend &m_owner = m_clients.connect(m_server.storePath(), "");
    int m_serial = 0;
    request::RetryWebhookDelivery m_delivery;

    http::Response call(const wire::HttpForm &form, const std::string &token)
    {
        http::Request request{std::string(form.method), form.target, {}, form.body, "127.0.0.1"};
        if (!token.empty())
            request.headers.emplace_back("authorization", "bearer " + token);
        return answerOf(m_server.api(), std::move(request));
    }

    std::string unique() { return "n" + std::to_string(++m_serial); }
    Change newChange() { return changeTo(m_admin, "shop/dev", "a=" + unique() + ' ' + unique() + "=1"); }

    /// By the user if that is allowed, else by the admin.
    Proposal newProposal(const std::string &user = {})
    {
        const auto own = m_users.contains(user) ? ask(*m_users[user], request::Propose{newChange()}) : Failure(Error{});
        return own ? *own : must(ask(m_admin, request::Propose{newChange()}));
    }

    template<typename Make>
    static RouteRow row(Needs needs, Make make)
    {
        constexpr wire::Route Route = wire::RouteOf<std::invoke_result_t<Make, std::string>>;
        return {std::string(Route.method) + ' ' + std::string(wire::Prefix) + std::string(Route.path), needs,
                [make](const std::string &user) { return wire::toHttp(make(user)); }};
    }

    template<typename Request>
    static RouteRow fixed(Needs needs, Request request)
    {
        return row(needs, [request](const std::string &) { return request; });
    }

    static RouteRow with(Also also, RouteRow row)
    {
        row.also = also;
        return row;
    }

    static RouteRow answering(int status, RouteRow row)
    {
        row.status = status;
        return row;
    }

    static RouteRow plain(Needs needs, const std::string &path)
    {
        return {"GET " + path, needs, [path](const std::string &) { return wire::HttpForm{"GET", path}; }};
    }

    /// It hears of nothing that happens here, so its only deliveries are tests.
    request::AddWebhook quietWebhook() const { return {m_receiver.url(), scopeOf("nothing")}; }
    WebhookId newWebhook() { return must(ask(m_admin, quietWebhook())).webhook.id; }

    http::Response readAsApplication(const std::string &target)
    {
        const std::string secret = must(ask(m_admin, request::CreateAccessKey{"shop", "dev"})).secret;
        const std::string time = std::to_string(QDateTime::currentMSecsSinceEpoch());
        const QByteArray signature =
            QMessageAuthenticationCode::hash(QByteArray::fromStdString(time + '\n' + target),
                                             QByteArray::fromStdString(secret), QCryptographicHash::Sha1);
        const http::Headers headers{{"Timestamp", time},
                                    {"Authorization", "Apollo shop:" + signature.toBase64().toStdString()}};
        return answerOf(m_server.api(), {"GET", target, headers, {}, "127.0.0.1"});
    }

    request::RetryWebhookDelivery endedDelivery()
    {
        const auto hasEnded = [this] {
            must(ask(m_owner, request::RunDue{}));
            return must(ask(m_admin, request::ListWebhookDeliveries{m_delivery.id})).back().state
                != WebhookState::Pending;
        };
        if (!QTest::qWaitFor(hasEnded, 60'000))
            qFatal("The test event was not delivered");
        return m_delivery;
    }

    /// In place of the last one, since an environment can have only a few.
    std::int64_t newProposedKey()
    {
        for (const AccessKey &key : must(ask(m_admin, request::ListAccessKeys{scopeOf("shop/prod")})))
            must(ask(m_admin, request::DeleteAccessKey{key.id}));
        return must(ask(m_admin, request::CreateAccessKey{.app = "shop", .env = "prod", .propose = true})).key.id;
    }

    std::string newUser()
    {
        std::string name = unique();
        must(ask(m_admin, request::AddUser{name}));
        return name;
    }

    /// Far from where the other rows release.
    static request::AddFreeze idleFreeze() { return {scopeOf("shop/frozen"), currentTime() + std::chrono::days(1)}; }

    void addCallers()
    {
        const auto add = [this](const std::string &name, Role role, std::string_view scope) {
            const std::string token = addUser(m_admin, name, role, scope);
            m_callers.push_back({name, name, token, role, scope != "*"});
            m_users[name] = &m_server.connect(token);
        };
        const auto narrow = [this](const std::string &label, Role role, std::string_view scope, bool reveals) {
            const request::CreateToken request{
                .user = "has-admin", .role = role, .scope = scopeOf(scope), .reveals = reveals};
            m_callers.push_back(
                {label, request.user, must(ask(m_admin, request)).secret, role, scope != "*", true, reveals});
        };
        m_callers = {{"nobody"}, {"a wrong token", "", "wrong"}};
        add("outsider", Role::Release, "bank");
        for (const Role role : {Role::View, Role::Audit, Role::Modify, Role::Release, Role::Admin})
            add("has-" + std::string(nameOf(role)), role, "*");
        narrow("an admin's token to view", Role::View, "*", true);
        narrow("an admin's token to audit", Role::Audit, "*", true);
        narrow("an admin's token for another app", Role::Admin, "bank", true);
        narrow("an admin's token that does not reveal", Role::Admin, "*", false);
        must(ask(m_admin, request::AddUser{"robot", true}));
        must(ask(m_admin, request::GrantRole{"robot", Role::Admin}));
        m_callers.push_back({.label = "a service account",
                             .user = "robot",
                             .token = must(ask(m_admin, request::CreateToken{"robot"})).secret,
                             .role = Role::Admin,
                             .isNarrowed = true,
                             .reveals = false,
                             .isPerson = false});
        m_users["robot"] = &m_server.connect(m_callers.back().token);
    }

    /// Empty if the response is what the caller is due.
    static std::string findFault(const RouteRow &row, const RouteCaller &caller, const http::Response &response)
    {
        const bool isAllowed = caller.mayCall(row);
        const int due = isAllowed ? row.status : caller.role ? 403 : 401;
        if (response.status != due && (isAllowed || !caller.isOutsider || response.status != 404))
            return "the status is " + std::to_string(response.status);
        if (caller.isOutsider && isAllowed && response.body->find("shop") != std::string::npos)
            return "it names the app";
        if (row.also != Also::Revealing && response.body->find(RouteSecret) != std::string::npos)
            return "it holds the secret";
        return {};
    }

    request::ScheduleProposal newSchedule()
    {
        const Proposal proposal = newProposal();
        return {proposal.id, proposal.fingerprint, currentTime() + std::chrono::days(1)};
    }

    std::vector<RouteRow> deliveryRows()
    {
        using namespace request;
        using Name = const std::string &;
        const std::string id = stateOf(m_admin, "shop/dev/extra").info.id;
        // An environment can have only a few keys.
        const auto anyKey = [this] {
            const std::vector<AccessKey> keys = must(ask(m_admin, ListAccessKeys{scopeOf("shop/dev")}));
            return keys.size() > 1 ? keys.back().id : must(ask(m_admin, CreateAccessKey{"shop", "dev"})).key.id;
        };
        return {
            fixed(Needs::View, GetGray{id}),
            // Every user is told who owns a public name, so this is not the app that outsiders must not hear of.
            fixed(Needs::Admin, SetPublic{"hub", "common"}),
            fixed(Needs::View, ReadInherited{addressOf("till/dev/common")}),
            fixed(Needs::View, ReadServed{addressOf("shop/dev/east/extra")}),
            with(Also::Revealing, fixed(Needs::Release, CreateAccessKey{"shop", "dev", KeyMode::Observe})),
            with(Also::Person, row(Needs::Release, [this](Name) { return ApproveAccessKey{newProposedKey()}; })),
            row(Needs::Release,
                [anyKey](Name) {
                    return SetAccessKeyMode{anyKey(), KeyMode::Disabled};
                }),
            row(Needs::Release, [anyKey](Name) { return DeleteAccessKey{anyKey()}; }),
            fixed(Needs::AnyUser, ListAccessKeys{}),
            fixed(Needs::View, ListInstances{id}),
            fixed(Needs::View, ListAppInstances{"shop", "dev"}),
        };
    }

    std::vector<RouteRow> guardRows()
    {
        using namespace request;
        using Name = const std::string &;
        const std::vector<Rule> rules{{.app = "shop", .namespaceName = "extra", .key = "b", .minimum = "5"}};
        return {
            row(Needs::Admin,
                [this, rules](Name) {
                    return SetRules{"shop", catalogOf(m_admin).rules, rules};
                }),
            fixed(Needs::AnyUser, CheckRules{"shop"}),
            fixed(Needs::AnyUser, Search{{"b"}}),
            fixed(Needs::AnyUser, ListActivity{{.scope = scopeOf("*/dev"), .key = "a"}}),
            fixed(Needs::AnyUser, ListReleasesAt{scopeOf("shop"), currentTime()}),
            fixed(Needs::Admin, ListRetention{}),
            row(Needs::View, [this](Name) { return GetActivity{must(m_admin.submit(newChange()).result()).changeId}; }),
            row(Needs::View,
                [this](Name) { return ComposeRevert{must(m_admin.submit(newChange()).result()).changeId}; }),
            fixed(Needs::View, ComposeRollback{scopeOf("shop/dev"), currentTime()}),
            row(Needs::Release, [this](Name) { return newSchedule(); }),
            row(Needs::Release, [this](Name) { return UnscheduleProposal{must(ask(m_admin, newSchedule())).id}; }),
            fixed(Needs::Admin, quietWebhook()),
            fixed(Needs::AdminAnywhere, ListWebhooks{}),
            row(Needs::Admin, [this](Name) { return RemoveWebhook{newWebhook()}; }),
            fixed(Needs::Admin, TestWebhook{m_delivery.id}),
            fixed(Needs::Admin, ListWebhookDeliveries{m_delivery.id}),
            row(Needs::Admin, [this](Name) { return endedDelivery(); }),
        };
    }

    std::vector<RouteRow> secretRows()
    {
        using namespace request;
        const Item secret = *stateOf(m_admin, "shop/dev/extra").items.find("pin");
        return {
            fixed(Needs::AnyUser, GetSecretKey{}),
            fixed(Needs::ModifyAnywhere, MakeSecretKey{}),
            with(Also::Revealing, fixed(Needs::Release, RevealSecret{secret})),
            with(Also::Revealing, fixed(Needs::Release, MatchSecrets{{secret}, {secret}})),
            fixed(Needs::View, ListSecretKeys{addressOf("shop/dev")}),
            fixed(Needs::Admin, RotateSecretKey{}),
            fixed(Needs::Admin, CheckStore{}),
        };
    }

    std::vector<RouteRow> accountRows()
    {
        using namespace request;
        using Name = const std::string &;
        return {
            row(Needs::Admin, [this](Name) { return AddUser{unique()}; }),
            row(Needs::Admin, [this](Name) { return MakeServiceAccount{newUser()}; }),
            row(Needs::Admin, [this](Name) { return DisableUser{newUser()}; }),
            with(Also::Revealing, fixed(Needs::Admin, SetPassword{"other", "a password"})),
            fixed(Needs::Admin, GrantRole{"@team", Role::View, scopeOf("shop")}),
            row(Needs::Admin,
                [this](Name) {
                    must(ask(m_admin, GrantRole{"other", Role::View, scopeOf("shop")}));
                    return RevokeRole{"other", Role::View, scopeOf("shop")};
                }),
            row(Needs::Admin,
                [this](Name) {
                    return AddGroup{unique(), "theirs"};
                }),
            row(Needs::Admin,
                [this](Name) {
                    const std::string name = unique();
                    must(ask(m_admin, AddGroup{name}));
                    return RemoveGroup{name};
                }),
            fixed(Needs::Admin, ChangeMembers{"team", {"other", "has-view"}}),
            with(Also::WholeToken, fixed(Needs::Admin, CreateToken{"other"})),
            fixed(Needs::Audit, ListTokens{"other"}),
            row(Needs::Admin, [this](Name) { return RevokeToken{must(ask(m_admin, CreateToken{"other"})).info.id}; }),
            fixed(Needs::Admin, SetApprovalRule{scopeOf("shop/prod"), true, 2, "team"}),
            fixed(Needs::Admin, idleFreeze()),
            row(Needs::Admin, [this](Name) { return LiftFreeze{must(ask(m_admin, idleFreeze())).freeze.id}; }),
            fixed(Needs::AnyUser, ListApprovalRules{}),
            fixed(Needs::AnyUser, ListGroups{}),
        };
    }

    /// This server has no identity provider, and the pages take a cookie and no header.
    static std::vector<RouteRow> browserRows()
    {
        using namespace request;
        const auto page = [](const char *method, int status) {
            return RouteRow{std::string(method) + " /proposals/{id}", Needs::Nothing,
                            [method](const std::string &) {
                                return wire::HttpForm{method, "/proposals/1"};
                            },
                            Also::Nothing, status};
        };
        return {
            fixed(Needs::Nothing, GetSignInMethods{}),
            answering(404, fixed(Needs::Nothing, BeginBrowserSignIn{std::string(43, 'a'), 4711})),
            answering(404, fixed(Needs::Nothing, FinishBrowserSignIn{"code", "verifier"})),
            answering(404, fixed(Needs::Nothing, BeginDeviceSignIn{})),
            answering(404, fixed(Needs::Nothing, PollDeviceSignIn{"code"})),
            answering(404, plain(Needs::Nothing, "/sso/start")),
            answering(403, plain(Needs::Nothing, "/sso/callback")),
            page("GET", 200),
            page("POST", 403),
        };
    }

    std::vector<RouteRow> rows()
    {
        std::vector<RouteRow> all;
        for (const auto &part : {deliveryRows(), guardRows(), secretRows(), accountRows(), basicRows(), browserRows()})
            all.insert(all.end(), part.begin(), part.end());
        return all;
    }

    std::vector<RouteRow> basicRows()
    {
        using namespace request;
        using Name = const std::string &;
        const std::string id = stateOf(m_admin, "shop/dev").info.id;
        return {
            plain(Needs::Nothing, "/health"),
            plain(Needs::Nothing, "/metrics"),
            fixed(Needs::Nothing, SignIn{"admin", "a password"}),
            plain(Needs::AnyUser, "/api/v1/feed"),
            fixed(Needs::AnyUser, SignOut{}),
            fixed(Needs::View, ReadNamespace{id}),
            fixed(Needs::View, ListHistory{{id, "a"}}),
            fixed(Needs::View, GetChanges{id, 1}),
            fixed(Needs::View, PreviewChange{changeTo(m_admin, "shop/dev", "a=conflicting")}),
            row(Needs::View, [this](Name) { return GetProposal{newProposal().id}; }),
            fixed(Needs::Modify, ChangeMarks{{{"shop", "application", "a"}}}),
            row(Needs::Modify, [this](Name) { return Propose{newChange()}; }),
            row(Needs::Modify,
                [this](Name user) {
                    return ReviseProposal{newProposal(user).id, newChange()};
                }),
            row(Needs::Modify,
                [this](Name) {
                    return ReviewProposal{newProposal().id, Verdict::Comment, "Why?"};
                }),
            row(Needs::Release,
                [this](Name) {
                    return ReviewProposal{newProposal().id, Verdict::Reject};
                }),
            row(Needs::Modify,
                [this](Name user) {
                    return ReviewProposal{newProposal(user).id, Verdict::Withdraw};
                }),
            with(Also::Person,
                 row(Needs::Release,
                     [this](Name) {
                         const Proposal proposal = newProposal();
                         return ReviewProposal{proposal.id, Verdict::Approve, {}, proposal.fingerprint};
                     })),
            row(Needs::Release, [this](Name) { return Submit{newChange()}; }),
            row(Needs::Release,
                [this](Name) {
                    const Proposal proposal = newProposal();
                    return ReleaseProposal{proposal.id, proposal.fingerprint};
                }),
            fixed(Needs::Admin, SetEnvironments{{{"dev"}}}),
            fixed(Needs::AuditAnywhere, ListAudit{}),
            fixed(Needs::Admin, ListLocks{}),
            // These show each user a part, so they come when there is something to show.
            fixed(Needs::AnyUser, GetCatalog{}),
            fixed(Needs::AnyUser, ListMarks{"shop"}),
            fixed(Needs::AnyUser, ListProposals{}),
            fixed(Needs::AnyUser, ListUsers{}),
        };
    }

private slots:
    void initTestCase()
    {
        release(m_admin, "shop/dev", "a=first");
        release(m_admin, "hub/dev/common", "a=1");
        QVERIFY_OK(ask(m_admin, request::AddUser{"other"}));
        QVERIFY_OK(ask(m_admin, request::SetPassword{"admin", "a password"}));
        QVERIFY_OK(ask(m_admin, request::AddGroup{"team"}));
        release(m_admin, "shop/prod", "a=first");
        QVERIFY_OK(ask(m_admin, request::SetApprovalRule{scopeOf("shop/prod"), true, 2}));

        // So that the replies have a secret, a gray change, an instance and a delivery to describe.
        const Address extra = addressOf("shop/dev/extra");
        const std::string key = must(ask(m_admin, request::MakeSecretKey{})).publicKey;
        const std::vector items{makeItem({"b", "1"}), must(sealItem({"pin", RouteSecret}, key, extra))};
        QVERIFY_OK(m_admin.submit(changeTo(m_admin, "shop/dev/extra", Snapshot(items))).result());
        const ItemChangeSet edit = editOf(stateOf(m_admin, "shop/dev/extra").info, {{nullptr, makeItem({"c", "1"})}});
        QVERIFY_OK(
            m_admin.submit(makeChange(catalogOf(m_admin), {sendingToGray(edit, {{.percent = 5}}, {})})).result());
        QCOMPARE(readAsApplication("/envs/dev/configs/shop/default/extra").status, 200);
        QVERIFY_OK(ask(m_owner, request::AllowWebhookNetwork{"127.0.0.1"}));
        m_delivery = {newWebhook(), 1};
        QVERIFY_OK(ask(m_admin, request::TestWebhook{m_delivery.id}));
        addCallers();
    }

    void everyRouteHasARow()
    {
        std::set<std::string> listed;
        for (const RouteRow &row : rows())
            listed.insert(row.route);
        for (const Endpoint &endpoint : m_server.api().endpoints()) {
            // Apollo's Open API has tests of its own.
            if (!endpoint.path.starts_with("/openapi/"))
                QVERIFY2(listed.contains(std::string(endpoint.method) + ' ' + endpoint.path), endpoint.path.c_str());
        }
    }

    void eachRouteTakesItsRoleAndAnswersAsDescribed()
    {
        LETO_REQUIRE_POSIX("Python");
        JsonWriter recording;
        recording.beginArray();
        std::string faults;
        for (const RouteRow &row : rows()) {
            for (const RouteCaller &caller : m_callers) {
                const wire::HttpForm form = row.make(caller.user);
                const bool onlyReads = !caller.has(Needs::ModifyAnywhere) && row.needs != Needs::Nothing;
                const Revision before = onlyReads ? catalogOf(m_owner).revision : 0;
                const http::Response response = call(form, caller.token);
                const bool hasWritten = onlyReads && catalogOf(m_owner).revision != before;
                if (const std::string fault = hasWritten ? "it has written" : findFault(row, caller, response);
                    !fault.empty())
                    faults +=
                        row.route + " as " + caller.label + ": " + fault + ": " + response.body->substr(0, 200) + '\n';
                recording.beginObject()
                    .member("method", form.method)
                    .member("route", row.route.substr(form.method.size() + 1));
                recording.member("status", response.status).key("request").raw(form.body.empty() ? "null" : form.body);
                recording.key("reply")
                    .raw(response.contentType == "application/json" ? *response.body : "null")
                    .endObject();
            }
        }
        QVERIFY2(faults.empty(), faults.c_str());
        const QTemporaryDir folder;
        putFile(folder.filePath("exchanges.json"), recording.endArray().take());
        QProcess checker;
        checker.setProcessChannelMode(QProcess::MergedChannels);
        checker.start("/usr/bin/python3",
                      {sourcePath("tests/core/api/check_replies.py"), sourcePath("docs/openapi.yaml"),
                       folder.filePath("exchanges.json")});
        QVERIFY(checker.waitForFinished(120'000));
        QVERIFY2(checker.exitCode() == 0, checker.readAll().constData());

        for (const std::string &secret :
             {std::string("conflicting"), std::string("a password"), m_callers.back().token})
            QVERIFY(m_server.logText().find(secret) == std::string::npos);
        QVERIFY(m_server.logText().find(R"("route":"/api/v1/changes","status":403,"user":"has-modify")")
                != std::string::npos);
    }

    void aProposalsPageTakesTheSameRoles()
    {
        for (const RouteCaller &caller : m_callers) {
            const Proposal proposal = newProposal();
            const auto send = [&](const char *method, const std::string &body) {
                return answerOf(m_server.api(),
                                {method,
                                 "/proposals/" + std::to_string(proposal.id),
                                 {{"Cookie", "leto_session=" + caller.token}},
                                 body,
                                 "127.0.0.1"});
            };
            const auto isTaken = [&](const std::string &action) {
                const std::size_t before = must(ask(m_admin, request::GetProposal{proposal.id})).proposal.events.size();
                send("POST",
                     "key=" + web::formKeyFor(caller.token) + "&text=Why&fingerprint=" + proposal.fingerprint
                         + "&action=" + action);
                return must(ask(m_admin, request::GetProposal{proposal.id})).proposal.events.size() > before;
            };
            const char *label = caller.label.c_str();
            QVERIFY2((send("GET", {}).body->find("shop") != std::string::npos) == caller.has(Needs::View), label);
            QVERIFY2(isTaken("comment") == caller.has(Needs::Modify), label);
            QVERIFY2(isTaken("approve") == (caller.has(Needs::Release) && caller.isPerson), label);
            QVERIFY2(isTaken("reject") == caller.has(Needs::Release), label);
        }
    }

    void badRequestsNameTheirFault()
    {
        const std::vector<std::tuple<wire::HttpForm, int, const char *>> cases{
            {{"POST", "/api/v1/changes", R"({"letoplan": 1, "id": )"}, 400, "column"},
            {{"POST", "/api/v1/users", "{\"name\": x}"}, 400, "malformed at byte 10"},
            {{"POST", "/api/v1/users", std::string(5000, '[')}, 400, "too deep"},
            {{"POST", "/api/v1/users/other/tokens", R"({"lifetime": 5})"}, 400, "lifetime\\\" is not known"},
            {{"POST", "/api/v1/users/other/grants", R"({"role": "admin"})"}, 400, "scope\\\" is missing"},
            {{"POST", "/api/v1/users/other/grants", R"({"role": "root", "scope": "*"})"}, 400, "one of view, modify"},
            {{"GET", "/api/v1/audit?limit=-1"}, 400, "whole number"},
            {{"GET", "/api/v1/previews"}, 405, "only POST"},
            {{"GET", "/api/v2/catalog"}, 404, "no such path"}};
        for (const auto &[form, status, fragment] : cases) {
            const http::Response response = call(form, AdminToken);
            QVERIFY2(response.status == status && response.body->find(fragment) != std::string::npos,
                     response.body->c_str());
        }
    }

    void theFeedIsSilentAboutWhatTheUserMayNotView()
    {
        const std::string token = addUser(m_admin, "watcher", Role::View, "bank");
        const auto tagNow = [&] { return *call({"GET", "/api/v1/feed"}, token).body; };
        const std::string before = tagNow();
        QVERIFY_OK(m_admin.submit(newChange()).result());
        newProposal();
        QVERIFY_OK(ask(m_admin, request::AddUser{unique()}));
        QCOMPARE(tagNow(), before);
        release(m_admin, "bank/dev", "a=1");
        QVERIFY(tagNow() != before);
    }
};

LETO_TEST(RoutesTest)

} // namespace leto::test

#include "routes_test.moc"
