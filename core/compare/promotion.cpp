#include "core/compare/promotion.h"

#include "core/compare/comparison.h"
#include "core/model/compose.h"
#include "core/model/merge.h"
#include "core/model/secret_text.h"

#include <set>

namespace leto {
namespace {

using KeySet = std::set<std::string, std::less<>>;

/// The keys that the user named, and which of them have been seen on some route.
struct NamedKeys {
    KeySet all;
    KeySet seen{};

    bool admits(const std::string &key)
    {
        if (all.contains(key))
            seen.insert(key);
        return all.empty() || all.contains(key);
    }
};

std::vector<Entry> carryState(const Snapshot &source, const Snapshot &target, NamedKeys &named)
{
    std::vector<Entry> entries;
    for (const Row &row : source) {
        ItemPtr base = target.find(row.item->key);
        if (named.admits(row.item->key) && !sameItem(base, row.item))
            entries.push_back({std::move(base), row.item});
    }
    for (const Row &row : target) {
        if (!source.find(row.item->key) && named.admits(row.item->key))
            entries.push_back({row.item, nullptr});
    }
    return entries;
}

Result<std::vector<Entry>> carryChanges(const PromotionRoute &route, const Snapshot &target, const MarkedKeys &marked,
                                        NamedKeys &named)
{
    std::vector<Entry> entries;
    for (const Entry &change : *route.onlyChanges) {
        // Marking a key there must not bring its value here.
        if (sameItem(change.base, change.wanted) || onlyMarks(change) || !named.admits(change.key()))
            continue;
        const ItemPtr current = target.find(change.key());
        if (const std::optional<ItemPtr> merged = mergeItem(route.to, change, current)) {
            if (!sameItem(*merged, current))
                entries.push_back({current, *merged});
            continue;
        }
        // Taking the whole text would carry more than the release changed.
        const bool isSkipped = named.all.empty() && marked.contains(change.key());
        if (route.to.documentKind() && change.base && change.wanted && current && !isSkipped)
            return fail(ErrorKind::Conflict,
                        QObject::tr("%1 differs in the very lines that release %2 changed. Promote the whole document, "
                                    "or edit it there."),
                        route.to.toShortString(), route.source.release.number);
        if (const std::optional<Entry> entry = overrule({change.base, change.wanted}, current))
            entries.push_back({entry->base, entry->wanted});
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

std::string promotionTitle(std::span<const PromotionRoute> routes)
{
    const PromotionRoute &first = routes.front();
    const Address &from = first.source.info.address;
    if (first.onlyChanges)
        return toUtf8(fill(QObject::tr("Promote release %1 of %2"), first.source.release.number, from.toShortString()));
    const bool oneSource =
        std::ranges::all_of(routes, [&](const PromotionRoute &route) { return route.source.info.address == from; });
    return toUtf8(fill(QObject::tr("Promote from %1"), oneSource ? from.toShortString() : from.app + '/' + from.env));
}

Result<> checkRoute(const PromotionRoute &route, KeySet &targets)
{
    const Address &from = route.source.info.address;
    if (route.target && route.target->info.id == route.source.info.id)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is both the source and a target"), from.toShortString());
    if (!targets.insert(folded(route.to.toString())).second)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is a target twice"), route.to.toShortString());
    if (from.documentKind() != route.to.documentKind())
        return fail(ErrorKind::Invalid, QObject::tr("%1 and %2 hold different kinds of content"), from.toShortString(),
                    route.to.toShortString());
    return {};
}

} // namespace

Change Promotion::tickedChange() const
{
    Change change = offered;
    for (std::size_t i = 0; i < change.sets.size(); ++i)
        change.sets[i].entries = selectEntries(offered.sets[i].entries, ticked[i]);
    std::erase_if(change.sets, [](const ItemChangeSet &set) {
        return set.action() == NamespaceAction::Edit && set.entries.empty();
    });
    return change;
}

std::vector<KeyInNamespace> Promotion::unticked() const
{
    std::vector<KeyInNamespace> keys;
    for (std::size_t set = 0; set < offered.sets.size(); ++set) {
        for (std::size_t entry = 0; entry < ticked[set].size(); ++entry) {
            if (!ticked[set][entry])
                keys.push_back({offered.sets[set].address, offered.sets[set].entries[entry].key()});
        }
    }
    return keys;
}

Result<Promotion> promote(const Catalog &catalog, std::span<const PromotionRoute> routes, std::span<const Mark> marks,
                          const PromotionOptions &options)
{
    if (routes.empty())
        return fail(ErrorKind::Invalid, QObject::tr("There is nothing to promote: choose a source and a target"));
    Promotion promotion{makeChange(catalog, {}, promotionTitle(routes), Origin::Promotion)};
    NamedKeys named{{options.keys.begin(), options.keys.end()}};
    KeySet targets;
    for (const PromotionRoute &route : routes) {
        LETO_CHECK(checkRoute(route, targets));
        const Snapshot target = route.target ? route.target->items : Snapshot();
        MarkedKeys marked = marksFor(marks, route.to);
        marked.merge(marksFor(marks, route.source.info.address));
        LETO_TRY(entries,
                 route.onlyChanges ? carryChanges(route, target, marked, named)
                                   : Result<std::vector<Entry>>(carryState(route.source.items, target, named)));
        std::erase_if(entries, [&](const Entry &entry) {
            const bool skip = named.all.empty() && marked.contains(entry.key());
            if (skip)
                promotion.skipped.push_back({route.to, entry.key()});
            return skip;
        });
        const bool isWhole = named.all.empty() && !route.onlyChanges;
        if (entries.empty() && (route.target || !isWhole))
            continue;
        placeAsInSource(entries, route.source.items, target);
        std::vector<bool> &ticked = promotion.ticked.emplace_back();
        for (const Entry &entry : entries)
            ticked.push_back(entry.wanted || options.prune == Prune::Yes || !named.all.empty());
        promotion.offered.sets.push_back(route.target ? editOf(route.target->info, std::move(entries))
                                                      : creationOf(route.to, std::move(entries)));
    }
    for (const std::string &key : options.keys) {
        if (!named.seen.contains(key))
            return fail(ErrorKind::NotFound,
                        routes.front().onlyChanges ? QObject::tr("The release did not change the key %1")
                                                   : QObject::tr("Neither the source nor a target has the key %1"),
                        inQuotes(key));
    }
    return promotion;
}

Result<std::vector<std::pair<NamespaceInfo, Address>>> counterparts(const Catalog &catalog, const Scope &from,
                                                                    const Scope &to)
{
    for (const Scope &scope : {from, to}) {
        if (scope.parts.size() != 2 || std::ranges::count(scope.parts, "*") > 0)
            return fail(ErrorKind::Invalid, QObject::tr("%1 is not an environment: write APP/ENV"), scope.toString());
    }
    const std::vector<NamespaceInfo> sources = catalog.within(from);
    if (sources.empty())
        return fail(ErrorKind::NotFound, QObject::tr("There is no namespace in %1"), from.toString());
    KeySet clusters{std::string(DefaultCluster)};
    for (const NamespaceInfo &info : catalog.within(to))
        clusters.insert(folded(info.address.cluster));
    std::vector<std::pair<NamespaceInfo, Address>> pairs;
    for (const NamespaceInfo &info : sources) {
        if (clusters.contains(folded(info.address.cluster)))
            pairs.emplace_back(info, Address{to.parts[0], to.parts[1], info.address.cluster, info.address.name});
    }
    return pairs;
}

} // namespace leto
