#pragma once

#include "core/service/call.h"

namespace leto::service {

/// One set of a change, merged and checked but not yet written.
struct Step {
    NamespaceInfo info;
    /// Edit, if the namespace is already as the set wants it.
    NamespaceAction action = NamespaceAction::Edit;
    /// Those that have an effect, based on the current release.
    std::vector<Entry> entries{};
    bool releases = false;
    /// The items afterwards, if it has entries.
    store::LogPosition position{};
    /// Set if it sends a gray change, which is then `entries` for `audience`, or ends one.
    std::optional<GrayAction> gray{};
    Audience audience{};

    bool hasEffect() const { return releases || gray || action != NamespaceAction::Edit; }
};

struct Plan {
    std::vector<Step> steps;
    std::vector<Conflict> conflicts;

    bool hasEffect() const { return std::ranges::any_of(steps, &Step::hasEffect); }
};

/// Merges a valid change with the current releases, stamping what it changes with `author`. Writes nothing.
Result<Plan> makePlan(Call &call, const Change &change, const std::string &author);

} // namespace leto::service
