#include "core/store/schema/migrations.h"

namespace leto::migration {

Statements forCompanies()
{
    return {
        "ALTER TABLE users ADD COLUMN is_service INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE users ADD COLUMN must_change INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE users ADD COLUMN member_of BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE users ADD COLUMN provider_id BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE users ADD COLUMN provider_groups BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE users ADD COLUMN confirmed_until BIGINT NOT NULL DEFAULT 0",
        "ALTER TABLE tokens ADD COLUMN role BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE tokens ADD COLUMN scope BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE tokens ADD COLUMN hides_secrets INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE tokens ADD COLUMN used BIGINT NOT NULL DEFAULT 0",
        "CREATE INDEX tokens_by_owner ON tokens (owner)",
        "ALTER TABLE approval_rules ADD COLUMN approvals BIGINT NOT NULL DEFAULT 0",
        "ALTER TABLE approval_rules ADD COLUMN group_name BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE access_keys ADD COLUMN proposed_mode BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE access_keys ADD COLUMN approvers BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE webhooks ADD COLUMN format BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE webhooks ADD COLUMN app_epoch BIGINT NOT NULL DEFAULT 0",
        R"(CREATE TABLE ended_tokens (
            hash BLOB PRIMARY KEY, id BIGINT NOT NULL, owner BLOB NOT NULL, name BLOB NOT NULL, ended BIGINT NOT NULL,
            row_sum BIGINT NOT NULL))",
        "CREATE INDEX ended_tokens_by_time ON ended_tokens (ended)",
        R"(CREATE TABLE provider_checks (
            user_key BLOB PRIMARY KEY, due BIGINT NOT NULL, secret BLOB NOT NULL, row_sum BIGINT NOT NULL))",
        "CREATE INDEX provider_checks_by_due ON provider_checks (due)",
        R"(CREATE TABLE freezes (
            id BIGINT PRIMARY KEY, scope BLOB NOT NULL, begins BIGINT NOT NULL, ends BIGINT NOT NULL,
            reason BLOB NOT NULL, author BLOB NOT NULL, row_sum BIGINT NOT NULL))",
    };
}

} // namespace leto::migration
