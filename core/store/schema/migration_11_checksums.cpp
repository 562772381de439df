#include "core/store/schema/migrations.h"

#define LETO_ADD_ROW_SUM(table) ("ALTER TABLE " #table " ADD COLUMN row_sum BIGINT NOT NULL DEFAULT 0")

namespace leto::migration {

Statements forChecksums()
{
    return {
        "ALTER TABLE store ADD COLUMN namespace_count BIGINT NOT NULL DEFAULT 0",
        "ALTER TABLE store ADD COLUMN guard_count BIGINT NOT NULL DEFAULT 0",
        "ALTER TABLE audit ADD COLUMN app_epoch BIGINT NOT NULL DEFAULT 0",
        "ALTER TABLE proposals ADD COLUMN checksum BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE proposals ADD COLUMN event_count BIGINT NOT NULL DEFAULT 0",
        "UPDATE proposals SET event_count = (SELECT count(*) FROM proposal_events WHERE proposal_id = proposals.id)",
        R"(CREATE TABLE log_parts (
            namespace_id BLOB NOT NULL, owner BLOB NOT NULL, number BIGINT NOT NULL, place BIGINT NOT NULL,
            row_sum BIGINT NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (namespace_id, owner, number, place)))",
        LETO_ADD_ROW_SUM(store),
        LETO_ADD_ROW_SUM(namespaces),
        LETO_ADD_ROW_SUM(releases),
        LETO_ADD_ROW_SUM(checkpoints),
        LETO_ADD_ROW_SUM(changes),
        LETO_ADD_ROW_SUM(audit),
        LETO_ADD_ROW_SUM(marks),
        LETO_ADD_ROW_SUM(environments),
        LETO_ADD_ROW_SUM(users),
        LETO_ADD_ROW_SUM(grants),
        LETO_ADD_ROW_SUM(tokens),
        LETO_ADD_ROW_SUM(approval_rules),
        LETO_ADD_ROW_SUM(proposals),
        LETO_ADD_ROW_SUM(proposal_events),
        LETO_ADD_ROW_SUM(grays),
        LETO_ADD_ROW_SUM(public_namespaces),
        LETO_ADD_ROW_SUM(access_keys),
        LETO_ADD_ROW_SUM(signed_apps),
        LETO_ADD_ROW_SUM(sightings),
        LETO_ADD_ROW_SUM(open_apps),
        LETO_ADD_ROW_SUM(open_comments),
        LETO_ADD_ROW_SUM(open_drafts),
        LETO_ADD_ROW_SUM(open_edits),
        LETO_ADD_ROW_SUM(open_releases),
        LETO_ADD_ROW_SUM(open_rollbacks),
        LETO_ADD_ROW_SUM(secret_key),
        LETO_ADD_ROW_SUM(rules),
        LETO_ADD_ROW_SUM(schedules),
        LETO_ADD_ROW_SUM(webhooks),
        LETO_ADD_ROW_SUM(webhook_networks),
        LETO_ADD_ROW_SUM(webhook_deliveries),
        LETO_ADD_ROW_SUM(webhook_messages),
        LETO_ADD_ROW_SUM(secret_keys),
        LETO_ADD_ROW_SUM(overwritten),
    };
}

} // namespace leto::migration
