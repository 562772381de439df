#include "core/store/schema/migrations.h"

namespace leto::migration {

Statements forGuards()
{
    return {
        R"(CREATE TABLE rules (
            app_key BLOB NOT NULL, app_epoch BIGINT NOT NULL, place BIGINT NOT NULL, app BLOB NOT NULL,
            namespace BLOB NOT NULL, item_key BLOB NOT NULL, required INTEGER NOT NULL, minimum BLOB NOT NULL,
            maximum BLOB NOT NULL, choices BLOB NOT NULL, pattern BLOB NOT NULL,
            PRIMARY KEY (app_key, app_epoch, place)))",
        R"(CREATE TABLE schedules (
            proposal_id BIGINT PRIMARY KEY, due BIGINT NOT NULL, releaser BLOB NOT NULL, held BLOB NOT NULL,
            by_owner INTEGER NOT NULL))",
        R"(CREATE TABLE webhooks (
            id BIGINT PRIMARY KEY, url BLOB NOT NULL, scope BLOB NOT NULL, on_release INTEGER NOT NULL,
            on_proposal INTEGER NOT NULL, author BLOB NOT NULL, created BIGINT NOT NULL, by_owner INTEGER NOT NULL,
            secret BLOB NOT NULL))",
        "CREATE TABLE webhook_networks (network BLOB PRIMARY KEY)",
        R"(CREATE TABLE webhook_deliveries (
            webhook_id BIGINT NOT NULL, number BIGINT NOT NULL, event BLOB NOT NULL, title BLOB NOT NULL,
            created BIGINT NOT NULL, state BLOB NOT NULL, attempts BIGINT NOT NULL, due BIGINT NOT NULL,
            result BLOB NOT NULL, PRIMARY KEY (webhook_id, number)))",
        "CREATE INDEX webhook_deliveries_by_due ON webhook_deliveries (webhook_id, state, due, number)",
        R"(CREATE TABLE webhook_messages (
            webhook_id BIGINT NOT NULL, number BIGINT NOT NULL, id BLOB NOT NULL, body BLOB NOT NULL,
            PRIMARY KEY (webhook_id, number)))",
    };
}

} // namespace leto::migration
