#include "core/store/schema.h"

namespace leto {
namespace {

/// "Leto" in ASCII, in SQLite's application_id.
constexpr std::int64_t ApplicationId = 0x4C65746F;

/// Migration N takes a store from version N-1 to N. A released one is never edited.
const std::vector<std::vector<std::string_view>> &migrations()
{
    static const std::vector<std::vector<std::string_view>> all{
        {
            "PRAGMA application_id = 0x4C65746F",
            "CREATE TABLE store (id BLOB NOT NULL, revision BIGINT NOT NULL)",
            "INSERT INTO store VALUES (x'', 0)",
            R"(CREATE TABLE namespaces (
                id BLOB PRIMARY KEY, app BLOB NOT NULL, env BLOB NOT NULL, cluster BLOB NOT NULL, name BLOB NOT NULL,
                head BIGINT NOT NULL, item_count BIGINT NOT NULL, revision BIGINT NOT NULL, deleted INTEGER NOT NULL,
                app_epoch BIGINT NOT NULL
            ) WITHOUT ROWID)",
            R"(CREATE TABLE releases (
                namespace_id BLOB NOT NULL, number BIGINT NOT NULL, revision BIGINT NOT NULL, author BLOB NOT NULL,
                time BIGINT NOT NULL, title BLOB NOT NULL, origin BLOB NOT NULL, change_id BLOB NOT NULL,
                fingerprint BLOB NOT NULL, creates BIGINT NOT NULL, updates BIGINT NOT NULL, deletes BIGINT NOT NULL,
                emergency BLOB NOT NULL, released_by BLOB NOT NULL, checksum BLOB NOT NULL, entries BLOB NOT NULL,
                PRIMARY KEY (namespace_id, number)))",
            R"(CREATE TABLE checkpoints (
                namespace_id BLOB NOT NULL, number BIGINT NOT NULL, checksum BLOB NOT NULL, items BLOB NOT NULL,
                PRIMARY KEY (namespace_id, number)))",
            R"(CREATE TABLE changes (
                id BLOB PRIMARY KEY, fingerprint BLOB NOT NULL, revision BIGINT NOT NULL, outcomes BLOB NOT NULL
            ) WITHOUT ROWID)",
            R"(CREATE TABLE audit (
                id INTEGER PRIMARY KEY, time BIGINT NOT NULL, actor BLOB NOT NULL, source BLOB NOT NULL,
                action BLOB NOT NULL, target BLOB NOT NULL, detail BLOB NOT NULL))",
            R"(CREATE TABLE marks (
                app_key BLOB NOT NULL, namespace_key BLOB NOT NULL, item_key BLOB NOT NULL, app BLOB NOT NULL,
                namespace BLOB NOT NULL, reason BLOB NOT NULL, author BLOB NOT NULL, time BIGINT NOT NULL,
                PRIMARY KEY (app_key, namespace_key, item_key)))",
            "CREATE TABLE environments (place INTEGER PRIMARY KEY, name BLOB NOT NULL, protected INTEGER NOT NULL)",
            "PRAGMA user_version = 1",
        },
        {
            "ALTER TABLE store ADD COLUMN access_revision BIGINT NOT NULL DEFAULT 0",
            R"(CREATE TABLE users (
                name_key BLOB PRIMARY KEY, name BLOB NOT NULL, password BLOB NOT NULL, disabled INTEGER NOT NULL))",
            R"(CREATE TABLE grants (
                user_key BLOB NOT NULL, scope BLOB NOT NULL, app_epoch BIGINT NOT NULL, role BLOB NOT NULL))",
            R"(CREATE TABLE tokens (
                id BIGINT PRIMARY KEY, hash BLOB NOT NULL, owner BLOB NOT NULL, name BLOB NOT NULL,
                created BIGINT NOT NULL, expires BIGINT NOT NULL, session INTEGER NOT NULL))",
            "CREATE TABLE approval_rules (scope BLOB NOT NULL)",
            R"(CREATE TABLE proposals (
                id INTEGER PRIMARY KEY, state BLOB NOT NULL, title BLOB NOT NULL, author BLOB NOT NULL,
                created BIGINT NOT NULL, fingerprint BLOB NOT NULL, targets BLOB NOT NULL, change_id BLOB NOT NULL,
                plan BLOB NOT NULL))",
            "CREATE INDEX proposals_by_state ON proposals (state, id)",
            "CREATE INDEX proposals_by_change ON proposals (change_id)",
            R"(CREATE TABLE proposal_events (
                id INTEGER PRIMARY KEY, proposal_id BIGINT NOT NULL, verdict BLOB NOT NULL, author BLOB NOT NULL,
                time BIGINT NOT NULL, text BLOB NOT NULL))",
            "CREATE INDEX proposal_events_by_proposal ON proposal_events (proposal_id, id)",
            "PRAGMA user_version = 2",
        },
    };
    return all;
}

} // namespace

int currentSchemaVersion()
{
    return static_cast<int>(migrations().size());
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
        for (const std::string_view statement : migrations().at(version))
            LETO_CHECK(database.execute(statement));
    }
    return {};
}

} // namespace leto
