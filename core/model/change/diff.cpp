#include "core/model/change/diff.h"

#include "core/model/change/validate.h"
#include "core/model/items/secret_text.h"

namespace leto {

std::vector<bool> findUnmoved(const std::vector<int> &positions)
{
    std::vector<int> tails;
    std::vector<int> predecessor(positions.size(), -1);
    for (int i = 0; i < std::ssize(positions); ++i) {
        if (positions[i] < 0)
            continue;
        const auto tail = !tails.empty() && positions[tails.back()] < positions[i]
            ? tails.end()
            : std::ranges::lower_bound(tails, positions[i], {}, [&](int index) { return positions[index]; });
        if (tail != tails.begin())
            predecessor[i] = *std::prev(tail);
        if (tail == tails.end())
            tails.push_back(i);
        else
            *tail = i;
    }
    std::vector<bool> unmoved(positions.size());
    for (int i = tails.empty() ? -1 : tails.back(); i >= 0; i = predecessor[i])
        unmoved[i] = true;
    return unmoved;
}

std::vector<Entry> diff(const Snapshot &from, std::span<const ItemPtr> to)
{
    std::vector<ItemPtr> unmatched = from.items();
    const std::vector<int> positions = from.positionsOf(to);
    const std::vector<bool> unmoved = findUnmoved(positions);
    std::size_t firstAppended = to.size();
    while (firstAppended > 0 && positions[firstAppended - 1] < 0)
        --firstAppended;

    std::vector<Entry> entries;
    for (std::size_t i = 0; i < to.size(); ++i) {
        ItemPtr base = positions[i] < 0 ? nullptr : std::move(unmatched[positions[i]]);
        if (unmoved[i] && sameItem(base, to[i]))
            continue;
        Entry &entry = entries.emplace_back(Entry{std::move(base), to[i]});
        if (!unmoved[i] && i < firstAppended)
            entry.after = i == 0 ? std::string() : to[i - 1]->key;
    }
    for (ItemPtr &item : unmatched) {
        if (item)
            entries.push_back({std::move(item), nullptr});
    }
    return entries;
}

std::vector<Entry> diff(const Snapshot &from, const Snapshot &to)
{
    return diff(from, to.items());
}

ItemPtr overlay(const ItemPtr &current, SourceItem source)
{
    const bool keepsValue = current && !source.sealed && standsForSecret(source.value);
    Item item{std::move(source.key), source.sealed ? *source.sealed : Value(std::move(source.value))};
    if (source.comment)
        item.comment = std::move(*source.comment);
    else if (current)
        item.comment = current->comment;
    item.type = source.type.value_or(current ? current->type : source.writtenType.value_or(ValueType::String));
    if (!source.type && source.writtenType && current && !sameValue(item, *current)
        && !validateValue(item.value.plainOrEmpty(), item.type))
        item.type = *source.writtenType;
    if (keepsValue)
        item = {current->key, current->value, std::move(item.comment), current->type};
    item.path = current ? current->path : source.path;
    return current && *current == item ? current : makeItem(std::move(item));
}

std::vector<Entry> diffSource(const Snapshot &current, std::vector<SourceItem> source, Prune prune)
{
    std::vector<ItemPtr> target;
    std::vector<Entry> entries;
    // At least this many keys are new.
    entries.reserve(prune == Prune::No ? source.size() - std::min(source.size(), current.size()) : 0);
    for (SourceItem &given : source) {
        ItemPtr base = current.find(given.key);
        ItemPtr wanted = overlay(base, std::move(given));
        if (prune == Prune::Yes)
            target.push_back(std::move(wanted));
        else if (wanted != base)
            entries.push_back({std::move(base), std::move(wanted)});
    }
    if (prune == Prune::Yes)
        return diff(current, target);
    return entries;
}

} // namespace leto
