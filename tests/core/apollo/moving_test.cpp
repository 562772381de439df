#include "core/client/apollo/portal.h"
#include "tests/core/apollo/support/exports.h"
#include "tests/core/apollo/support/test_portal.h"

#include <boost/json/serialize.hpp>

namespace leto::test {

/// Importing from a live portal.
class MovingTest : public QObject {
    Q_OBJECT

    ApolloSource source() const { return {m_portal->target(), m_portal->token()}; }

    /// What a client is served, or "none".
    static std::string served(portal::Link &server, const std::string &path)
    {
        const Result<portal::Json> reply = server.ask({"GET", "/configs/" + path});
        if (!reply && reply.error().kind == ErrorKind::NotFound)
            return "none";
        return boost::json::serialize(must(reply).at("configurations"));
    }

    /// Namespaces of every format, a cluster, and a public namespace that the other app overrides.
    void furnish(Backend &apollo, const std::string &shared)
    {
        const std::string shop = m_portal->place(0);
        const std::string platform = m_portal->app(1);
        release(apollo, m_portal->place(1), "");
        m_portal->ask("POST", "/apps/" + platform + "/appnamespaces?appendNamespacePrefix=false",
                      boost::json::serialize(portal::Json{{"appId", platform},
                                                          {"name", shared},
                                                          {"format", "properties"},
                                                          {"isPublic", true},
                                                          {"appendNamespacePrefix", false},
                                                          {"dataChangeCreatedBy", catalogOf(apollo).user}}));
        // A token tells the owner by which was made first, to the second.
        if (TestPortal::isLive())
            QThread::msleep(1100);
        const std::vector items{makeItem({"z", " 早安\r\n🙂", "Last"}), makeItem({"a/b", "1", "", ValueType::Number})};
        must(apollo.submit(changeTo(apollo, shop, Snapshot(items))).result());
        for (const auto &[name, text] :
             {std::pair("db.yaml", "a: 010\n"), std::pair("b.yml", "[]"), std::pair("c.json", "{}"),
              std::pair("d.xml", "<a/>"), std::pair("e.txt", "hello\n")})
            must(apollo.submit(changeTo(apollo, shop + '/' + name, Snapshot(std::vector{makeItem({"content", text})})))
                     .result());
        release(apollo, shop + "/east/application", "zone=east");
        Change emptied = changeTo(apollo, shop + "/east/e.txt", "");
        emptied.sets[0].setReleasesEmpty(true);
        must(ask(apollo, request::Submit{emptied, {}, Consent::automatic()}));
        m_portal->otherSaves(m_portal->place(1) + '/' + shared, "level", "INFO");
        m_portal->otherSaves(m_portal->place(1) + '/' + shared, "format", "json");
        m_portal->otherReleases(m_portal->place(1) + '/' + shared);

        const Address link = addressOf(shop + '/' + shared);
        const portal::Json space{{"appId", link.app}, {"clusterName", link.cluster}, {"namespaceName", link.name}};
        m_portal->ask("POST", "/apps/" + link.app + "/namespaces",
                      '[' + boost::json::serialize(portal::Json{{"env", link.env}, {"namespace", space}}) + ']');
        m_portal->otherSaves(link.toString(), "level", "DEBUG");
        m_portal->otherReleases(link.toString());
        m_portal->otherSaves(shop, "unreleased", "1");
    }

    std::unique_ptr<TestPortal> m_portal;

private slots:
    void initTestCase_data() // NOLINT(readability-identifier-naming): Qt Test's name.
    {
        QTest::addColumn<int>("kind");
        TestPortal::addRows(QTest::newRow);
    }

    void init()
    {
        QFETCH_GLOBAL(int, kind);
        m_portal = std::make_unique<TestPortal>(static_cast<PortalKind>(kind));
    }

    void cleanup() { m_portal.reset(); }

    void theReleaseIsReleasedAndTheRestProposed()
    {
        const std::string at = m_portal->place(0);
        const Snapshot items(std::vector{makeItem({"z", "1", "First", ValueType::Number}), makeItem({"a", "1"})});
        Backend &apollo = m_portal->connect();
        QVERIFY_OK(apollo.submit(changeTo(apollo, at, items)).result());
        m_portal->otherSaves(at, "a", "2");
        TestServer server;
        Backend &leto = server.admin();
        const auto proposed = [&] {
            const std::vector<Proposal> open = catalogOf(leto).proposals;
            return open.size() == 1
                ? describe(must(ask(leto, request::GetProposal{open[0].id})).change.sets.at(0).entries)
                : QString::number(open.size());
        };
        QVERIFY(!must(importFrom(leto, source())).hasDifferences());
        QVERIFY(stateOf(leto, at).items == items);
        QCOMPARE(proposed(), "~a=2");

        m_portal->otherSaves(at, "a", "3");
        QVERIFY_OK(importFrom(leto, source()));
        QCOMPARE(proposed(), "~a=3");
        QCOMPARE(stateOf(leto, at).info.release, 1);

        m_portal->otherReleases(at);
        QVERIFY(!must(importFrom(leto, source())).hasDifferences());
        QCOMPARE(proposed(), "0");
        QCOMPARE(contentOf(leto, at), "z=1 a=3");
        QVERIFY_FAILS(importFrom(leto, {m_portal->target(), "wrong"}), ErrorKind::Unauthenticated, "token");
    }

    void clientsGetTheSameFromBothServers()
    {
        QFETCH_GLOBAL(int, kind);
        if (static_cast<PortalKind>(kind) == PortalKind::OpenApi)
            QSKIP("Linking a public namespace takes a real portal");
        const std::string shared = m_portal->app(1) + "-log";
        furnish(m_portal->connect(), shared);
        QTemporaryDir folder;
        const Address first = addressOf(m_portal->place(0));
        const ServerProcess server(folder.filePath("store.leto"),
                                   {"--allow-unsigned", "127.0.0.1/32", "--env", toQString(first.env)});
        Clients clients;
        Backend &leto = clients.connect(server.url());
        const ImportReport report = must(importFrom(leto, source()));
        QVERIFY2(!report.hasDifferences(), qUtf8Printable(report.remarks.at(0).message));
        QCOMPARE(report.alike, 15U);

        Lifecycle lifecycle;
        portal::Link fromApollo(lifecycle, QUrl(m_portal->configUrl()), {});
        portal::Link fromLeto(lifecycle, QUrl(server.url()), {});
        const std::string overridden = first.app + "/default/" + shared;
        QCOMPARE(served(fromLeto, overridden), "{\"level\":\"DEBUG\",\"format\":\"json\"}");
        // Apollo's config service learns of a public name within a second or so.
        QTRY_COMPARE_WITH_TIMEOUT(served(fromApollo, overridden), served(fromLeto, overridden), 20'000);
        for (const std::string &app : {m_portal->app(0), m_portal->app(1), std::string("stranger")}) {
            for (const char *cluster : {"/default/", "/east/", "/unknown/"}) {
                for (const ImportedNamespace &imported : report.namespaces) {
                    const std::string path = app + cluster + imported.address.name;
                    QCOMPARE(toQString(path + served(fromLeto, path)), toQString(path + served(fromApollo, path)));
                }
            }
        }
    }
};

LETO_TEST(MovingTest)

} // namespace leto::test

#include "moving_test.moc"
