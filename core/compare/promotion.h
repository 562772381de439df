#pragma once

#include "core/compare/secret_matches.h"
#include "core/model/change/diff.h"

namespace leto {

/// From one namespace to another.
struct PromotionRoute {
    NamespaceState source;
    Address to;
    /// The current release at `to`. If unset, the promotion creates that namespace.
    std::optional<NamespaceState> target{};
    /// If set, only what these entries did is carried, field by field: the changes of the source's release.
    std::optional<std::vector<Entry>> onlyChanges{};
    /// request::ListSecretKeys for `to`.
    std::vector<std::string> secretKeys{};
    /// The source is in another store, so its secrets are sealed to another key.
    bool isFromOtherStore = false;
};

struct PromotionOptions {
    /// If empty, every key. A key that is named is carried even if it is marked or secret, and even if that deletes it.
    /// In a document they are the source's names. A list or map stands for the keys below it, without naming them, and
    /// DocumentKey for the whole text.
    std::vector<std::string> keys{};
    /// Whether deletions start out ticked. Those of a list's elements always do, if the source has the list.
    Prune prune = Prune::No;
    /// Secrets to carry along with the other keys.
    std::vector<std::string> secrets{};
    /// `keys` were selected in a table, which can sweep over a host name or a key of some other column. So a marked key
    /// is carried only if it is the only one, an unknown key is no error, and no deletion starts out ticked.
    bool isSelection = false;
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
    /// Keys that are offered and not ticked because they are secret on either side, and were not named. A document
    /// that is made from the source's text is offered without them.
    std::vector<KeyInNamespace> secrets{};
    /// Keys whose deletion is offered and not ticked, as the options do not ask for deletions.
    std::vector<KeyInNamespace> kept{};

    /// The ticked entries alone. It has no sets if there is nothing to do.
    Change tickedChange() const;
    /// Takes out the entries that would carry a sealed value, and lists them in `secrets`.
    void withdrawSecrets();
};

/// Asks whether the targets' secrets have the source's values already.
SecretQuestions questionsOf(const Catalog &catalog, std::span<const PromotionRoute> routes);

/// One change that carries values, comments and types along all the routes. A new key is placed as in its source, and
/// no other key moves. `marks` are those of the apps on either side. A document goes by key, a text without keys by
/// hunk, and a target that has no text gets the source's, less the keys that are left out.
Result<Promotion> promote(const Catalog &catalog, std::span<const PromotionRoute> routes, std::span<const Mark> marks,
                          const PromotionOptions &options = {}, const SecretMatches &matches = {});

/// The routes of a whole app: each namespace in `from` and its counterpart in `to`, both APP/ENV. A cluster other than
/// the default one is left out unless the target has it too.
Result<std::vector<std::pair<NamespaceInfo, Address>>> counterparts(const Catalog &catalog, const Scope &from,
                                                                    const Catalog &targets, const Scope &to);

} // namespace leto
