#pragma once

#include "core/compare/comparison.h"
#include "core/compare/promotion.h"

#include <set>

namespace leto {

using KeySet = std::set<std::string, std::less<>>;

/// What a promotion does with an entry.
enum class Carriage {
    Ticked,
    /// A deletion that nobody asked for: offered, and not ticked.
    Kept,
    /// A secret that nobody named: likewise.
    Secret,
    /// Meant to differ, and not offered.
    Skipped,
    /// Outside the keys that were named.
    Unasked,
};

/// Which keys one route carries, by the options, the marks and what is secret. It refers to its arguments.
class RouteRules {
public:
    RouteRules(const PromotionRoute &route, std::span<const Mark> marks, const PromotionOptions &options,
               const SecretMatches &matches);

    /// Whether the key is among those asked for. It notes which names have been seen.
    bool admits(std::string_view key);
    KeySet takeSeen() { return std::move(m_seen); }
    /// No keys were chosen, or a document's whole text was.
    bool admitsAll() const { return m_only.empty() || namesWholeText(); }
    bool namesWholeText() const { return m_isDocument && m_only.contains(DocumentKey); }
    bool isNamed(std::string_view key) const { return m_only.contains(key) || m_secrets.contains(key); }
    /// Whether a mark keeps the key from being carried.
    bool skips(std::string_view key) const;
    /// Whether the key is secret although its entry may not show it: the target would seal it, or the source's release
    /// made it plain.
    bool isSecret(std::string_view key) const { return m_secretKeys.contains(key); }

    /// For an entry that is admitted and not skipped. `name` is its key as the source has it. A deletion that
    /// `isImplied` by what is carried needs no asking for.
    Carriage judge(const Entry &entry, std::string_view name, bool isImplied = false) const;
    /// `wanted`, with the target's own secret in place of a value that is known to equal it.
    ItemPtr keepingEqualSecret(const ItemPtr &current, const ItemPtr &wanted) const;

private:
    const PromotionRoute &m_route;
    const PromotionOptions &m_options;
    const SecretMatches &m_matches;
    bool m_isDocument;
    /// If empty, every key is admitted.
    KeySet m_only;
    KeySet m_secrets;
    KeySet m_secretKeys;
    MarkedKeys m_marked;
    KeySet m_seen;
};

} // namespace leto
