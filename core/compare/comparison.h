#pragma once

#include "core/compare/secret_matches.h"

#include <unordered_map>

namespace leto {

/// The "meant to differ" marks of one namespace, by key.
using MarkedKeys = std::map<std::string, Mark, std::less<>>;

/// Those of the marks that are for the app and the namespace name of the address.
MarkedKeys marksFor(std::span<const Mark> marks, const Address &address);

/// The mark that covers a key, or null. In a document, a mark on a list covers its elements, and one on DocumentKey
/// covers everything.
const Mark *markOn(const MarkedKeys &marks, std::string_view key, bool isDocument);

/// One side of a comparison: a namespace, a past release or a file.
struct ComparedColumn {
    std::string label;
    Snapshot items{};
    /// False for a namespace that does not exist. Every key is missing there.
    bool exists = true;
    /// The namespace of this store that its secrets belong to. Unset for another store.
    std::optional<Address> address{};
    /// A file holds in clear what may be a secret: see Comparison::shown().
    bool isFile = false;
    /// For a file: the keys that are secret even if no column has them as one, sorted.
    std::vector<std::string> secretKeys{};
    /// This and `ownKeys` are set by compareByKey().
    bool isDocument = false;
    /// The column's own name for each row that has another, because a list's elements were lined up.
    std::map<std::string, std::string, std::less<>> ownKeys{};
};

/// What must be equal for two items to count as the same.
enum class CompareBy { Value, ValueCommentAndType };

/// A cell is measured against the first column that has the key or, if a secret prevents that, against the next.
enum class CellState : std::uint8_t { Same, Different, Missing, NotCompared };

template<>
struct EnumNames<CellState> {
    static constexpr std::array<std::string_view, 4> values{"same", "different", "missing", "not-compared"};
};

enum class KeyState : std::uint8_t {
    Same,
    Different,
    /// Some column lacks the key, even if it is marked, unless the mark is on its whole list or document. Its other
    /// cells may differ as well.
    Missing,
    /// It differs as a mark says it should.
    MeantToDiffer,
    /// Every column has the key and none is known to differ, but a secret among them was not compared.
    NotCompared,
};

template<>
struct EnumNames<KeyState> {
    static constexpr std::array<std::string_view, 5> values{"same", "different", "missing", "meant-to-differ",
                                                            "not-compared"};
};

constexpr bool isUnexplained(KeyState state)
{
    return state == KeyState::Different || state == KeyState::Missing;
}

/// Columns side by side, one row for each key. Rows follow the first column's order, and a key that only a later column
/// has stands before the key that follows it there. The order of keys is not a difference.
class Comparison {
public:
    Comparison() = default;
    explicit Comparison(std::vector<ComparedColumn> columns, MarkedKeys marks = {}, CompareBy by = CompareBy::Value);

    const std::vector<ComparedColumn> &columns() const { return m_columns; }
    CompareBy comparesBy() const { return m_by; }
    std::size_t rowCount() const { return m_keys.size(); }

    const std::string &key(std::size_t row) const { return m_keys[row]->key; }
    std::optional<std::size_t> rowOf(std::string_view key) const;
    /// Null where the key is missing.
    const ItemPtr &item(std::size_t row, std::size_t column) const { return m_cells[row * m_columns.size() + column]; }
    /// The item as it may be printed: a plain value that would give a secret of its row away is a secret too.
    ItemPtr shown(std::size_t row, std::size_t column) const;
    /// The item that the row's cells are measured against. Null once edits have removed the key from every column.
    ItemPtr reference(std::size_t row) const;
    CellState cellState(std::size_t row, std::size_t column) const;
    /// The column that a cell which is CellState::Different differs from.
    std::size_t differsFrom(std::size_t row, std::size_t column) const { return measure(row, column).second; }
    KeyState keyState(std::size_t row) const { return m_states[row]; }
    /// Null if the key is not marked.
    const Mark *mark(std::size_t row) const;

    /// The number of rows in that state.
    std::size_t count(KeyState state) const { return m_counts.at(static_cast<std::size_t>(state)); }
    std::size_t unexplained() const { return count(KeyState::Different) + count(KeyState::Missing); }
    /// The cells of one column that are missing, or that differ and have no mark.
    std::size_t unexplainedIn(std::size_t column) const;
    /// The cells of one column that were not compared and have no mark.
    std::size_t notComparedIn(std::size_t column) const;
    /// No column has such a cell.
    bool isFullyCompared() const;

    /// Adds what the service could tell about the cells that are not compared.
    void addQuestions(SecretQuestions &questions) const;
    void addMatches(SecretMatches matches);
    const SecretMatches &matches() const { return m_matches; }

    /// Follows an edit of one cell (null removes the key) and returns its row. Rows never move or go: a key that no
    /// column had gets a new last row.
    std::size_t setItem(std::size_t column, const std::string &key, const ItemPtr &item);
    void setLabel(std::size_t column, std::string label) { m_columns[column].label = std::move(label); }
    void setMarks(MarkedKeys marks);
    void setCompareBy(CompareBy by);

private:
    std::size_t addRow(const ItemPtr &item);
    void mergeColumns();
    void reorderRows(const std::vector<std::size_t> &order);
    Match match(const ItemPtr &a, const ItemPtr &b) const;
    /// The state of a cell, and the column that decided it.
    std::pair<CellState, std::size_t> measure(std::size_t row, std::size_t column) const;
    /// One is null, [] or {} in a document, and the other is not, though it may be a text that reads so.
    bool differInKind(const Item &a, const Item &b) const;
    bool isMeantToLack(std::size_t row, std::size_t column) const;
    KeyState judge(std::size_t row) const;
    void judgeAgain(std::size_t row);
    void judgeAllAgain();

    std::vector<ComparedColumn> m_columns;
    MarkedKeys m_marks;
    CompareBy m_by = CompareBy::Value;
    bool m_isDocument = false;
    SecretMatches m_matches;
    /// For each row, an item that keeps the text of its key alive.
    std::vector<ItemPtr> m_keys;
    std::unordered_map<std::string_view, std::size_t> m_rowOfKey;
    std::vector<ItemPtr> m_cells;
    std::vector<KeyState> m_states;
    std::array<std::size_t, EnumNames<KeyState>::values.size()> m_counts{};
};

} // namespace leto
