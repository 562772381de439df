#include "app/desktop/compare/promotion_request.h"

#include "app/desktop/compare/marks.h"

#include <QtConcurrentRun>

#include <set>

namespace leto {
namespace {

/// A route whose parts are being read.
struct PendingRoute {
    Reply<NamespaceState> source;
    Address to;
    std::optional<Reply<NamespaceState>> target{};
    std::optional<Reply<ItemChangeSet>> changes{};

    Result<PromotionRoute> await() const
    {
        LETO_TRY(from, source.result());
        PromotionRoute route{std::move(from), to};
        if (target) {
            LETO_TRY(state, target->result());
            route.target = std::move(state);
        }
        if (changes) {
            LETO_TRY(set, changes->result());
            route.onlyChanges = std::move(set.entries);
        }
        return route;
    }
};

Result<std::vector<PendingRoute>> startReading(Backend &backend, const Catalog &catalog,
                                               const PromotionRequest &request)
{
    std::vector<PendingRoute> routes;
    const auto add = [&](const NamespaceInfo &from, const Address &to) {
        PendingRoute &route = routes.emplace_back(PendingRoute{backend.read(from.id, request.release), to});
        if (const NamespaceInfo *target = catalog.find(to))
            route.target = backend.read(target->id);
        if (request.release)
            route.changes = backend.changesOf(from.id, *request.release);
    };
    for (const Address &target : request.targets) {
        if (request.wholeApp) {
            LETO_TRY(pairs,
                     counterparts(catalog, {{request.source.app, request.source.env}}, {{target.app, target.env}}));
            for (const auto &[from, to] : pairs)
                add(from, to);
        } else {
            LETO_TRY(from, catalog.require(request.source));
            add(from, target);
        }
    }
    return routes;
}

Result<Promotion> promoteKeys(const Catalog &catalog, std::span<const PromotionRoute> routes,
                              std::span<const Mark> marks, std::vector<std::string> keys)
{
    // A selection that sweeps over a host name is not a request for it.
    std::vector<KeyInNamespace> skipped;
    if (keys.size() > 1) {
        LETO_TRY(whole, promote(catalog, routes, marks));
        const std::set<std::string> chosen(keys.begin(), keys.end());
        std::ranges::copy_if(whole.skipped, std::back_inserter(skipped),
                             [&](const KeyInNamespace &key) { return chosen.contains(key.key); });
    }
    std::set<std::string> left;
    for (const KeyInNamespace &key : skipped)
        left.insert(key.key);
    // Some may be only in a column that is no part of this promotion.
    std::erase_if(keys, [&](const std::string &key) {
        return left.contains(key) || std::ranges::none_of(routes, [&](const PromotionRoute &route) {
                   return route.source.items.find(key) || (route.target && route.target->items.find(key));
               });
    });
    LETO_TRY(promotion, keys.empty() ? Result<Promotion>(Promotion()) : promote(catalog, routes, marks, {keys}));
    promotion.skipped = std::move(skipped);
    for (std::size_t set = 0; set < promotion.ticked.size(); ++set) {
        for (std::size_t entry = 0; entry < promotion.ticked[set].size(); ++entry)
            promotion.ticked[set][entry] = promotion.offered.sets[set].entries[entry].wanted != nullptr;
    }
    return std::move(promotion);
}

} // namespace

Reply<Promotion> preparePromotion(Backend &backend, const Catalog &catalog, const PromotionRequest &request)
{
    const Reply<std::vector<Mark>> pendingMarks = marksOf(backend, request.source.app);
    return QtConcurrent::run([catalog, pendingMarks, keys = request.keys,
                              started = startReading(backend, catalog, request)]() -> Result<Promotion> {
        LETO_TRY(pending, started);
        LETO_TRY(marks, pendingMarks.result());
        std::vector<PromotionRoute> routes;
        for (const PendingRoute &waiting : pending) {
            LETO_TRY(route, waiting.await());
            routes.push_back(std::move(route));
        }
        return keys.empty() ? promote(catalog, routes, marks) : promoteKeys(catalog, routes, marks, keys);
    });
}

} // namespace leto
