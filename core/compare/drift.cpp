#include "core/compare/drift.h"

namespace leto {

std::vector<Entry> findDrift(const Snapshot &actual, std::vector<SourceItem> desired)
{
    std::vector<Entry> entries = diffSource(actual, std::move(desired), Prune::Yes);
    std::erase_if(entries, [](const Entry &entry) { return sameItem(entry.base, entry.wanted); });
    for (Entry &entry : entries) {
        // A missing key goes back to its place, and the keys that are there stay where they are.
        if (entry.base)
            entry.after.reset();
    }
    return entries;
}

DriftKind driftKindOf(const Entry &entry)
{
    return static_cast<DriftKind>(entry.kind());
}

std::vector<Entry> repairOf(std::vector<Entry> drift, Prune prune)
{
    if (prune == Prune::No)
        std::erase_if(drift, [](const Entry &entry) { return !entry.wanted; });
    return drift;
}

} // namespace leto
