#include "core/store/schema/migrations.h"

namespace leto::migration {

Statements forFindings()
{
    return {
        "ALTER TABLE changes ADD COLUMN findings BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE proposals ADD COLUMN findings BLOB NOT NULL DEFAULT ''",
        "ALTER TABLE proposals ADD COLUMN consents_to_all INTEGER NOT NULL DEFAULT 0",
        // Nobody could be asked for consent when these were scheduled.
        "UPDATE proposals SET consents_to_all = 1 WHERE id IN (SELECT proposal_id FROM schedules)",
        // A key can be longer than PostgreSQL lets an index entry be, hence its digest.
        R"(CREATE TABLE secret_keys (
            name_key BLOB NOT NULL, app_key BLOB NOT NULL, address_key BLOB NOT NULL, key_digest BLOB NOT NULL,
            item_key BLOB NOT NULL, PRIMARY KEY (name_key, app_key, address_key, key_digest)))",
        "CREATE TABLE overwritten (address_key BLOB PRIMARY KEY)",
    };
}

} // namespace leto::migration
