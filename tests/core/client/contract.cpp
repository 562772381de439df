#include "tests/core/client/contract.h"

#include "tests/support/service/test_postgres.h"

namespace leto::test {

void Contract::initTestCase_data()
{
    addBackends(true);
}

void Contract::addBackends(bool withForeignServers)
{
    QTest::addColumn<QString>("store");
    QTest::addColumn<int>("portal");
    const bool isForApollo = withForeignServers && qEnvironmentVariableIsSet("LETO_TEST_APOLLO_VERSION");
    const bool isForNacos = withForeignServers && qEnvironmentVariableIsSet("LETO_TEST_NACOS_VERSION");
    for (const char *store : {"embedded", "remote"}) {
        if (!isForApollo && !isForNacos)
            QTest::newRow(store) << store << 0;
    }
    // The run on PostgreSQL has nothing new for the rest.
    const bool isOnPostgres = qgetenv("LETO_TEST_STORE") == "postgresql";
    if (!isForApollo && !isForNacos && !isOnPostgres)
        QTest::newRow("git") << "git" << 0;
    if (withForeignServers && !isForApollo && !isOnPostgres)
        QTest::newRow("nacos") << "nacos" << 0;
    if (withForeignServers && !isForNacos)
        TestPortal::addRows([](const char *name) -> QTestData & { return QTest::newRow(name) << "apollo"; });
}

void Contract::init()
{
    QFETCH_GLOBAL(QString, store);
    QFETCH_GLOBAL(int, portal);
    if (store == "git")
        LETO_REQUIRE_GIT();
    m_repository =
        store == "git" ? std::make_unique<TestRepository>(TestRepository::Files{{"README.md", "Read me"}}) : nullptr;
    m_nacos = store == "nacos" ? std::make_unique<TestNacos>() : nullptr;
    m_portal = store == "apollo" ? std::make_unique<TestPortal>(static_cast<PortalKind>(portal)) : nullptr;
    dev = m_portal ? m_portal->place(0) : "shop/dev";
    prod = m_portal ? m_portal->place(1) : "shop/prod";
    m_folder = std::make_unique<QTemporaryDir>();
    m_server = store == "remote" ? std::make_unique<TestServer>() : nullptr;
    reopen();
}

void Contract::reopen()
{
    m_clients = std::make_unique<Clients>();
    if (m_server) {
        m_server->stop();
        m_server->start();
    }
    for (Backend **backend : {&m_a, &m_b}) {
        if (m_portal)
            *backend = &m_clients->connect(m_portal->target(), m_portal->token());
        else if (m_nacos)
            *backend = &m_clients->connect(m_nacos->target("{app}_{namespace}"), m_nacos->token());
        else
            *backend = &m_clients->connect(m_repository   ? m_repository->target()
                                               : m_server ? m_server->url()
                                                          : storeOf(*m_folder));
    }
}

ReleaseNumber Contract::numberOf(std::string_view address, int ordinal)
{
    if (countsReleases())
        return ordinal;
    const std::vector<HistoryRecord> records = must(a().history({stateOf(a(), address).info.id}).result());
    return records.at(records.size() - static_cast<std::size_t>(ordinal)).release.number;
}

void Contract::cleanup()
{
    m_clients.reset();
    m_server.reset();
    m_portal.reset();
    m_repository.reset();
    m_nacos.reset();
}

} // namespace leto::test
