#pragma once

#include "core/store/database.h"

namespace leto::store {

/// Builds the timeline of a store that had none, from its receipts, releases, proposals and audit log.
Result<> recordPastChanges(Database &database);

} // namespace leto::store
