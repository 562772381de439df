#include "core/model/impact.h"

namespace leto {
namespace {

Change withEntriesFirst(Change change, const Address &address, const std::vector<Entry> &entries)
{
    change.id = newId();
    for (ItemChangeSet &set : change.sets) {
        if (set.address == address)
            set.entries.insert(set.entries.begin(), entries.begin(), entries.end());
    }
    return change;
}

} // namespace

Change withHiddenCopied(Change change, const Impact &impact)
{
    std::vector<Entry> creates;
    creates.reserve(impact.hidden.size());
    for (const ItemPtr &item : impact.hidden)
        creates.push_back({nullptr, item});
    return withEntriesFirst(std::move(change), impact.address, creates);
}

Change withUnreleasedIncluded(Change change, const Impact &impact)
{
    return withEntriesFirst(std::move(change), impact.address, impact.unreleased);
}

} // namespace leto
