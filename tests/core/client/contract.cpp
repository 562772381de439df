#include "tests/core/client/contract.h"

namespace leto::test {

void Contract::initTestCase_data()
{
    QTest::addColumn<bool>("remote");
    QTest::newRow("embedded") << false;
    QTest::newRow("remote") << true;
}

void Contract::init()
{
    QFETCH_GLOBAL(bool, remote);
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
    const QString target = m_server ? m_server->url() : m_folder->filePath("store.leto");
    m_a = &m_clients->connect(target);
    m_b = &m_clients->connect(target);
}

void Contract::cleanup()
{
    m_clients.reset();
    m_server.reset();
}

} // namespace leto::test
