#pragma once

#include "app/desktop/workspace/draft.h"

#include <set>

namespace leto {

/// Puts a heading above each run of rows whose keys have a parent in common, and leaves out the rows of folded ones.
class RowGroups {
public:
    /// How a row or heading stands among the others.
    struct Nesting {
        int depth = 0;
        /// How much of its key the headings above it say.
        std::size_t shared = 0;
    };
    struct Heading {
        std::string parent;
        /// Its rows are these of rows().
        std::size_t begin = 0;
        std::size_t end = 0;
        bool isFolded = false;
    };

    explicit RowGroups(Draft &draft) : m_draft(draft) {}

    /// The ids to show. That of a heading is of a row that does not exist.
    std::vector<RowId> arrange(std::vector<RowId> rows);
    /// What was last arranged.
    const std::vector<RowId> &rows() const { return m_rows; }
    bool contains(RowId id) const { return id < m_arrangedItems.size() && m_arrangedItems[id]; }
    /// It was arranged under this key.
    bool hasKey(RowId id, std::string_view key) const { return contains(id) && m_arrangedItems[id]->key == key; }
    /// Null for any other id.
    const Heading *headingOf(RowId id) const;
    std::span<const RowId> rowsOf(const Heading &heading) const;
    Nesting nestingOf(RowId id) const { return id < m_nestings.size() ? m_nestings[id] : Nesting(); }

    // These show once the rows are arranged again.
    void setFolded(const std::string &parent, bool folded);
    /// Returns whether the key was hidden.
    bool unfoldTo(std::string_view key);
    void unfoldAll() { m_folded.clear(); }
    /// The table is about to be replaced.
    void forgetIds();

private:
    void arrangeRange(std::size_t begin, std::size_t end, Nesting nesting, std::vector<RowId> &shown);
    std::string_view keyAt(std::size_t index) const;
    RowId idOfHeading(std::string_view parent);
    void show(RowId id, Nesting nesting, std::vector<RowId> &shown);

    Draft &m_draft;
    std::vector<RowId> m_rows;
    /// By id.
    std::vector<ItemPtr> m_arrangedItems;
    std::vector<Nesting> m_nestings;
    std::unordered_map<RowId, Heading> m_headings;
    /// A parent has several if other rows stand between its own.
    std::unordered_map<std::string, std::vector<RowId>> m_headingIds;
    std::set<std::string, std::less<>> m_folded;
};

} // namespace leto
