#include "core/compare/spread.h"

namespace leto {

const std::vector<std::size_t> *Spread::usual() const
{
    std::size_t having = 0;
    for (const std::vector<std::size_t> &group : groups)
        having += group.size();
    return !groups.empty() && 2 * groups.front().size() > having ? &groups.front() : nullptr;
}

Spread spreadOf(std::span<const ItemPtr> items, const SecretMatches &matches)
{
    Spread spread;
    std::unordered_map<std::string_view, std::size_t> groupOfValue;
    const ItemPtr *firstSecret = nullptr;
    for (std::size_t column = 0; column < items.size(); ++column) {
        const ItemPtr &item = items[column];
        if (!item) {
            spread.lacking.push_back(column);
            continue;
        }
        if (item->isSecret() && !firstSecret)
            firstSecret = &item;
        const bool isLikeFirst = item->isSecret() && matches.of(*firstSecret, item) == Match::Same;
        const auto [group, isNew] =
            groupOfValue.emplace((isLikeFirst ? *firstSecret : item)->value.encoded(), spread.groups.size());
        (isNew ? spread.groups.emplace_back() : spread.groups[group->second]).push_back(column);
    }
    std::ranges::stable_sort(spread.groups, std::greater(), &std::vector<std::size_t>::size);
    return spread;
}

Spread spreadOf(const Comparison &comparison, std::size_t row)
{
    return spreadOf({&comparison.item(row, 0), comparison.columns().size()}, comparison.matches());
}

bool fitsKeyPattern(std::string_view key, std::string_view pattern)
{
    if (pattern.find('*') == std::string_view::npos)
        return key == pattern;
    const std::string_view head = takePart(pattern, '*');
    if (!key.starts_with(head))
        return false;
    key.remove_prefix(head.size());
    while (pattern.find('*') != std::string_view::npos) {
        const std::string_view part = takePart(pattern, '*');
        const std::size_t at = key.find(part);
        if (at == std::string_view::npos)
            return false;
        key.remove_prefix(at + part.size());
    }
    return key.ends_with(pattern);
}

Result<> checkAcrossCount(std::size_t namespaces, const Scope &pattern)
{
    if (namespaces == 0)
        return fail(ErrorKind::NotFound, QObject::tr("No namespace matches %1"), pattern.toString());
    if (namespaces > MostAcross)
        return fail(ErrorKind::Invalid, QObject::tr("%1 matches %2 namespaces, and at most %3 can be side by side"),
                    pattern.toString(), namespaces, MostAcross);
    return {};
}

} // namespace leto
