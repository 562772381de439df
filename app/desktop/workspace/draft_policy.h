#pragma once

#include "core/checks/rule_set.h"
#include "core/client/capabilities.h"
#include "core/model/records/catalog.h"

namespace leto {

/// What the store asks of the edits to one namespace: its app's rules, the backend's limits, and what to seal.
struct DraftPolicy {
    RuleSet rules{};
    /// What `rules` was compiled from.
    std::vector<Rule> ruleList{};
    BackendLimits limits{};
    bool allowsSecrets = false;
    std::string publicKey{};
    /// What request::ListSecretKeys last answered.
    std::vector<std::string> secretKeys{};

    /// Nothing if this one is current. The backend's limits say nothing of the keys within a document.
    std::optional<DraftPolicy> updated(const Catalog &catalog, const Capabilities &capabilities, const Address &address,
                                       bool forDocument) const;

    bool listsSecret(std::string_view key) const { return std::ranges::binary_search(secretKeys, key); }
    /// For a key that a document does not have yet, which is secret if one like it in another section or element is.
    bool wouldListSecret(std::string_view key) const;

    // The errors are sentences that suit a cell.
    Result<> checkKey(std::string_view key) const;
    Result<> checkComment(std::string_view comment) const;
    /// For a plain item. The rules pass a value that `base` has already.
    Result<> checkValue(const Item &item, const ItemPtr &base) const;
    /// For the clear value of what is to be a secret. The error does not quote it.
    Result<> checkSecret(const Item &clear) const;
};

} // namespace leto
