#include "tests/support/service/test_postgres.h"

#include "core/store/store.h"
#include "core/store/tables/tables.h"
#include "tests/support/testing.h"

namespace leto::test {
namespace {

std::unique_ptr<Database> openDatabase(const QString &store)
{
    if (must(locateStore(store)).isPostgres())
        return TestPostgres::open(store, "test");
    return must(Database::openSqlite(store, "test"));
}

} // namespace

void addEngines()
{
    QTest::addColumn<bool>("postgres");
    QTest::newRow("sqlite") << false;
    if (!OnWindows)
        QTest::newRow("postgres") << true;
}

QString storeOf(const QTemporaryDir &folder)
{
    if (qgetenv("LETO_TEST_STORE") != "postgresql")
        return folder.filePath("store.leto");
    static QHash<QString, QString> databases;
    QString &url = databases[folder.path()];
    if (url.isEmpty())
        url = TestPostgres::shared().createDatabase();
    return url;
}

std::int64_t runSql(const QString &store, std::string_view sql)
{
    return must(openDatabase(store)->selectNumber(sql));
}

void alterSoundly(const QString &store, std::string_view sql)
{
    const std::unique_ptr<Database> database = openDatabase(store);
    must(database->beginWrite());
    must(database->execute(sql));
    for (const store::Table *table : store::tables::all())
        must(table->sumRows(*database));
    must(database->commit());
}

} // namespace leto::test
