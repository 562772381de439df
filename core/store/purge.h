#pragma once

#include "core/store/store.h"

namespace leto::store {

/// The store's generation if its files may still hold what was replaced, or else 0.
Result<std::int64_t> unpurgedGeneration(Database &database);

/// Purges the store's files, unless that has been done since history was last rewritten. Outside a transaction.
Result<> purgeIfDue(Store &store);

} // namespace leto::store
