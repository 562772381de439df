#pragma once

#include "core/store/database.h"

namespace leto {

/// The version that this Leto writes.
int currentSchemaVersion();

/// The version of a Leto store. Refuses any other database, and a store from a newer Leto. Writes nothing.
Result<int> readSchemaVersion(Database &database, const QString &label);

/// Runs the migrations above `from`, inside the caller's transaction. From 0, that makes an empty store.
Result<> migrateSchema(Database &database, int from, int to = currentSchemaVersion());

} // namespace leto
