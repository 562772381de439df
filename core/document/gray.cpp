#include "core/document/gray.h"

#include "core/document/key_names.h"
#include "core/document/layers.h"
#include "core/model/change/entry_effect.h"

#include <unordered_set>

namespace leto {

Result<Snapshot> withGray(std::optional<DocumentKind> kind, const Snapshot &released, const Gray &gray)
{
    if (!kind) {
        Snapshot items = released;
        items.apply(gray.entries);
        return items;
    }
    LETO_TRY(layered, layOver(Document(*kind, released), gray.entries));
    return layered.stored();
}

bool hasWholeText(std::span<const Entry> entries)
{
    return std::ranges::find(entries, DocumentKey, &Entry::key) != entries.end();
}

void restateGrayKeys(std::vector<Entry> &entries, const NamespaceState &released, const Gray &gray,
                     const KeyFilter &isNamed)
{
    const std::optional<DocumentKind> kind = released.info.documentKind();
    if (kind && hasWholeText(entries))
        return;
    std::unordered_set<std::string> edited;
    for (const Entry &entry : entries)
        edited.insert(entry.key());
    const Snapshot keys = keysOf(kind, released.items);
    const bool isWhole = kind && hasWholeText(gray.entries);
    for (const Entry &sent : gray.entries) {
        // The sealed items of a whole text go with it.
        if (!isNamed(sent.key()) || edited.contains(sent.key()) || (isWhole && sent.key() != DocumentKey))
            continue;
        if (const ItemPtr item = (isWhole ? released.items : keys).find(sent.key()))
            entries.push_back({item, item});
        else if (!isWhole)
            entries.push_back({sent.wanted ? sent.wanted : sent.base, nullptr});
    }
}

ItemChangeSet joiningGray(ItemChangeSet set, Audience audience, const Gray &current, const NamespaceState &released)
{
    const std::optional<DocumentKind> kind = released.info.documentKind();
    const Snapshot keys = keysOf(kind, released.items);
    const bool isWhole = kind && hasWholeText(set.entries);
    const bool givesText = isWhole && !onlyRestates(*std::ranges::find(set.entries, DocumentKey, &Entry::key));
    std::unordered_set<std::string> takenBack;
    for (const Entry &entry : givesText ? std::span<Entry>() : std::span(set.entries)) {
        const bool isKey = !kind || (entry.key() != DocumentKey && !hunkLineOf(entry.key()));
        if (entry.wanted ? entry.wanted == entry.base && !entry.after : isKey && !keys.find(entry.key()))
            takenBack.insert(entry.key());
    }
    Gray joined = current;
    if (isWhole && !givesText)
        joined.entries.clear();
    set = sendingToGray(std::move(set), std::move(audience), std::move(joined));
    std::erase_if(set.entries, [&](const Entry &entry) { return takenBack.contains(entry.key()); });
    return set;
}

} // namespace leto
