#include "core/store/schema/migrations.h"

namespace leto::migration {

Statements forActivity()
{
    return {
        "ALTER TABLE store ADD COLUMN settings_revision BIGINT NOT NULL DEFAULT 0",
        "ALTER TABLE store ADD COLUMN account_revision BIGINT NOT NULL DEFAULT 0",
        "ALTER TABLE users ADD COLUMN revision BIGINT NOT NULL DEFAULT 0",
        "ALTER TABLE releases ADD COLUMN approvers BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE rules ADD COLUMN env BLOB NOT NULL DEFAULT ''",
        "CREATE INDEX namespaces_by_address ON namespaces (lower(app), lower(env), lower(cluster), lower(name))",
        "CREATE INDEX namespaces_by_name ON namespaces (lower(name), lower(env))",
        "CREATE INDEX namespaces_by_env ON namespaces (lower(env))",
        "CREATE INDEX users_by_revision ON users (revision)",
        "CREATE INDEX grants_by_user ON grants (user_key)",
        R"(CREATE TABLE activity (
            id INTEGER PRIMARY KEY, change_id BLOB NOT NULL, revision BIGINT NOT NULL, time BIGINT NOT NULL,
            author BLOB NOT NULL, title BLOB NOT NULL, origin BLOB NOT NULL, emergency BLOB NOT NULL,
            released_by BLOB NOT NULL, on_behalf_of BLOB NOT NULL, approvers BLOB NOT NULL, row_sum BIGINT NOT NULL,
            outcomes BLOB NOT NULL))",
        R"(CREATE TABLE activity_terms (
            term BIGINT NOT NULL, block BIGINT NOT NULL, places BLOB NOT NULL, row_sum BIGINT NOT NULL,
            PRIMARY KEY (term, block)) WITHOUT ROWID)",
        R"(CREATE TABLE audit_terms (
            term BIGINT NOT NULL, block BIGINT NOT NULL, places BLOB NOT NULL, row_sum BIGINT NOT NULL,
            PRIMARY KEY (term, block)) WITHOUT ROWID)",
        R"(CREATE TABLE retention (
            what BLOB PRIMARY KEY, days BIGINT NOT NULL, swept BIGINT NOT NULL, row_sum BIGINT NOT NULL))",
    };
}

} // namespace leto::migration
