#include "core/model/change/gray.h"

#include "core/model/change/compose.h"

#include <unordered_set>

namespace leto {

ItemChangeSet sendingToGray(ItemChangeSet set, Audience audience, const std::optional<Gray> &current)
{
    set.kind = kind::SendGray{current ? current->revision : 0, std::move(audience)};
    if (!current)
        return set;
    std::unordered_set<std::string_view> keys;
    for (const Entry &entry : set.entries)
        keys.insert(entry.key());
    std::vector<Entry> kept = current->entries;
    std::erase_if(kept, [&](const Entry &entry) { return keys.contains(entry.key()); });
    set.entries.insert(set.entries.begin(), kept.begin(), kept.end());
    return set;
}

ItemChangeSet wideningOf(const NamespaceInfo &info, const Gray &gray, Audience audience)
{
    return sendingToGray(editOf(info, {}), std::move(audience), gray);
}

ItemChangeSet releaseToAllOf(const NamespaceInfo &info, const Gray &gray)
{
    ItemChangeSet set = editOf(info, gray.entries);
    set.kind = kind::EndGray{gray.revision};
    return set;
}

ItemChangeSet abandonmentOf(const NamespaceInfo &info)
{
    ItemChangeSet set = editOf(info, {});
    set.kind = kind::EndGray{info.gray};
    return set;
}

} // namespace leto
