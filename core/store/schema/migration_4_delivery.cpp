#include "core/store/schema/migrations.h"

namespace leto::migration {

Statements forDelivery()
{
    return {
        "CREATE INDEX namespaces_by_revision ON namespaces (revision)",
        R"(CREATE TABLE access_keys (
            id BIGINT PRIMARY KEY, app BLOB NOT NULL, env BLOB NOT NULL, mode BLOB NOT NULL, name BLOB NOT NULL,
            author BLOB NOT NULL, created BIGINT NOT NULL, app_epoch BIGINT NOT NULL, secret BLOB NOT NULL))",
        R"(CREATE TABLE signed_apps (
            app_key BLOB NOT NULL, env_key BLOB NOT NULL, app_epoch BIGINT NOT NULL,
            PRIMARY KEY (app_key, env_key, app_epoch)))",
        R"(CREATE TABLE sightings (
            env_key BLOB NOT NULL, name_key BLOB NOT NULL, app_key BLOB NOT NULL, node BLOB NOT NULL,
            saved BIGINT NOT NULL, content BLOB NOT NULL, PRIMARY KEY (env_key, name_key, app_key, node)))",
    };
}

} // namespace leto::migration
