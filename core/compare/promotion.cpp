#include "core/compare/promotion.h"

#include "core/compare/comparison.h"
#include "core/model/change/compose.h"
#include "core/model/change/merge.h"
#include "core/model/items/secret_text.h"

#include <set>

namespace leto {
namespace {

using KeySet = std::set<std::string, std::less<>>;

/// The keys that the user named, and which of them have been seen on some route.
struct NamedKeys {
    /// If empty, every key is admitted.
    KeySet only;
    KeySet secrets;
    /// Whether a key of `only` is carried in spite of its mark.
    bool overridesMarks;
    KeySet seen{};

    bool contains(const std::string &key) const { return only.contains(key) || secrets.contains(key); }
    bool skips(const std::string &key, const MarkedKeys &marked) const
    {
        return marked.contains(key) && !(overridesMarks && contains(key));
    }
    bool admits(const std::string &key)
    {
        if (contains(key))
            seen.insert(key);
        return only.empty() || contains(key);
    }
};

/// `wanted`, with the target's own secret in place of a value that is known to equal it.
ItemPtr keepingEqualSecret(const ItemPtr &current, const ItemPtr &wanted, const SecretMatches &matches)
{
    const bool isEqual = current && wanted && current->isSecret() && matches.of(current, wanted) == Match::Same;
    return isEqual ? withValue(*wanted, current->value) : wanted;
}

std::vector<Entry> carryState(const Snapshot &source, const Snapshot &target, NamedKeys &named,
                              const SecretMatches &matches)
{
    std::vector<Entry> entries;
    for (const Row &row : source) {
        ItemPtr base = target.find(row.item->key);
        ItemPtr wanted = keepingEqualSecret(base, row.item, matches);
        if (named.admits(row.item->key) && !sameItem(base, wanted))
            entries.push_back({std::move(base), std::move(wanted)});
    }
    for (const Row &row : target) {
        if (!source.find(row.item->key) && named.admits(row.item->key))
            entries.push_back({row.item, nullptr});
    }
    return entries;
}

Result<std::vector<Entry>> carryChanges(const PromotionRoute &route, const Snapshot &target, const MarkedKeys &marked,
                                        NamedKeys &named, const SecretMatches &matches)
{
    std::vector<Entry> entries;
    for (Entry change : *route.onlyChanges) {
        if (sameItem(change.base, change.wanted) || !named.admits(change.key()))
            continue;
        const ItemPtr current = target.find(change.key());
        change.wanted = keepingEqualSecret(current, change.wanted, matches);
        if (const std::optional<ItemPtr> merged = mergeItem(route.to, change, current)) {
            if (!sameItem(*merged, current))
                entries.push_back({current, *merged});
            continue;
        }
        // Taking the whole text would carry more than the release changed.
        const bool isLeft = named.skips(change.key(), marked)
            || ((holdsSecret(change) || (current && current->isSecret())) && !named.contains(change.key()));
        if (route.to.documentKind() && change.base && change.wanted && current && !isLeft)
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

/// The keys that are secret on a route although its entries may not show it: those that the target would seal, and
/// those that the source's release made plain.
KeySet secretKeysOf(const PromotionRoute &route)
{
    KeySet keys(route.secretKeys.begin(), route.secretKeys.end());
    for (const Entry &change : route.onlyChanges ? std::span(*route.onlyChanges) : std::span<const Entry>()) {
        if (holdsSecret(change))
            keys.insert(change.key());
    }
    return keys;
}

/// Adds the ticks of a route's entries, and the keys that start out with none.
void tick(Promotion &promotion, const PromotionRoute &route, std::span<const Entry> entries, const NamedKeys &named,
          const PromotionOptions &options)
{
    const KeySet secretKeys = secretKeysOf(route);
    std::vector<bool> &ticked = promotion.ticked.emplace_back();
    for (const Entry &entry : entries) {
        const bool isNamed = named.contains(entry.key());
        const bool keepsValue = entry.base && entry.wanted && sameValue(*entry.base, *entry.wanted);
        const bool isKept = !entry.wanted && options.prune == Prune::No && (!isNamed || options.isSelection);
        const bool isSecretLeft = !isNamed && !keepsValue && (holdsSecret(entry) || secretKeys.contains(entry.key()));
        if (isKept || isSecretLeft)
            (isKept ? promotion.kept : promotion.secrets).push_back({route.to, entry.key()});
        ticked.push_back(!isKept && !isSecretLeft);
    }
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

SecretQuestions questionsOf(const Catalog &catalog, std::span<const PromotionRoute> routes)
{
    SecretQuestions questions(catalog);
    for (const PromotionRoute &route : routes) {
        const auto ask = [&](const ItemPtr &wanted) {
            const ItemPtr current = wanted && route.target ? route.target->items.find(wanted->key) : nullptr;
            if (current && current->isSecret() && !sameValue(*current, *wanted))
                questions.add({wanted, route.source.info.address}, {current, route.to});
        };
        if (route.onlyChanges) {
            for (const Entry &change : *route.onlyChanges)
                ask(change.wanted);
        } else if (!catalog.publicKey.empty()) {
            for (const Row &row : route.source.items)
                ask(row.item);
        }
    }
    return questions;
}

Result<Promotion> promote(const Catalog &catalog, std::span<const PromotionRoute> routes, std::span<const Mark> marks,
                          const PromotionOptions &options, const SecretMatches &matches)
{
    if (routes.empty())
        return fail(ErrorKind::Invalid, QObject::tr("There is nothing to promote: choose a source and a target"));
    Promotion promotion{makeChange(catalog, {}, promotionTitle(routes), Origin::Promotion)};
    NamedKeys named{{options.keys.begin(), options.keys.end()},
                    {options.secrets.begin(), options.secrets.end()},
                    !options.isSelection || options.keys.size() == 1};
    KeySet targets;
    for (const PromotionRoute &route : routes) {
        LETO_CHECK(checkRoute(route, targets));
        const Snapshot target = route.target ? route.target->items : Snapshot();
        MarkedKeys marked = marksFor(marks, route.to);
        marked.merge(marksFor(marks, route.source.info.address));
        LETO_TRY(entries,
                 route.onlyChanges
                     ? carryChanges(route, target, marked, named, matches)
                     : Result<std::vector<Entry>>(carryState(route.source.items, target, named, matches)));
        std::erase_if(entries, [&](const Entry &entry) {
            const bool skip = named.skips(entry.key(), marked);
            if (skip)
                promotion.skipped.push_back({route.to, entry.key()});
            return skip;
        });
        const bool isWhole = named.only.empty() && !route.onlyChanges;
        if (entries.empty() && (route.target || !isWhole))
            continue;
        placeAsInSource(entries, route.source.items, target);
        tick(promotion, route, entries, named, options);
        promotion.offered.sets.push_back(route.target ? editOf(route.target->info, std::move(entries))
                                                      : creationOf(route.to, std::move(entries)));
    }
    named.only.merge(named.secrets);
    for (const std::string &key : named.only) {
        if (!named.seen.contains(key) && !options.isSelection)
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
