#include "core/store/schema/migrations.h"

namespace leto::migration {

Statements forNodes()
{
    return {"ALTER TABLE store ADD COLUMN generation BIGINT NOT NULL DEFAULT 0",
            "ALTER TABLE store ADD COLUMN purged BIGINT NOT NULL DEFAULT 0"};
}

} // namespace leto::migration
