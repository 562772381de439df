#pragma once

#include "core/model/items/snapshot.h"

namespace leto {

/// Merges one entry's content with the item that the namespace has now (null if absent), field by field, and a
/// document's text by lines. Returns what the key should hold (null if absent), or nothing for a conflict.
std::optional<ItemPtr> mergeItem(const Address &address, const Entry &entry, const ItemPtr &current);

/// Resolves a conflict with "keep mine": the entry based on `current`, in which the fields that it changes win.
/// Nothing if no entry is needed any more.
std::optional<Entry> overrule(Entry entry, const ItemPtr &current);

struct MergeResult {
    /// The entries that have an effect, based on the current items. Applied to those, they give `merged`.
    std::vector<Entry> entries;
    std::vector<Conflict> conflicts;
    /// Conflicting keys are as they were.
    Snapshot merged;
};

/// The three-way merge of a change set with the current items. Changed rows get `stamp`.
MergeResult merge(const ItemChangeSet &set, const Snapshot &current, const StampPtr &stamp = nullptr);

/// For one conflict or more. The error has them all as Error::conflicts.
Failure refuseConflicts(std::vector<Conflict> conflicts);

} // namespace leto
