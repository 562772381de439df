#include "core/client/apollo/portal.h"
#include "core/document/gray.h"
#include "core/model/requests/delivery_requests.h"
#include "core/model/requests/served_requests.h"
#include "tests/core/apollo/support/exports.h"
#include "tests/core/apollo/support/test_portal.h"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

namespace leto::test {

/// What only a real portal has, and what differs between its versions.
class VersionsTest : public QObject {
    Q_OBJECT

    std::string pathOf(const std::string &cluster = "default") const
    {
        Address address = addressOf(m_at);
        address.cluster = cluster;
        return portal::pagePath(address);
    }

    ImportReport importInto(Backend &leto) const
    {
        return must(importFrom(leto, {m_portal->target(), m_portal->token()}));
    }

    static QString differencesOf(const ImportReport &report)
    {
        QStringList lines;
        for (const ImportRemark &remark : report.remarks) {
            if (remark.isDifference)
                lines << toQString(remark.place) + ": " + remark.message;
        }
        return lines.join('\n');
    }

    std::unique_ptr<TestPortal> m_portal;
    std::string m_at;

private slots:
    void init()
    {
        m_portal = std::make_unique<TestPortal>(PortalKind::ApolloLogin);
        m_at = m_portal->place(0);
        release(m_portal->connect(), m_at, "a=1 b=1");
    }

    void cleanup() { m_portal.reset(); }

    void aTokenEditsAnAppAndIsToldWhatItCannotCreate()
    {
        Clients clients;
        const QString target = m_portal->target().section("&org=", 0, 0);
        Backend &backend = clients.connect(target, m_portal->tokenFor(m_portal->app(0)));
        release(backend, m_at, "a=2 c=1");
        QCOMPARE(m_portal->saved(m_at), "a=2 c=1");
        QVERIFY_FAILS(backend.submit(changeTo(backend, m_portal->place(1), "x=1")).result(), ErrorKind::Invalid,
                      "needs a department");
        if (Tape::version() < "2.2") {
            Backend &named = clients.connect(m_portal->target(), m_portal->tokenFor(m_portal->app(0)));
            QVERIFY_FAILS(named.submit(changeTo(named, m_portal->place(1), "x=1")).result(), ErrorKind::Invalid,
                          "Before 2.2");
        }
    }

    /// The replies are those of 2.0.1, which lacks these two calls.
    void aPortalBefore21IsNotWrittenTo()
    {
        Meddler old(m_portal->url());
        old.judgeBy([](const QByteArray &call) {
            return Meddler::Verdict{call.contains("/items?page=") ? 400 : call.endsWith("/usage") ? 404 : 0};
        });
        for (const std::string &token : {m_portal->token(), m_portal->tokenFor(m_portal->app(0))}) {
            Clients clients;
            Backend &backend = clients.connect(m_portal->target(old.url()), token);
            QVERIFY_FAILS(backend.submit(changeTo(backend, m_at, "a=1")).result(), ErrorKind::Invalid,
                          "older than 2.1");
        }
        QCOMPARE(m_portal->saved(m_at), "a=1 b=1");
    }

    /// Apollo's answer when namespace.lock.switch is on, which is a setting for the whole of it.
    void editsThatTheirEditorMayNotReleaseWaitForAColleague()
    {
        const Meddler locked([live = Meddler::serverAt(m_portal->url())](const QByteArray &request) {
            return request.startsWith("POST") && request.contains("/releases HTTP")
                ? QByteArray("HTTP/1.1 400 \r\n\r\n{\"message\":\"Config can not be published by yourself.\"}")
                : live(request);
        });
        Backend &mine = m_portal->connect(locked.url());
        Change change = changeTo(mine, m_at, "a=2 c=1");
        QVERIFY_FAILS(mine.submit(change).result(), ErrorKind::Forbidden, "The edits are saved in");
        QCOMPARE(m_portal->saved(m_at), "a=2 c=1");
        QCOMPARE(contentOf(mine, m_at), "a=1 b=1");

        Clients clients;
        Backend &colleague = clients.connect(m_portal->target(), m_portal->otherToken(m_at));
        change.storeId = catalogOf(colleague).storeId;
        QVERIFY_OK(colleague.submit(change).result());
        QCOMPARE(contentOf(mine, m_at), "a=2 c=1");
    }

    void anEnvironmentThatThePortalHidesIsADifference()
    {
        TestServer server;
        Change earlier = changeTo(server.admin(), m_portal->app(0) + "/UAT", "a=1");
        earlier.id = "apollo-import-1";
        QVERIFY_OK(server.admin().submit(earlier).result());
        QVERIFY(differencesOf(importInto(server.admin())).contains("/UAT: An earlier import brought it"));

        const Meddler ailing([live = Meddler::serverAt(m_portal->url())](const QByteArray &request) {
            return live(request).replace("\"active\":true", "\"active\":   0");
        });
        const ImportReport report =
            must(importFrom(server.admin(), {m_portal->target(ailing.url()), m_portal->token()}));
        QVERIFY2(differencesOf(report).contains("cannot reach this environment"),
                 qUtf8Printable(differencesOf(report)));
    }

    void aGrayBranchComesOverAndGoesAgain()
    {
        const std::string branch =
            portal::textOf(boost::json::parse(m_portal->ask("POST", pathOf() + "/branches")), "clusterName");
        const std::string own = pathOf() + "/branches/" + branch;
        m_portal->ask("POST", pathOf(branch) + "/item", R"({"key": "a", "value": "gray"})");
        const boost::json::object rule{{"clientAppId", m_portal->app(0)},
                                       {"clientIpList", boost::json::array{"10.0.0.7"}},
                                       {"clientLabelList", boost::json::array{"canary"}}};
        m_portal->ask("PUT", own + "/rules",
                      boost::json::serialize(portal::Json{{"appId", m_portal->app(0)},
                                                          {"clusterName", "default"},
                                                          {"namespaceName", "application"},
                                                          {"branchName", branch},
                                                          {"ruleItems", boost::json::array{rule}}}));
        m_portal->ask("POST", own + "/releases", R"({"releaseTitle": "Gray"})");
        TestServer server;
        Backend &leto = server.admin();
        const auto gray = [&] { return must(ask(leto, request::GetGray{stateOf(leto, m_at).info.id})); };
        QCOMPARE(differencesOf(importInto(leto)), "");
        QCOMPARE(describe(withGray({}, stateOf(leto, m_at).items, gray().value()).value()), "a=gray b=1");
        QVERIFY(gray()->audience == (Audience{{m_portal->app(0), {"10.0.0.7"}, {"canary"}}}));
        QVERIFY(!importInto(leto).namespaces.at(0).isWritten());

        m_portal->ask("DELETE", own);
        QCOMPARE(differencesOf(importInto(leto)), "");
        QVERIFY(!gray());
    }

    void accessKeysComeOverAndAWithdrawnOneStaysSo()
    {
        const Address at = addressOf(m_at);
        const std::string path = "/apps/" + at.app + "/envs/" + at.env + "/accesskeys";
        const auto addKey = [&] {
            const portal::Json key = boost::json::parse(m_portal->ask(
                "POST", path,
                boost::json::serialize(portal::Json{{"appId", at.app}, {"dataChangeCreatedBy", "apollo"}})));
            m_portal->ask("PUT", path + '/' + std::to_string(portal::numberOf(key, "id")) + "/enable");
            return key;
        };
        const portal::Json first = addKey();
        const portal::Json second = addKey();
        TestServer server;
        Backend &leto = server.admin();
        const auto keys = [&] {
            std::vector<AccessKey> all = must(ask(leto, request::ListAccessKeys{}));
            std::ranges::sort(all, {}, [](const AccessKey &key) { return std::pair(key.name.size(), key.name); });
            return all;
        };
        QCOMPARE(importInto(leto).accessKeys, 2U);
        QCOMPARE(keys().at(0).mode, KeyMode::Enforce);
        QVERIFY_FAILS(
            ask(leto, request::CreateAccessKey{at.app, at.env, KeyMode::Enforce, "", portal::textOf(first, "secret")}),
            ErrorKind::Invalid, "with this secret already");
        QCOMPARE(importInto(leto).accessKeys, 0U);

        QVERIFY_OK(ask(leto, request::DeleteAccessKey{keys().at(0).id}));
        m_portal->ask("PUT", path + '/' + std::to_string(portal::numberOf(second, "id")) + "/disable");
        QVERIFY(differencesOf(importInto(leto)).contains("disabled or deleted in Leto"));
        QCOMPARE(keys().size(), 1U);
        QCOMPARE(keys().at(0).mode, KeyMode::Disabled);
    }
};

LETO_TEST(VersionsTest)

} // namespace leto::test

#include "versions_test.moc"
