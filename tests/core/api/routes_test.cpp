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
namespace {

/// The least that a route asks of its caller.
enum class Needs { Nothing, AnyUser, View, Modify, Release, Admin, ModifyAnywhere };

/// The one who is only `AnyUser` has a high role on another app.
bool suffices(Needs has, Needs needs)
{
    return needs == Needs::ModifyAnywhere ? has == Needs::AnyUser || has >= Needs::Modify : has >= needs;
}

struct RouteRow {
    std::string route;
    Needs needs;
    /// Prepares what the call works on, and makes it for the named user.
    std::function<wire::HttpForm(const std::string &user)> make;
};

} // namespace

/// Calls the API in process, with no socket.
class RoutesTest : public QObject {
    Q_OBJECT

    Receiver m_receiver;
    TestServer m_server;
    Backend &m_admin = m_server.admin();
    std::map<std::string, Backend *> m_users;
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
        Clients clients;
        Backend &owner = clients.connect(m_server.storePath(), "");
        must(ask(owner, request::AllowWebhookNetwork{"127.0.0.1"}));
        const WebhookId id = newWebhook();
        must(ask(m_admin, request::TestWebhook{id}));
        const auto hasEnded = [&] {
            must(ask(owner, request::RunDue{}));
            return must(ask(m_admin, request::ListWebhookDeliveries{id})).at(0).state != WebhookState::Pending;
        };
        if (!QTest::qWaitFor(hasEnded, 60'000))
            qFatal("The test event was not delivered");
        return {id, 1};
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
            const std::vector<AccessKey> keys = must(ask(m_admin, ListAccessKeys{}));
            return keys.size() > 1 ? keys.back().id : must(ask(m_admin, CreateAccessKey{"shop", "dev"})).key.id;
        };
        return {
            fixed(Needs::View, GetGray{id}),
            // Every user is told who owns a public name, so this is not the app that outsiders must not hear of.
            fixed(Needs::Admin, SetPublic{"hub", "common"}),
            fixed(Needs::View, ReadInherited{addressOf("till/dev/common")}),
            fixed(Needs::Release, CreateAccessKey{"shop", "dev", KeyMode::Observe}),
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
            fixed(Needs::Admin, ListWebhooks{}),
            row(Needs::Admin, [this](Name) { return RemoveWebhook{newWebhook()}; }),
            fixed(Needs::Admin, TestWebhook{m_delivery.id}),
            fixed(Needs::Admin, ListWebhookDeliveries{m_delivery.id}),
            fixed(Needs::Admin, m_delivery),
        };
    }

    std::vector<RouteRow> secretRows()
    {
        using namespace request;
        const Item secret = *stateOf(m_admin, "shop/dev/extra").items.find("pin");
        return {
            fixed(Needs::AnyUser, GetSecretKey{}),
            fixed(Needs::ModifyAnywhere, MakeSecretKey{}),
            fixed(Needs::Release, RevealSecret{secret}),
            fixed(Needs::Release, MatchSecrets{{secret}, {secret}}),
            fixed(Needs::View, ListSecretKeys{addressOf("shop/dev")}),
            fixed(Needs::Admin, RotateSecretKey{}),
            fixed(Needs::Admin, CheckStore{}),
        };
    }

    std::vector<RouteRow> rows()
    {
        std::vector<RouteRow> all;
        for (const auto &part : {deliveryRows(), guardRows(), secretRows(), basicRows()})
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
            fixed(Needs::Nothing, SignIn{"other", "a password"}),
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
            row(Needs::Release, [this](Name) { return Submit{newChange()}; }),
            row(Needs::Release,
                [this](Name) {
                    const Proposal proposal = newProposal();
                    return ReleaseProposal{proposal.id, proposal.fingerprint};
                }),
            fixed(Needs::Admin, SetEnvironments{{{"dev"}}}),
            fixed(Needs::Admin, SetApprovalRule{scopeOf("shop/prod")}),
            row(Needs::Admin, [this](Name) { return AddUser{unique()}; }),
            fixed(Needs::Admin, DisableUser{"other", false}),
            fixed(Needs::Admin, SetPassword{"other", "a password"}),
            fixed(Needs::Admin, GrantRole{"other", Role::View, scopeOf("shop")}),
            fixed(Needs::Admin, RevokeRole{"other", Role::View, scopeOf("shop")}),
            fixed(Needs::Admin, CreateToken{"other"}),
            fixed(Needs::Admin, ListTokens{"other"}),
            row(Needs::Admin, [this](Name) { return RevokeToken{must(ask(m_admin, CreateToken{"other"})).info.id}; }),
            fixed(Needs::Admin, ListAudit{}),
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
        QVERIFY_OK(ask(m_admin, request::SetPassword{"other", "a password"}));

        // So that the replies have a secret, a gray change, an instance and a delivery to describe.
        const Address extra = addressOf("shop/dev/extra");
        const std::string key = must(ask(m_admin, request::MakeSecretKey{})).publicKey;
        const std::vector items{makeItem({"b", "1"}), must(sealItem({"pin", "1234"}, key, extra))};
        QVERIFY_OK(m_admin.submit(changeTo(m_admin, "shop/dev/extra", Snapshot(items))).result());
        const ItemChangeSet edit = editOf(stateOf(m_admin, "shop/dev/extra").info, {{nullptr, makeItem({"c", "1"})}});
        QVERIFY_OK(
            m_admin.submit(makeChange(catalogOf(m_admin), {sendingToGray(edit, {{.percent = 5}}, {})})).result());
        QCOMPARE(readAsApplication("/envs/dev/configs/shop/default/extra").status, 200);
        m_delivery = endedDelivery();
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
        std::vector<std::tuple<std::string, std::string, Needs>> callers{{"", "", Needs::Nothing},
                                                                         {"", "wrong", Needs::Nothing}};
        callers.emplace_back("outsider", addUser(m_admin, "outsider", Role::Release, "bank"), Needs::AnyUser);
        for (const Role role : {Role::View, Role::Modify, Role::Release, Role::Admin}) {
            const std::string name = "has-" + std::string(nameOf(role));
            callers.emplace_back(name, addUser(m_admin, name, role, "*"),
                                 static_cast<Needs>(static_cast<int>(role) + 2));
            m_users[name] = &m_server.connect(std::get<1>(callers.back()));
        }
        JsonWriter recording;
        recording.beginArray();
        for (const RouteRow &row : rows()) {
            for (const auto &[user, token, has] : callers) {
                const wire::HttpForm form = row.make(user);
                const http::Response response = call(form, token);
                const std::string place = row.route + " as " + user + ": " + *response.body;
                if (suffices(has, row.needs))
                    QVERIFY2(response.status == 200, place.c_str());
                else if (has == Needs::Nothing)
                    QVERIFY2(response.status == 401, place.c_str());
                else
                    QVERIFY2(response.status == 403 || (response.status == 404 && user == "outsider"), place.c_str());
                if (user == "outsider" && response.status == 200)
                    QVERIFY2(response.body->find("shop") == std::string::npos, place.c_str());
                recording.beginObject()
                    .member("method", form.method)
                    .member("route", row.route.substr(form.method.size() + 1));
                recording.member("status", response.status).key("request").raw(form.body.empty() ? "null" : form.body);
                recording.key("reply")
                    .raw(response.contentType == "application/json" ? *response.body : "null")
                    .endObject();
            }
        }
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
             {std::string("conflicting"), std::string("a password"), std::get<1>(callers.back())})
            QVERIFY(m_server.logText().find(secret) == std::string::npos);
        QVERIFY(m_server.logText().find(R"("route":"/api/v1/changes","status":403,"user":"has-modify")")
                != std::string::npos);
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
