#include "core/store/schema.h"

#include "core/store/migrations.h"

namespace leto {
namespace {

/// "Leto" in ASCII, in SQLite's application_id.
constexpr std::int64_t ApplicationId = 0x4C65746F;

constexpr std::array Migrations{migration::forReleases, migration::forAccounts, migration::forSharing,
                                migration::forDelivery, migration::forOpenApi,  migration::forSecrets,
                                migration::forGuards,   migration::forNodes};

} // namespace

int currentSchemaVersion()
{
    return static_cast<int>(Migrations.size());
}

Result<int> readSchemaVersion(Database &database, const QString &label)
{
    LETO_TRY(application, database.selectNumber("PRAGMA application_id"));
    LETO_TRY(version, database.selectNumber("PRAGMA user_version"));
    if (application != ApplicationId || version < 1)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a Leto store"), label);
    if (version > currentSchemaVersion())
        return fail(
            ErrorKind::Invalid,
            QObject::tr("%1 was written by a newer Leto (format %2; this one reads up to %3). Upgrade to open it"),
            label, version, currentSchemaVersion());
    return static_cast<int>(version);
}

Result<> migrateSchema(Database &database, int from, int to)
{
    for (int version = from; version < to; ++version) {
        for (const std::string_view statement : Migrations.at(version)())
            LETO_CHECK(database.execute(statement));
    }
    return database.execute("PRAGMA user_version = " + std::to_string(to));
}

} // namespace leto
