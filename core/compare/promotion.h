#pragma once

#include "core/model/catalog.h"
#include "core/model/diff.h"

namespace leto {

/// From one namespace to another.
struct PromotionRoute {
    NamespaceState source;
    Address to;
    /// The current release at `to`. If unset, the promotion creates that namespace.
    std::optional<NamespaceState> target{};
    /// If set, only what these entries did is carried, field by field: the changes of the source's release.
    std::optional<std::vector<Entry>> onlyChanges{};
};

struct PromotionOptions {
    /// If empty, every key. A key that is named is carried even if it is marked, and even if that deletes it.
    std::vector<std::string> keys{};
    /// Whether deletions start out ticked.
    Prune prune = Prune::No;
};

struct KeyInNamespace {
    Address address;
    std::string key;

    bool operator==(const KeyInNamespace &) const = default;
};

struct Promotion {
    /// All that a review offers. Targets that need nothing have no set.
    Change offered;
    /// For each set and each of its entries, whether it starts out ticked.
    std::vector<std::vector<bool>> ticked{};
    /// Keys that differ and are left out because they are meant to.
    std::vector<KeyInNamespace> skipped{};

    /// The ticked entries alone. It has no sets if there is nothing to do.
    Change tickedChange() const;
    /// The deletions that are offered and not ticked.
    std::vector<KeyInNamespace> unticked() const;
};

/// One change that carries values, comments and types along all the routes. A new key is placed as in its source, and
/// no other key moves. `marks` are those of the apps on either side.
Result<Promotion> promote(const Catalog &catalog, std::span<const PromotionRoute> routes, std::span<const Mark> marks,
                          const PromotionOptions &options = {});

/// The routes of a whole app: each namespace in `from` and its counterpart in `to`, both APP/ENV. A cluster other than
/// the default one is left out unless the target has it too.
Result<std::vector<std::pair<NamespaceInfo, Address>>> counterparts(const Catalog &catalog, const Scope &from,
                                                                    const Scope &to);

} // namespace leto
