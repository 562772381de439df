#pragma once

#include "core/model/diff.h"

namespace leto {

/// In the order of EntryKind: a repair creates what is missing, updates what has changed and deletes what is extra.
enum class DriftKind { Missing, Changed, Extra };

template<>
struct EnumNames<DriftKind> {
    static constexpr std::array<std::string_view, 3> values{"missing", "changed", "extra"};
};

/// How a namespace departs from its desired state: for each such key, an entry whose base is the actual item and
/// whose wanted item is the desired one. Neither order nor a field that the source does not express is drift.
std::vector<Entry> findDrift(const Snapshot &actual, std::vector<SourceItem> desired);

DriftKind driftKindOf(const Entry &entry);

/// The entries that repair the drift. Extra keys stay unless they are pruned.
std::vector<Entry> repairOf(std::vector<Entry> drift, Prune prune);

} // namespace leto
