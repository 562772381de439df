#include "core/compare/secret_matches.h"

#include "core/secrets/sealing.h"

#include <unordered_set>

namespace leto {

bool SecretMatches::ByValues::operator()(const Pair &a, const Pair &b) const
{
    using Text = std::pair<bool, std::string_view>;
    const auto textsOf = [](const Pair &pair) -> std::pair<Text, Text> {
        const Text first{pair.first->isSecret(), pair.first->value.encoded()};
        const Text second{pair.second->isSecret(), pair.second->value.encoded()};
        return std::minmax(first, second);
    };
    return textsOf(a) < textsOf(b);
}

Match SecretMatches::of(const ItemPtr &a, const ItemPtr &b) const
{
    if (a == b || sameValue(*a, *b))
        return Match::Same;
    if (!a->isSecret() && !b->isSecret())
        return Match::Different;
    const auto found = m_isSame.find({a, b});
    if (found == m_isSame.end())
        return Match::NotCompared;
    return found->second ? Match::Same : Match::Different;
}

void SecretMatches::add(SecretMatches newer)
{
    m_isSame.merge(newer.m_isSame);
    m_error = std::move(newer.m_error);
}

SecretQuestions::SecretQuestions(const Catalog &catalog)
    : m_catalog{.grants = catalog.grants, .publicKey = catalog.publicKey, .reveals = catalog.reveals}
{
}

void SecretQuestions::add(const Side &a, const Side &b)
{
    const auto mayRead = [this](const Side &side) {
        return !side.item->isSecret() || (side.address && m_catalog.allowsRevealing(Scope::of(*side.address)));
    };
    if (!mayRead(a) || !mayRead(b))
        return;
    const Side &secret = a.item->isSecret() ? a : b;
    const Side &other = a.item->isSecret() ? b : a;
    // The service answers with keys, and one key can be in several questions.
    const std::string number = std::to_string(m_pairs.size());
    const Result<ItemPtr> given =
        sealItem({number, other.item->value.withUnmarking(false)}, m_catalog.publicKey, *secret.address);
    if (!given)
        return;
    m_request.held.push_back({number, secret.item->value.withUnmarking(false)});
    m_request.given.push_back(**given);
    m_pairs.emplace_back(a.item, b.item);
}

SecretMatches SecretQuestions::answers(const request::ResultOf<request::MatchSecrets> &reply) const
{
    SecretMatches matches;
    if (!reply) {
        matches.m_error = reply.error();
        matches.m_error->message = fill(QObject::tr("The secrets could not be compared. %1"), reply.error().message);
        return matches;
    }
    const std::unordered_set<std::string> same(reply->begin(), reply->end());
    for (std::size_t i = 0; i < m_pairs.size(); ++i)
        matches.m_isSame.emplace(m_pairs[i], same.contains(m_request.held[i].key));
    return matches;
}

QString whyNotCompared()
{
    return QObject::tr(
        "To compare a secret you need the release role on its namespace, in the store that you are connected to.");
}

} // namespace leto
