#pragma once

#include "core/model/items/snapshot.h"

namespace leto {

/// Flags a longest rising subsequence of the positions that are not -1: the rows that need not move.
std::vector<bool> findUnmoved(const std::vector<int> &positions);

/// The entries that turn `from` into `to`, with the fewest moves: creates, updates and moves in the order of `to`, then
/// deletes. The keys of `to` must be unique.
std::vector<Entry> diff(const Snapshot &from, std::span<const ItemPtr> to);
std::vector<Entry> diff(const Snapshot &from, const Snapshot &to);

/// `current` (null if absent) with the fields that the source expresses. Returns `current` itself if none differs.
ItemPtr overlay(const ItemPtr &current, SourceItem source);

enum class Prune { No, Yes };

/// The entries that bring a source with unique keys into `current`. With Prune::Yes, keys that it lacks are deleted and
/// its order is taken; otherwise nothing moves and new keys go last.
std::vector<Entry> diffSource(const Snapshot &current, std::vector<SourceItem> source, Prune prune);

} // namespace leto
