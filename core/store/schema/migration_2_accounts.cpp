#include "core/store/schema/migrations.h"

namespace leto::migration {

Statements forAccounts()
{
    return {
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
    };
}

} // namespace leto::migration
