#pragma once

#include "core/importer/import_state.h"

/// What applications need besides the releases, so that none notices the move.
namespace leto::importer {

/// Makes each namespace's gray change what its branch is in Apollo. One that was made in Leto stays, with a remark.
Result<> bringBranches(ImportState &state);

/// Adds Apollo's keys, and disables those that it has withdrawn. A key that was withdrawn in Leto stays so.
Result<> bringAccessKeys(ImportState &state, std::span<const IncomingKeys> all);

} // namespace leto::importer
