#include "core/store/schema/migrations.h"

namespace leto::migration {

Statements forOpenApi()
{
    return {
        R"(CREATE TABLE open_apps (
            app_key BLOB NOT NULL, app_epoch BIGINT NOT NULL, name BLOB NOT NULL, org_id BLOB NOT NULL,
            org_name BLOB NOT NULL, owner_name BLOB NOT NULL, owner_email BLOB NOT NULL,
            PRIMARY KEY (app_key, app_epoch)))",
        R"(CREATE TABLE open_comments (
            app_key BLOB NOT NULL, app_epoch BIGINT NOT NULL, name_key BLOB NOT NULL, remark BLOB NOT NULL,
            PRIMARY KEY (app_key, app_epoch, name_key)))",
        R"(CREATE TABLE open_drafts (
            id BLOB PRIMARY KEY, namespace_id BLOB NOT NULL, proposal_id BIGINT NOT NULL, writes BIGINT NOT NULL,
            proposed BIGINT NOT NULL, editor BLOB NOT NULL, time BIGINT NOT NULL, rules BLOB NOT NULL))",
        R"(CREATE TABLE open_edits (
            draft_id BLOB NOT NULL, key_hash BLOB NOT NULL, item_key BLOB NOT NULL, first_write BIGINT NOT NULL,
            last_write BIGINT NOT NULL, entry BLOB NOT NULL, PRIMARY KEY (draft_id, key_hash)))",
        R"(CREATE TABLE open_releases (
            namespace_id BLOB NOT NULL, number BIGINT NOT NULL, echo BIGINT NOT NULL, title BLOB NOT NULL,
            remark BLOB NOT NULL, author BLOB NOT NULL, time BIGINT NOT NULL,
            PRIMARY KEY (namespace_id, number, echo)))",
        R"(CREATE TABLE open_rollbacks (
            namespace_id BLOB NOT NULL, number BIGINT NOT NULL, restores BIGINT NOT NULL,
            PRIMARY KEY (namespace_id, number)))",
    };
}

} // namespace leto::migration
