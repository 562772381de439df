#pragma once

#include "core/model/requests/rule_requests.h"

#include <functional>

namespace leto {

class Document;

/// Whether the rule is well formed and asks for something that a value can meet.
Result<> validateRule(const Rule &rule);

/// What it asks: "required, from 1 to 100".
QString describeDemands(const Rule &rule);
/// With its keys and namespaces: "db.* in every namespace: required, from 1 to 100".
QString describeRule(const Rule &rule);

bool ruleCovers(const Rule &rule, const Address &address);

/// Rules, compiled. Immutable and cheap to copy, so any thread can use one. A key must meet every rule that matches it.
/// In a document, a rule also matches its key in every section, and only the section with no profile must have a
/// required key.
class RuleSet {
public:
    /// Gives the clear value of a secret item, or nothing if it is not to be checked.
    using SecretOpener = std::function<Result<std::optional<std::string>>(const Item &)>;

    RuleSet() = default;
    /// Those of `rules`, such as Catalog::rules, that hold at the address.
    RuleSet(std::span<const Rule> rules, const Address &address);

    bool isEmpty() const { return !m_index; }
    std::vector<Rule> rulesFor(std::string_view key) const;
    /// The values to offer for the key; empty if no rule lists any.
    std::vector<std::string> choicesFor(std::string_view key) const;

    // The errors of these two are sentences that suit a cell, and name neither key nor value.
    Result<> checkValue(std::string_view key, std::string_view clearValue) const;
    Result<> checkDeletion(std::string_view key) const;

    /// What the entries would newly break: one that leaves its value as it was passes. Secrets pass without `open`.
    Result<std::vector<Breach>> checkEntries(std::span<const Entry> entries, const SecretOpener &open = {}) const;
    /// The items that break a rule. With `expectRequired`, also the keys that a rule for this very namespace names
    /// in full and requires, if they are absent.
    Result<std::vector<Breach>> checkItems(const Snapshot &items, bool expectRequired,
                                           const SecretOpener &open = {}) const;

    /// As checkEntries(), for the keys that differ between two texts of a document, each by its place in them. A value
    /// that only has another index or section now passes. A rule that names DocumentKey is held against the whole text.
    Result<std::vector<Breach>> checkEntries(std::span<const Entry> entries, const Document &before,
                                             const Document &after, const SecretOpener &open) const;
    /// As checkItems(), likewise.
    Result<std::vector<Breach>> checkDocument(const Document &document, const SecretOpener &open = {}) const;

private:
    struct Index;
    std::shared_ptr<const Index> m_index;
};

/// What a change would newly break, short of secrets, which only the service can check.
std::vector<Breach> findBreaches(std::span<const Rule> rules, const Change &change);

/// One sentence that names the namespace, key and rule.
QString describeBreach(const Breach &breach);

} // namespace leto
