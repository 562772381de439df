#include "core/store/schema/schema.h"

#include "core/store/log/release_log.h"
#include "core/store/schema/migrations.h"
#include "core/store/schema/past_changes.h"
#include "core/store/tables/catalog_tables.h"
#include "core/store/tables/proposal_tables.h"
#include "core/store/tables/secrecy_tables.h"
#include "core/store/tables/tables.h"

#include <map>

namespace leto {
namespace {

constexpr std::array Migrations{migration::forReleases,  migration::forAccounts,  migration::forSharing,
                                migration::forDelivery,  migration::forOpenApi,   migration::forSecrets,
                                migration::forGuards,    migration::forNodes,     migration::forFindings,
                                migration::forDocuments, migration::forChecksums, migration::forActivity,
                                migration::forCompanies};

/// SQLite reads its whole schema again after each ALTER TABLE. So a column for a table that these migrations create,
/// and put no row in, goes into its CREATE TABLE.
std::vector<std::string> statementsBetween(int from, int to)
{
    std::vector<std::string> statements;
    std::map<std::string_view, std::size_t> creationOfEmpty;
    for (int version = from; version < to; ++version) {
        for (const std::string_view statement : Migrations.at(version)()) {
            std::string_view rest = statement;
            const std::string_view verb = takePart(rest, ' ');
            const std::string_view object = takePart(rest, ' ');
            const std::string_view table = takePart(rest, ' ');
            if (verb == "CREATE" && object == "TABLE") {
                creationOfEmpty[table] = statements.size();
            } else if (constexpr std::string_view Add = "ADD COLUMN ";
                       verb == "ALTER" && rest.starts_with(Add) && creationOfEmpty.contains(table)) {
                std::string &creation = statements[creationOfEmpty[table]];
                const std::size_t key = creation.find("PRIMARY KEY (");
                creation.insert(key == std::string::npos ? creation.rfind(')') : creation.rfind(',', key),
                                ", " + std::string(rest.substr(Add.size())));
                continue;
            } else if (verb == "INSERT" || verb == "ALTER") {
                creationOfEmpty.erase(table);
            }
            statements.emplace_back(statement);
        }
    }
    return statements;
}

Result<> addChecksums(Database &database)
{
    for (const store::Table *table : store::tables::all())
        LETO_CHECK(table->sumRows(database));
    LETO_CHECK(store::sumProposedPlans(database));
    LETO_TRY(identity, store::loadIdentity(database));
    return store::saveWithCounts(database, identity);
}

} // namespace

int currentSchemaVersion()
{
    return static_cast<int>(Migrations.size());
}

Result<int> readSchemaVersion(Database &database, const QString &label, std::int64_t expected)
{
    LETO_TRY(application, database.selectNumber(ApplicationIdQuery));
    LETO_TRY(version, database.selectNumber(SchemaVersionQuery));
    if (application != expected && application == BackupApplicationId)
        return fail(ErrorKind::Invalid,
                    QObject::tr("%1 is a backup, not a store. Load it into one with letoctl restore"), label);
    if (application != expected || version < 1)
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
    for (const std::string &statement : statementsBetween(from, to))
        LETO_CHECK(database.execute(statement));
    // These read tables as they are today, so they wait for the last migration.
    constexpr int FirstWithSecretKeys = 9;
    constexpr int FirstWithDocumentKeys = 10;
    constexpr int FirstWithActivity = 12;
    if (from < FirstSchemaWithRowSums && to == currentSchemaVersion())
        LETO_CHECK(addChecksums(database));
    const bool isUpgraded = from > 0 && to == currentSchemaVersion();
    if (isUpgraded && from < FirstWithSecretKeys)
        LETO_CHECK(store::findSecretKeys(database));
    if (isUpgraded && from < FirstWithDocumentKeys)
        LETO_CHECK(store::recountDocuments(database));
    if (isUpgraded && from < FirstWithActivity)
        LETO_CHECK(store::recordPastChanges(database));
    return database.execute("PRAGMA user_version = " + std::to_string(to));
}

} // namespace leto
