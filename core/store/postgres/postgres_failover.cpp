#include "core/store/postgres/postgres_failover.h"

#include "core/store/engines.h"
#include "core/store/tables/audit_table.h"
#include "core/store/tables/catalog_tables.h"

namespace leto::failover {
namespace {

constexpr std::string_view MarkServer = "INSERT INTO leto_server VALUES (CAST('leto_server' AS regclass)::oid::bigint)";

} // namespace

Result<> beginWatching(Database &database)
{
    LETO_TRY(exists, database.selectNumber("SELECT count(to_regclass('leto_server'))"));
    if (exists != 0)
        return {};
    LETO_CHECK(database.execute("CREATE UNLOGGED TABLE leto_server (own_oid BIGINT NOT NULL)"));
    return database.execute(MarkServer);
}

Result<bool> hasHappened(Database &database)
{
    LETO_TRY(marks, database.selectNumber("SELECT count(*) FROM leto_server WHERE own_oid = tableoid::bigint"));
    return marks == 0;
}

Result<std::int64_t> resume(Database &database)
{
    const Time now = currentTime();
    LETO_TRY(found, store::loadIdentity(database));
    LETO_TRY(lifted, store::liftRevisions(database, found, now));
    LETO_CHECK(store::appendAudit(
        database,
        {0, now, std::string(Housekeeping), "local", "resume", "",
         "after a failover or recovery of the database, from revision " + std::to_string(found.revision)}));
    LETO_CHECK(database.execute("DELETE FROM leto_server"));
    LETO_CHECK(database.execute(MarkServer));
    return lifted.revision;
}

} // namespace leto::failover
