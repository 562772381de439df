#include "core/model/requests/policy_requests.h"
#include "tests/core/open_api/script.h"

#include <QJsonArray>
#include <QJsonObject>

namespace leto::test {

/// Rights on every route, and bad input.
class OpenGuardsTest : public QObject {
    Q_OBJECT

    TestServer m_server;
    Backend &m_admin = m_server.admin();
    const Script m_root{m_server, AdminToken};

    static QByteArray appBody(const QByteArray &id)
    {
        return "{'app':{'appId':'" + id + "','orgId':'ORG','ownerName':'pat'},'admins':['other']}";
    }

private slots:
    void initTestCase()
    {
        release(m_admin, "shop/dev", "a=1");
        release(m_admin, "shop/prod", "a=1");
        release(m_admin, "shop/dev/site.yaml", "content=x");
    }

    void everyRouteTakesItsRole()
    {
        const QByteArray body = "{'app':{'appId':'shop','ownerName':'pat'},'name':'x','key':'a','value':'1',"
                                "'ruleItems':[],'releaseTitle':'t','releasedBy':'pat','dataChangeCreatedBy':'pat'}";
        const std::map<std::string, std::string> tokens{{"outsider", addUser(m_admin, "out", Role::Admin, "bank")},
                                                        {"viewer", addUser(m_admin, "view", Role::View, "*")},
                                                        {"editor", addUser(m_admin, "edit", Role::Modify, "*")}};
        const QByteArray id = QByteArray::number(m_root.at("GET", "/releases/latest")["id"].toInteger());
        const std::map<QByteArray, QByteArray> values{{"{env}", "dev"},
                                                      {"{appId}", "shop"},
                                                      {"{clusterName}", "default"},
                                                      {"{namespaceName}", "application"},
                                                      {"{key}", "a"},
                                                      {"{encodedKey}", "YQ=="},
                                                      {"{releaseId}", id},
                                                      {"{branchName}", "default~gray"}};
        int routes = 0;
        for (const Endpoint &endpoint : m_server.api().endpoints()) {
            if (!endpoint.path.starts_with("/openapi/v1"))
                continue;
            ++routes;
            QByteArray path = QByteArray::fromStdString(endpoint.path).mid(11);
            const bool isList = endpoint.method == "GET" && !path.contains('{');
            const bool releases = endpoint.method != "GET" && !path.contains("tems") && !path.endsWith("branches")
                && !path.endsWith("rules") && endpoint.method != "DELETE";
            for (const auto &[name, value] : values)
                path.replace(name, value);
            const auto as = [&](const std::string &token) {
                return Script(m_server, token).send(endpoint.method.data(), path + "?operator=pat", body);
            };
            QVERIFY2(as("").status == 401 && as("wrong").status == 401, path);
            const Script::Reply outside = as(tokens.at("outsider"));
            if (isList)
                QVERIFY2(outside.status == 200 && !outside.body.contains("shop"), path);
            else
                QVERIFY2(outside.status == (path.endsWith("rollback") ? 400 : 403), path);
            QVERIFY2((as(tokens.at("viewer")).status == 403) == (endpoint.method != "GET"), path);
            QVERIFY2((as(tokens.at("editor")).status == 403) == releases, path);
        }
        QCOMPARE(routes, 32);
        QCOMPARE(stateOf(m_admin, "shop/dev").info.release, 1);
    }

    void aTokenForOneAppCreatesItAndWorksOnIt()
    {
        const Script script(m_server, addUser(m_admin, "founder", Role::Release, "kiosk"), "kiosk/dev");
        const Script::Reply refusal = script.send("POST", "/apps", appBody("other"));
        QVERIFY2(refusal.status == 403 && !refusal.body.contains("dev"), refusal.body);
        QVERIFY_STATUS(script.send("POST", "/apps", appBody("kiosk")), 200);
        QVERIFY_STATUS(script.put("a", "1"), 200);
        QVERIFY_STATUS(script.release(), 200);
        QCOMPARE(contentOf(m_admin, "kiosk/dev"), "a=1");
    }

    void thingsAreCreatedOnlyWhereTheTokenMayRelease()
    {
        const Script script(m_server, addUser(m_admin, "builder", Role::Release, "*/dev"));
        QVERIFY_OK(ask(m_admin, request::AddUser{"other"}));
        QVERIFY_STATUS(script.send("POST", "/apps", appBody("tills")), 200);
        QCOMPARE(m_root.send("GET", "/apps/TILLS/envclusters").body, R"([{"env":"dev","clusters":["default"]}])");
        for (const User &user : must(ask(m_admin, request::ListUsers{})))
            QVERIFY(user.name != "other" || user.grants.empty());

        const QByteArray shared = "{'name':'rates','isPublic':true,'comment':'Why','dataChangeCreatedBy':'pat'}";
        QVERIFY_STATUS(script.send("POST", "/apps/tills/appnamespaces", shared), 403);
        QCOMPARE(catalogOf(m_admin).within(scopeOf("tills")).size(), 1U);
        QVERIFY_STATUS(m_root.send("POST", "/apps/tills/appnamespaces", shared), 200);
        QCOMPARE(Script(m_server, AdminToken, "tills/dev/org.rates").at("GET", "")["comment"], "Why");
        QVERIFY_STATUS(
            m_root.send("POST", "/apps/shop/appnamespaces", "{'name':'ORG.rates','dataChangeCreatedBy':'pat'}"), 400);
        QCOMPARE(m_root.send("GET", "/envs").body, R"(["dev","prod"])");
    }

    void aScriptConsentsByItselfAndTheAuditSaysSo()
    {
        release(m_admin, "depot/dev", "a=1 b=1");
        QVERIFY_STATUS(
            m_root.send("POST", "/envs/dev/apps/depot/clusters", "{'name':'east','dataChangeCreatedBy':'pat'}"), 200);
        const Script east(m_server, AdminToken, "depot/dev/east/application");
        QVERIFY_STATUS(east.put("a", "2"), 200);
        QVERIFY_STATUS(east.put("A", "3"), 200);
        QVERIFY_STATUS(east.release(), 200);
        QString details;
        for (const AuditRecord &record :
             must(ask(m_admin, request::ListAudit{{.action = "consent", .target = "depot"}})))
            details += toQString(record.detail) + u'\n';
        QVERIFY2(details.contains("lost-keys, given automatically")
                     && details.contains("case-twin, given automatically"),
                 qUtf8Printable(details));
    }

    void aPublicNamespaceTakesOneApprovalThatNamesItPublic()
    {
        release(m_admin, "mint/prod", "a=1");
        QVERIFY_OK(ask(m_admin, request::SetApprovalRule{scopeOf("mint/prod")}));
        const Script script(m_server, addUser(m_admin, "minter", Role::Admin, "mint"), "mint/prod/coins");
        const auto create = [&](const QByteArray &isPublic) {
            return script.send("POST", "/apps/mint/appnamespaces",
                               "{'name':'coins','isPublic':" + isPublic + ",'dataChangeCreatedBy':'pat'}");
        };
        const auto approveLatest = [this] {
            const Proposal proposal = must(ask(m_admin, request::ListProposals{ProposalState::Open})).at(0);
            must(ask(m_admin, request::ReviewProposal{proposal.id, Verdict::Approve, {}, proposal.fingerprint}));
            return proposal.title;
        };
        QVERIFY_STATUS(create("false"), 403);
        approveLatest();
        QVERIFY_STATUS(create("true"), 403);
        QVERIFY_STATUS(script.at("GET", ""), 404);
        QCOMPARE(approveLatest(), "Create the public namespace coins");
        QVERIFY_STATUS(create("true"), 200);
        QCOMPARE(script.at("GET", "")["isPublic"], true);
    }

    void badRequestsNameTheirFaultAndWriteNothing()
    {
        const auto item = [this](const QByteArray &members) {
            return m_root.at("POST", "/items", "{'dataChangeCreatedBy':'pat'," + members + '}');
        };
        const auto by = [this](const QByteArray &person) { return m_root.at("DELETE", "/items/a?operator=" + person); };
        const auto named = [this](const QByteArray &path, const QByteArray &members) {
            return m_root.send("POST", path, "{'dataChangeCreatedBy':'pat'," + members + '}');
        };
        const Revision before = catalogOf(m_admin).revision;
        const std::vector<std::tuple<Script::Reply, int, const char *>> cases{
            {m_root.at("POST", "/items", "{'key':"), 400, "malformed"},
            {m_root.at("POST", "/items", "[]"), 400, "JSON object"},
            {m_root.at("POST", "/items", QByteArray(5000, '[')), 400, "too deep"},
            {Script(m_server, "wrong").at("POST", "/items", "{"), 401, "token"},
            {item("'key':'n'"), 400, "no value"},
            {item("'key':'n','value':[1]"), 400, "value must be a string"},
            {item("'key':'n','value':'x','type':1"), 400, "not a number"},
            {item("'key':'n','value':'x','type':4"), 400, "type must be"},
            {item("'key':'n','value':'\\u0000'"), 400, "NUL"},
            {item("'key':'" + QByteArray(1025, 'k') + "','value':''"), 400, "limit"},
            {by(""), 400, "operator is missing"},
            {by("a%0Ab"), 400, "cannot be printed"},
            {by("%FF"), 400, "UTF-8"},
            {by(QByteArray(129, 'p')), 400, "limit of 128"},
            {m_root.at("GET", "/encodedItems/!"), 400, "Base64"},
            {m_root.at("GET", "/items?page=-1"), 400, "page must be"},
            {m_root.at("GET", "/branches/other/rules"), 404, "no branch"},
            {Script(m_server, AdminToken, "shop/dev/site.yaml").put("content", "a: ["), 400, "Line"},
            {Script(m_server, AdminToken, "shop/dev/site.yaml").put("a", "1"), 400, "whose only item"},
            {m_root.send("GET", "/envs/*/apps/shop/clusters/default"), 400, "env: this takes a name"},
            {m_root.send("PUT", "/envs/dev/releases/7/rollback?operator=pat"), 400, "not the latest"},
            {m_root.send("POST", "/apps", appBody("a/b")), 400, "appId"},
            {named("/envs/test/apps/shop/clusters", "'name':'east'"), 404, "no environment"},
            {named("/envs/dev/apps/shop/clusters", "'name':'east','appId':'bank'"), 400, "the body"},
            {named("/apps/shop/appnamespaces", "'name':'db.json'"), 400, "document"},
            {named("/apps/none/appnamespaces", "'name':'db'"), 404, "none"}};
        for (const auto &[reply, status, fragment] : cases) {
            QVERIFY2(reply.status == status && reply["status"] == status, reply.body);
            QVERIFY2(reply["message"].toString().contains(fragment), reply.body);
        }
        QCOMPARE(catalogOf(m_admin).revision, before);
        QCOMPARE(m_root.items(), "a=1");
    }
};

LETO_TEST(OpenGuardsTest)

} // namespace leto::test

#include "guards_test.moc"
