#pragma once

#include "core/compare/promotion/route_rules.h"

namespace leto {

/// What one route adds to a Promotion.
struct Offer {
    std::vector<Entry> entries{};
    std::vector<bool> ticked{};
    std::vector<std::string> skipped{};
    std::vector<std::string> secrets{};
    std::vector<std::string> kept{};

    /// For an entry that is offered. `name` is what to call it if it is not ticked, where that is not its key.
    void add(Entry entry, Carriage carriage, const std::string &name = {})
    {
        if (carriage != Carriage::Ticked)
            (carriage == Carriage::Kept ? kept : secrets).push_back(name.empty() ? entry.key() : name);
        ticked.push_back(carriage == Carriage::Ticked);
        entries.push_back(std::move(entry));
    }
};

Result<Offer> offerTable(const PromotionRoute &route, RouteRules &rules);
Result<Offer> offerDocument(const PromotionRoute &route, RouteRules &rules);

} // namespace leto
