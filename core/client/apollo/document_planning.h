#pragma once

#include "core/client/apollo/planning.h"

/// Apollo has a document as one value. Leto merges it by key, and sends the text that results.
namespace leto::portal {

/// Fills in a step that has only what its constructor gives it.
Result<> planDocument(Step &step, const ItemChangeSet &set);

/// Keys and hunks for a document, and otherwise the items whose values differ.
std::vector<Entry> entriesBetween(const Address &address, const Snapshot &before, const Snapshot &after);

} // namespace leto::portal
