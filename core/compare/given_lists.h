#pragma once

#include "core/model/change/diff.h"

#include <unordered_set>

namespace leto {

/// The lists that a file, or the source of a promotion, gives. Each replaces the list of that name: elements that were
/// left behind would become part of it.
///
/// A list is given from its first element on, as `hosts[0]` or .NET's `Hosts:0`, or by its bare name, as an empty one
/// is. So `codes[404]` alone is only a key.
class GivenLists {
public:
    /// `current` has the keys that are there now. `keyOf` gives the key of each of the source's elements.
    template<typename Source, typename KeyOf>
    GivenLists(const Snapshot &current, const Source &source, KeyOf keyOf)
    {
        for (const auto &element : source)
            noteFirstElement(std::invoke(keyOf, element), m_lists);
        Names existing;
        for (const Row &row : current)
            noteFirstElement(row.item->key, existing);
        if (m_lists.empty() && existing.empty())
            return;
        for (const auto &element : source) {
            if (const std::string &key = std::invoke(keyOf, element); existing.contains(key))
                m_lists.insert(key);
        }
        for (const auto &element : source) {
            if (const std::string &key = std::invoke(keyOf, element); covers(key))
                m_given.insert(key);
        }
    }

    /// Whether the key goes: it belongs to one of the lists, and the source lacks it.
    bool drop(const std::string &key) const { return covers(key) && !m_given.contains(key); }
    /// Adds a delete for each of the current keys that goes.
    void addDeletes(const Snapshot &current, std::vector<Entry> &entries) const;

private:
    using Names = std::unordered_set<std::string>;

    static void noteFirstElement(std::string_view key, Names &lists);
    bool covers(const std::string &key) const;

    Names m_lists;
    /// The source's keys in those lists.
    Names m_given;
};

/// diffSource() for a file, whose lists replace those of the table.
std::vector<Entry> diffFile(const Snapshot &current, std::vector<SourceItem> file, Prune prune);

} // namespace leto
