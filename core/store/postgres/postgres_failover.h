#pragma once

#include "core/store/database.h"

/// A server that has taken over may lack the last commits. An unlogged table shows that: it is empty on a standby that
/// was promoted, after a recovery from an archive or a crash, and is another table in a dump that was loaded.
namespace leto::failover {

/// In a write, for a store that has been made or migrated.
Result<> beginWatching(Database &database);
/// In a transaction.
Result<bool> hasHappened(Database &database);
/// In a write. Has every node and client take the store as it is now, and returns the revision of that.
Result<std::int64_t> resume(Database &database);

} // namespace leto::failover
