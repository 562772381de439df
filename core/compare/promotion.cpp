#include "core/compare/promotion.h"

#include "core/compare/document_edits.h"
#include "core/compare/promotion/offer.h"
#include "core/document/difference.h"
#include "core/model/change/compose.h"

namespace leto {
namespace {

std::string promotionTitle(std::span<const PromotionRoute> routes)
{
    const PromotionRoute &first = routes.front();
    const Address &from = first.source.info.address;
    if (first.onlyChanges)
        return toUtf8(fill(QObject::tr("Promote release %1 of %2"), first.source.release.number, from.toShortString()));
    const bool oneSource =
        std::ranges::all_of(routes, [&](const PromotionRoute &route) { return route.source.info.address == from; });
    const bool oneApp = std::ranges::all_of(
        routes, [&](const PromotionRoute &route) { return sameName(route.source.info.address.app, from.app); });
    return toUtf8(
        fill(first.isFromOtherStore ? QObject::tr("Promote from %1 of another store") : QObject::tr("Promote from %1"),
             oneSource ? from.toShortString() : (oneApp ? from.app : "*") + '/' + from.env));
}

Result<> checkRoute(const PromotionRoute &route, KeySet &targets)
{
    const Address &from = route.source.info.address;
    if (!route.isFromOtherStore && route.target && route.target->info.id == route.source.info.id)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is both the source and a target"), from.toShortString());
    if (!targets.insert(folded(route.to.toString())).second)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is a target twice"), route.to.toShortString());
    const std::optional<DocumentKind> kind = route.source.info.documentKind();
    if (kind != (route.target ? route.target->info.documentKind() : route.to.documentKind({.isChosen = !!kind})))
        return fail(ErrorKind::Invalid, QObject::tr("%1 and %2 hold different kinds of content"), from.toShortString(),
                    route.to.toShortString());
    return {};
}

ItemChangeSet setOnRoute(const PromotionRoute &route, std::vector<Entry> entries)
{
    if (route.target)
        return editOfKeys(*route.target, std::move(entries));
    ItemChangeSet set = creationOf(route.to, std::move(entries), route.source.info.documentKind().has_value());
    set.form.layersByKey = set.form.layersByKey && route.source.info.form.layersByKey;
    return set;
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

void Promotion::withdrawSecrets()
{
    for (std::size_t i = 0; i < offered.sets.size(); ++i) {
        ItemChangeSet &set = offered.sets[i];
        std::vector<bool> stays;
        std::vector<bool> ticks;
        for (const Entry &entry : set.entries) {
            const bool isSealed =
                entry.wanted && entry.wanted->isSecret() && !(entry.base && sameValue(*entry.base, *entry.wanted));
            if (!isSealed)
                ticks.push_back(ticked[i][stays.size()]);
            else if (std::ranges::count(secrets, KeyInNamespace{set.address, entry.key()}) == 0)
                secrets.push_back({set.address, entry.key()});
            stays.push_back(!isSealed);
        }
        set.entries = selectEntries(set.entries, stays);
        ticked[i] = std::move(ticks);
    }
    for (std::size_t i = offered.sets.size(); i-- > 0;) {
        if (offered.sets[i].isIdle()) {
            offered.sets.erase(offered.sets.begin() + static_cast<std::ptrdiff_t>(i));
            ticked.erase(ticked.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
}

SecretQuestions questionsOf(const Catalog &catalog, std::span<const PromotionRoute> routes)
{
    SecretQuestions questions(catalog);
    for (const PromotionRoute &route : routes) {
        if (!route.target || catalog.publicKey.empty() || route.isFromOtherStore)
            continue;
        const Snapshot target = keysOf(*route.target);
        const auto ask = [&](const ItemPtr &wanted) {
            const ItemPtr current = wanted ? target.find(wanted->key) : nullptr;
            if (current && current->isSecret() && !sameValue(*current, *wanted))
                questions.add({wanted, route.source.info.address}, {current, route.to});
        };
        if (route.onlyChanges) {
            for (const Entry &change : *route.onlyChanges)
                ask(change.wanted);
            continue;
        }
        const std::optional<DocumentKind> kind = route.source.info.documentKind();
        const Document from = kind ? Document(*kind, route.source.items) : Document();
        const Document to = kind ? Document(*kind, route.target->items) : Document();
        for (const Row &row : kind &&from.hasKeys() && to.hasKeys() ? alignedKeys(to, from) : route.source.items)
            ask(row.item);
    }
    return questions;
}

Result<Promotion> promote(const Catalog &catalog, std::span<const PromotionRoute> routes, std::span<const Mark> marks,
                          const PromotionOptions &options, const SecretMatches &matches)
{
    if (routes.empty())
        return fail(ErrorKind::Invalid, QObject::tr("There is nothing to promote: choose a source and a target"));
    Promotion promotion{makeChange(catalog, {}, promotionTitle(routes), Origin::Promotion)};
    KeySet targets;
    KeySet seen;
    for (const PromotionRoute &route : routes) {
        LETO_CHECK(checkRoute(route, targets));
        RouteRules rules(route, marks, options, matches);
        LETO_TRY(offer, route.source.info.documentKind() ? offerDocument(route, rules) : offerTable(route, rules));
        seen.merge(rules.takeSeen());
        const auto report = [&](std::vector<KeyInNamespace> &list, std::vector<std::string> &keys) {
            for (std::string &key : keys)
                list.push_back({route.to, std::move(key)});
        };
        report(promotion.skipped, offer.skipped);
        report(promotion.secrets, offer.secrets);
        report(promotion.kept, offer.kept);
        const bool isWhole = options.keys.empty() && !route.onlyChanges;
        if (offer.entries.empty() && (route.target || !isWhole))
            continue;
        promotion.ticked.push_back(std::move(offer.ticked));
        promotion.offered.sets.push_back(setOnRoute(route, std::move(offer.entries)));
    }
    KeySet named(options.keys.begin(), options.keys.end());
    named.insert(options.secrets.begin(), options.secrets.end());
    for (const std::string &key : named) {
        if (!seen.contains(key) && !options.isSelection)
            return fail(ErrorKind::NotFound,
                        routes.front().onlyChanges ? QObject::tr("The release did not change the key %1")
                                                   : QObject::tr("Neither the source nor a target has the key %1"),
                        inQuotes(key));
    }
    return promotion;
}

Result<std::vector<std::pair<NamespaceInfo, Address>>> counterparts(const Catalog &catalog, const Scope &from,
                                                                    const Catalog &targets, const Scope &to)
{
    for (const Scope &scope : {from, to}) {
        if (scope.parts.size() != 2 || std::ranges::count(scope.parts, "*") > 0)
            return fail(ErrorKind::Invalid, QObject::tr("%1 is not an environment: write APP/ENV"), scope.toString());
    }
    const std::vector<NamespaceInfo> sources = catalog.within(from);
    if (sources.empty())
        return fail(ErrorKind::NotFound, QObject::tr("There is no namespace in %1"), from.toString());
    KeySet clusters{std::string(DefaultCluster)};
    for (const NamespaceInfo &info : targets.within(to))
        clusters.insert(folded(info.address.cluster));
    std::vector<std::pair<NamespaceInfo, Address>> pairs;
    for (const NamespaceInfo &info : sources) {
        if (clusters.contains(folded(info.address.cluster)))
            pairs.emplace_back(info, Address{to.parts[0], to.parts[1], info.address.cluster, info.address.name});
    }
    return pairs;
}

} // namespace leto
