#include "core/store/schema/migrations.h"

namespace leto::migration {

Statements forDocuments()
{
    return {
        "ALTER TABLE namespaces ADD COLUMN is_chosen_document INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE namespaces ADD COLUMN layers_by_key INTEGER NOT NULL DEFAULT 0",
    };
}

} // namespace leto::migration
