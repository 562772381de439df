#include "core/store/schema/migrations.h"

namespace leto::migration {

Statements forSharing()
{
    return {
        "ALTER TABLE namespaces ADD COLUMN gray BIGINT NOT NULL DEFAULT 0",
        "ALTER TABLE releases ADD COLUMN on_behalf_of BLOB NOT NULL DEFAULT ''",
        R"(CREATE TABLE grays (
            namespace_id BLOB PRIMARY KEY, time BIGINT NOT NULL, checksum BLOB NOT NULL, plan BLOB NOT NULL))",
        R"(CREATE TABLE public_namespaces (
            name_key BLOB PRIMARY KEY, name BLOB NOT NULL, app BLOB NOT NULL, app_epoch BIGINT NOT NULL,
            dormant INTEGER NOT NULL))",
    };
}

} // namespace leto::migration
