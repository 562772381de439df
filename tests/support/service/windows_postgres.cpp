#include "tests/support/service/test_postgres.h"

// Leto has no PostgreSQL on Windows, so a test that would get here must skip.
namespace leto::test {

TestPostgres::TestPostgres(QStringList settings) : m_settings(std::move(settings))
{
    qFatal("There is no PostgreSQL on Windows");
}

TestPostgres::~TestPostgres() = default;

TestPostgres &TestPostgres::shared()
{
    static TestPostgres server;
    return server;
}

// NOLINTBEGIN(readability-convert-member-functions-to-static)
QString TestPostgres::createDatabase()
{
    std::abort();
}
void TestPostgres::start()
{
    std::abort();
}
void TestPostgres::stop()
{
    std::abort();
}
void TestPostgres::crash()
{
    std::abort();
}
void TestPostgres::pause()
{
    std::abort();
}
void TestPostgres::resume()
{
    std::abort();
}
// NOLINTEND(readability-convert-member-functions-to-static)

std::unique_ptr<Database> TestPostgres::open(const QString & /*url*/, const char * /*application*/)
{
    std::abort();
}

} // namespace leto::test
