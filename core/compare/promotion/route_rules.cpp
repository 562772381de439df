#include "core/compare/promotion/route_rules.h"

#include "core/compare/document_edits.h"
#include "core/model/items/secret_text.h"

namespace leto {

RouteRules::RouteRules(const PromotionRoute &route, std::span<const Mark> marks, const PromotionOptions &options,
                       const SecretMatches &matches)
    : m_route(route), m_options(options), m_matches(matches),
      m_isDocument(route.source.info.documentKind().has_value()), m_only(options.keys.begin(), options.keys.end()),
      m_secrets(options.secrets.begin(), options.secrets.end()),
      m_secretKeys(route.secretKeys.begin(), route.secretKeys.end()), m_marked(marksFor(marks, route.to))
{
    m_marked.merge(marksFor(marks, route.source.info.address));
    for (const Entry &change : route.onlyChanges ? std::span(*route.onlyChanges) : std::span<const Entry>()) {
        if (holdsSecret(change))
            m_secretKeys.insert(change.key());
    }
}

bool RouteRules::admits(std::string_view key)
{
    bool isAdmitted = admitsAll();
    const auto note = [&](std::string_view name) {
        m_seen.emplace(name);
        isAdmitted = true;
    };
    if (isNamed(key))
        note(key);
    if (!m_isDocument || m_only.empty())
        return isAdmitted;
    if (namesWholeText())
        note(DocumentKey);
    for (std::string_view parent = parentKeyOf(key); !parent.empty(); parent = parentKeyOf(parent)) {
        if (m_only.contains(parent))
            note(parent);
    }
    return isAdmitted;
}

bool RouteRules::skips(std::string_view key) const
{
    const Mark *mark = markOn(m_marked, key, m_isDocument);
    if (!mark)
        return false;
    const bool namesOverrideMarks = !m_options.isSelection || m_options.keys.size() == 1;
    // Naming the whole text overrides its own mark, and not those on its keys.
    return !namesOverrideMarks || !(isNamed(key) || isNamed(mark->key));
}

Carriage RouteRules::judge(const Entry &entry, std::string_view name, bool isImplied) const
{
    const bool isAsked = isNamed(name);
    if (!entry.wanted && !isImplied && m_options.prune == Prune::No && (!isAsked || m_options.isSelection))
        return Carriage::Kept;
    const bool keepsValue = entry.base && entry.wanted && sameValue(*entry.base, *entry.wanted);
    // A new namespace would not work without the encrypted values of the one that it copies.
    const bool isEncrypted = m_route.target && (isCiphertext(entry.base) || isCiphertext(entry.wanted));
    const bool isSealed = holdsSecret(entry) || isEncrypted || isSecret(entry.key())
        || (m_isDocument && !entry.base && isSecretIn({}, m_route.secretKeys, entry.key()));
    const bool isLeft = !isAsked && !keepsValue && isSealed;
    return isLeft ? Carriage::Secret : Carriage::Ticked;
}

ItemPtr RouteRules::keepingEqualSecret(const ItemPtr &current, const ItemPtr &wanted) const
{
    const bool isEqual = current && wanted && current->isSecret() && m_matches.of(current, wanted) == Match::Same;
    return isEqual ? withValue(*wanted, current->value) : wanted;
}

} // namespace leto
