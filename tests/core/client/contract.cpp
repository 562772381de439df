#include "tests/core/client/contract.h"

#include "tests/support/service/test_postgres.h"

namespace leto::test {

void Contract::initTestCase_data()
{
    addBackends(true);
}

void Contract::addBackends(bool withPortals)
{
    QTest::addColumn<bool>("remote");
    QTest::addColumn<int>("portal");
    if (!withPortals || !qEnvironmentVariableIsSet("LETO_TEST_APOLLO_VERSION")) {
        QTest::newRow("embedded") << false << 0;
        QTest::newRow("remote") << true << 0;
    }
    if (withPortals)
        TestPortal::addRows([](const char *name) -> QTestData & { return QTest::newRow(name) << false; });
}

void Contract::init()
{
    QFETCH_GLOBAL(bool, remote);
    QFETCH_GLOBAL(int, portal);
    const auto kind = static_cast<PortalKind>(portal);
    m_portal = kind == PortalKind::None ? nullptr : std::make_unique<TestPortal>(kind);
    dev = m_portal ? m_portal->place(0) : "shop/dev";
    prod = m_portal ? m_portal->place(1) : "shop/prod";
    m_folder = std::make_unique<QTemporaryDir>();
    m_server = remote ? std::make_unique<TestServer>() : nullptr;
    reopen();
}

void Contract::reopen()
{
    m_clients = std::make_unique<Clients>();
    if (m_server) {
        m_server->stop();
        m_server->start();
    }
    const QString target = m_server ? m_server->url() : storeOf(*m_folder);
    for (Backend **backend : {&m_a, &m_b})
        *backend = m_portal ? &m_clients->connect(m_portal->target(), m_portal->token()) : &m_clients->connect(target);
}

ReleaseNumber Contract::numberOf(std::string_view address, int ordinal)
{
    if (!m_portal)
        return ordinal;
    const std::vector<HistoryRecord> records = must(a().history({stateOf(a(), address).info.id}).result());
    return records.at(records.size() - static_cast<std::size_t>(ordinal)).release.number;
}

void Contract::cleanup()
{
    m_clients.reset();
    m_server.reset();
    m_portal.reset();
}

} // namespace leto::test
