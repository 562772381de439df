#include "core/compare/promotion/offer.h"

#include "core/compare/given_lists.h"
#include "core/model/change/merge.h"

namespace leto {
namespace {

std::vector<Entry> carryState(const Snapshot &source, const Snapshot &target, RouteRules &rules)
{
    std::vector<Entry> entries;
    for (const Row &row : source) {
        ItemPtr base = target.find(row.item->key);
        ItemPtr wanted = rules.keepingEqualSecret(base, row.item);
        if (rules.admits(row.item->key) && !sameItem(base, wanted))
            entries.push_back({std::move(base), std::move(wanted)});
    }
    for (const Row &row : target) {
        if (!source.find(row.item->key) && rules.admits(row.item->key))
            entries.push_back({row.item, nullptr});
    }
    return entries;
}

std::vector<Entry> carryChanges(std::span<const Entry> changes, const Snapshot &target, RouteRules &rules)
{
    std::vector<Entry> entries;
    for (const Entry &change : changes) {
        if (sameItem(change.base, change.wanted) || !rules.admits(change.key()))
            continue;
        const ItemPtr current = target.find(change.key());
        if (std::optional<Entry> entry =
                overrule({change.base, rules.keepingEqualSecret(current, change.wanted)}, current))
            entries.push_back(std::move(*entry));
    }
    return entries;
}

/// Puts the entries in the source's order, deletes last, and each create after the key that precedes it in the source.
/// Creates that no key of the target follows simply go last.
void placeAsInSource(std::vector<Entry> &entries, const Snapshot &source, const Snapshot &target)
{
    std::unordered_map<std::string_view, std::size_t> indexOfKey;
    for (const Entry &entry : entries)
        indexOfKey.emplace(entry.key(), indexOfKey.size());
    std::vector<Entry> placed;
    std::size_t followed = 0;
    std::string_view previous;
    for (const Row &row : source) {
        const auto found = indexOfKey.find(row.item->key);
        if (found != indexOfKey.end()) {
            Entry &entry = placed.emplace_back(entries[found->second]);
            if (entry.kind() == EntryKind::Create)
                entry.after = previous;
            previous = row.item->key;
        }
        if (target.find(row.item->key)) {
            followed = placed.size();
            previous = row.item->key;
        }
    }
    for (Entry &entry : std::span(placed).subspan(followed))
        entry.after.reset();
    std::ranges::copy_if(entries, std::back_inserter(placed),
                         [&](const Entry &entry) { return !source.find(entry.key()); });
    entries = std::move(placed);
}

} // namespace

Result<Offer> offerTable(const PromotionRoute &route, RouteRules &rules)
{
    const Snapshot target = route.target ? route.target->items : Snapshot();
    std::vector<Entry> entries = route.onlyChanges ? carryChanges(*route.onlyChanges, target, rules)
                                                   : carryState(route.source.items, target, rules);
    Offer offer;
    std::erase_if(entries, [&](const Entry &entry) {
        const bool isSkipped = rules.skips(entry.key());
        if (isSkipped)
            offer.skipped.push_back(entry.key());
        return isSkipped;
    });
    if (!entries.empty())
        placeAsInSource(entries, route.source.items, target);
    std::optional<GivenLists> lists;
    for (Entry &entry : entries) {
        if (!entry.wanted && !lists)
            lists.emplace(target, route.source.items,
                          [](const Row &row) -> const std::string & { return row.item->key; });
        const Carriage carriage = rules.judge(entry, entry.key(), !entry.wanted && lists->drop(entry.key()));
        offer.add(std::move(entry), carriage);
    }
    return offer;
}

} // namespace leto
