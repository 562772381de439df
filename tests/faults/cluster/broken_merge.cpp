#include "core/model/change/merge.h"

// The linker sends the service's calls of merge() here: see CMakeLists.txt.
namespace leto::test {

MergeResult soundMerge(const ItemChangeSet &set, const Snapshot &current,
                       const StampPtr &stamp) asm("__real_" LETO_WRAPPED);
MergeResult brokenMerge(const ItemChangeSet &set, const Snapshot &current,
                        const StampPtr &stamp) asm("__wrap_" LETO_WRAPPED);

/// The last writer wins.
MergeResult brokenMerge(const ItemChangeSet &set, const Snapshot &current, const StampPtr &stamp)
{
    ItemChangeSet blind = set;
    for (Entry &entry : blind.entries) {
        if (ItemPtr theirs = current.find(entry.key()))
            entry.base = std::move(theirs);
    }
    return soundMerge(blind, current, stamp);
}

} // namespace leto::test
