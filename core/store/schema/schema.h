#pragma once

#include "core/store/database.h"

namespace leto {

/// "Leto" and "LetB" in ASCII, in SQLite's application_id.
inline constexpr std::int64_t StoreApplicationId = 0x4C65746F;
inline constexpr std::int64_t BackupApplicationId = 0x4C657442;

inline constexpr std::string_view ApplicationIdQuery = "PRAGMA application_id";
inline constexpr std::string_view SchemaVersionQuery = "PRAGMA user_version";

inline constexpr int FirstSchemaWithRowSums = 11;

/// The version that this Leto writes.
int currentSchemaVersion();

/// The version of a Leto store. Refuses any other database, and a store from a newer Leto. Writes nothing.
Result<int> readSchemaVersion(Database &database, const QString &label, std::int64_t expected = StoreApplicationId);

/// Runs the migrations above `from`, inside the caller's transaction. From 0, that makes an empty store.
Result<> migrateSchema(Database &database, int from, int to = currentSchemaVersion());

} // namespace leto
