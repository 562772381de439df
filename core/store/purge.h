#pragma once

#include "core/store/store.h"

namespace leto::store {

/// Purges the store's files, unless that has been done since history was last rewritten. Outside a transaction.
Result<> purgeIfDue(Store &store);

} // namespace leto::store
