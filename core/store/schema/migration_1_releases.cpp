#include "core/store/schema/migrations.h"

namespace leto::migration {

Statements forReleases()
{
    return {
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
    };
}

} // namespace leto::migration
