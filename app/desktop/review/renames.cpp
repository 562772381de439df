#include "app/desktop/review/renames.h"

#include <unordered_map>

namespace leto {

Renames::Renames(const Change &change)
{
    for (std::uint32_t set = 0; set < change.sets.size(); ++set) {
        const std::vector<Entry> &entries = change.sets[set].entries;
        std::unordered_map<std::string_view, std::uint32_t> creates;
        for (std::uint32_t i = 0; i < entries.size(); ++i) {
            if (!entries[i].base && !entries[i].renamedFrom.empty())
                creates.emplace(entries[i].renamedFrom, i);
        }
        for (std::uint32_t i = 0; !creates.empty() && i < entries.size(); ++i) {
            const auto create = entries[i].wanted ? creates.end() : creates.find(entries[i].key());
            if (create == creates.end())
                continue;
            const Rename &rename = m_all.emplace_back(
                Rename{{set, create->second}, {set, i}, {entries[i].base, entries[create->second].wanted}});
            m_places[rename.created] = m_places[rename.deleted] = m_all.size() - 1;
            creates.erase(create);
        }
    }
}

const Rename *Renames::of(EntryRef half) const
{
    const auto found = m_places.find(half);
    return found == m_places.end() ? nullptr : &m_all[found->second];
}

EntryCounts withRenames(const EntryCounts &counts, std::size_t renames)
{
    return {counts.creates - renames, counts.updates + renames, counts.deletes - renames};
}

EntryCounts countLines(const Change &change)
{
    return withRenames(countEntries(change), Renames(change).all().size());
}

} // namespace leto
