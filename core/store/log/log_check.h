#pragma once

#include "core/model/requests/upkeep_requests.h"
#include "core/store/database.h"

/// Each adds what it finds to the report, and fails only if the database does.
namespace leto::store {

/// Replays a namespace's log from its start, against its checksums, its checkpoints and its row in the catalog.
/// Returns the current items, unless damage keeps them from being known.
Result<std::optional<Snapshot>> checkLog(Database &database, const NamespaceInfo &info, CheckReport &report);

/// The database's own structure, the receipts, and rows that belong to no namespace.
Result<> checkTables(Database &database, CheckReport &report);

} // namespace leto::store
