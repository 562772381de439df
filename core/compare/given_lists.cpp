#include "core/compare/given_lists.h"

namespace leto {
namespace {

/// Calls `visit` with each list that the key is in, from the outermost, and its index there, until that returns true.
template<typename Visit>
bool anyListOf(std::string_view key, Visit visit)
{
    for (std::size_t at = 0; at < key.size(); ++at) {
        if (key[at] != '[' && key[at] != ':')
            continue;
        const std::size_t end = std::min(key.find_first_not_of("0123456789", at + 1), key.size());
        const bool isClosed = end == key.size() ? key[at] == ':' : key[end] == (key[at] == '[' ? ']' : ':');
        if (end > at + 1 && isClosed && visit(key.substr(0, at), key.substr(at + 1, end - at - 1)))
            return true;
    }
    return false;
}

} // namespace

void GivenLists::noteFirstElement(std::string_view key, Names &lists)
{
    anyListOf(key, [&](std::string_view list, std::string_view index) {
        if (index == "0")
            lists.emplace(list);
        return index == "0";
    });
}

bool GivenLists::covers(const std::string &key) const
{
    const auto isGiven = [this](std::string_view list, std::string_view) {
        return m_lists.contains(std::string(list));
    };
    return !m_lists.empty() && (m_lists.contains(key) || anyListOf(key, isGiven));
}

void GivenLists::addDeletes(const Snapshot &current, std::vector<Entry> &entries) const
{
    for (const Row &row : current) {
        if (drop(row.item->key))
            entries.push_back({row.item, nullptr});
    }
}

std::vector<Entry> diffFile(const Snapshot &current, std::vector<SourceItem> file, Prune prune)
{
    if (prune == Prune::Yes || current.isEmpty())
        return diffSource(current, std::move(file), prune);
    const GivenLists lists(current, file, &SourceItem::key);
    std::vector<Entry> entries = diffSource(current, std::move(file), prune);
    lists.addDeletes(current, entries);
    return entries;
}

} // namespace leto
