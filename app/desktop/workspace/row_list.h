#pragma once

#include "app/desktop/workspace/draft_row.h"

#include <unordered_map>

namespace leto {

/// Rows in an order, indexed by key and counted by state. Changing a row costs the same however many there are. One
/// that ceases to exist keeps its id and place, with a null item, so that undo can bring it back.
class RowList {
public:
    const DraftRow &row(RowId id) const { return m_nodes[id].row; }
    /// One more than the largest id.
    RowId idLimit() const { return static_cast<RowId>(m_nodes.size()); }
    /// NoRow comes before the first and after the last.
    RowId next(RowId id) const { return m_nodes[id].next; }
    RowId previous(RowId id) const { return m_nodes[id].previous; }
    /// The rows that exist, deleted ones included, in order.
    std::vector<RowId> order() const;
    /// The row with the key: a live one, else a deleted one, else NoRow.
    RowId rowOf(std::string_view key) const;
    /// The row that gives up a released key, by being deleted or renamed; else NoRow.
    RowId vacatorOf(std::string_view key) const;
    /// What the key would hold after a submit; null if absent.
    ItemPtr find(std::string_view key) const;
    bool hasRepeats() const { return m_repeats > 0; }
    bool isRepeated(RowId id) const;
    /// A rename or a move counts as one update.
    EntryCounts counts() const { return m_counts; }
    std::size_t conflictCount() const { return m_conflicts; }

    void makeRoom(std::size_t rows);
    /// Makes an id for a row that an edit will bring into being, after a given row or last.
    RowId reserveRow(std::optional<RowId> after = {});
    /// Returns whether the row differs from what it was, other than in place and stamp.
    bool swapRow(RowId id, DraftRow &row);
    void setMoved(RowId id, bool moved);
    void place(RowId id, RowId after);

private:
    struct Node {
        DraftRow row;
        RowId previous = NoRow;
        RowId next = NoRow;
    };
    struct KeyUse {
        std::uint32_t liveCount = 0;
        /// The exclusive or of the live rows' ids, which is the id itself unless the key is repeated.
        RowId live = NoRow;
        RowId vacator = NoRow;
    };
    struct KeyHash {
        using is_transparent = void;
        std::size_t operator()(std::string_view key) const { return std::hash<std::string_view>()(key); }
    };

    void tally(RowId id, int sign);
    void index(RowId id, int sign);

    std::vector<Node> m_nodes = std::vector<Node>(1);
    std::unordered_map<std::string, KeyUse, KeyHash, std::equal_to<>> m_keys;
    EntryCounts m_counts;
    std::size_t m_conflicts = 0;
    std::size_t m_repeats = 0;
};

} // namespace leto
