#include "core/compare/comparison.h"

#include "core/document/key_names.h"

namespace leto {
namespace {

/// A sequence of row numbers into which a row is inserted at no cost. Rows are added in the order 0, 1, 2...
class RowOrder {
public:
    static constexpr std::size_t End = std::numeric_limits<std::size_t>::max();

    void addBefore(std::size_t next)
    {
        const std::size_t row = m_previous.size();
        const std::size_t previous = std::exchange(next == End ? m_last : m_previous[next], row);
        m_previous.push_back(previous);
    }

    std::size_t size() const { return m_previous.size(); }

    std::vector<std::size_t> rows() const
    {
        std::vector<std::size_t> result(size());
        std::size_t position = size();
        for (std::size_t row = m_last; row != End; row = m_previous[row])
            result[--position] = row;
        return result;
    }

private:
    std::vector<std::size_t> m_previous;
    std::size_t m_last = End;
};

} // namespace

MarkedKeys marksFor(std::span<const Mark> marks, const Address &address)
{
    MarkedKeys result;
    for (const Mark &mark : marks) {
        if (sameName(mark.app, address.app) && sameName(mark.namespaceName, address.name))
            result.emplace(mark.key, mark);
    }
    return result;
}

const Mark *markOn(const MarkedKeys &marks, std::string_view key, bool isDocument)
{
    auto found = marks.find(key);
    if (found == marks.end() && isDocument && !marks.empty()) {
        found = marks.find(outerListOf(key));
        if (found == marks.end())
            found = marks.find(DocumentKey);
    }
    return found == marks.end() ? nullptr : &found->second;
}

Comparison::Comparison(std::vector<ComparedColumn> columns, MarkedKeys marks, CompareBy by)
    : m_columns(std::move(columns)), m_marks(std::move(marks)), m_by(by),
      m_isDocument(std::ranges::any_of(m_columns, &ComparedColumn::isDocument))
{
    mergeColumns();
    judgeAllAgain();
}

std::optional<std::size_t> Comparison::rowOf(std::string_view key) const
{
    const auto found = m_rowOfKey.find(key);
    return found == m_rowOfKey.end() ? std::nullopt : std::optional(found->second);
}

ItemPtr Comparison::reference(std::size_t row) const
{
    for (std::size_t column = 0; column < m_columns.size(); ++column) {
        if (item(row, column))
            return item(row, column);
    }
    return nullptr;
}

ItemPtr Comparison::shown(std::size_t row, std::size_t column) const
{
    const ItemPtr &own = item(row, column);
    if (!own || own->isSecret())
        return own;
    const auto isGivenAway = [&](const ItemPtr &other) {
        return other && other->isSecret() && (m_columns[column].isFile || m_matches.of(own, other) == Match::Same);
    };
    const bool isHidden = std::ranges::any_of(std::span(&item(row, 0), m_columns.size()), isGivenAway)
        || std::ranges::binary_search(m_columns[column].secretKeys, own->key);
    return isHidden ? withValue(*own, Value::decode(std::string(SecretMask), true)) : own;
}

CellState Comparison::cellState(std::size_t row, std::size_t column) const
{
    return item(row, column) && keyState(row) == KeyState::Same ? CellState::Same : measure(row, column).first;
}

const Mark *Comparison::mark(std::size_t row) const
{
    return markOn(m_marks, key(row), m_isDocument);
}

std::size_t Comparison::unexplainedIn(std::size_t column) const
{
    std::size_t cells = 0;
    for (std::size_t row = 0; row < rowCount(); ++row) {
        if (!isUnexplained(keyState(row)))
            continue;
        const CellState state = cellState(row, column);
        if (state == CellState::Missing ? !isMeantToLack(row, column) : state == CellState::Different && !mark(row))
            ++cells;
    }
    return cells;
}

std::size_t Comparison::notComparedIn(std::size_t column) const
{
    std::size_t cells = 0;
    for (std::size_t row = 0; row < rowCount(); ++row) {
        if (cellState(row, column) == CellState::NotCompared && !mark(row))
            ++cells;
    }
    return cells;
}

bool Comparison::isFullyCompared() const
{
    for (std::size_t column = 1; column < m_columns.size(); ++column) {
        if (notComparedIn(column) > 0)
            return false;
    }
    return true;
}

void Comparison::addQuestions(SecretQuestions &questions) const
{
    for (std::size_t row = 0; row < rowCount(); ++row) {
        if (keyState(row) == KeyState::Same)
            continue;
        for (std::size_t column = 1; column < m_columns.size(); ++column) {
            // Every pair is asked about, since a plain value is hidden if it equals any of the secrets.
            for (std::size_t earlier = 0; item(row, column) && earlier < column; ++earlier) {
                if (item(row, earlier) && m_matches.of(item(row, earlier), item(row, column)) == Match::NotCompared)
                    questions.add({item(row, earlier), m_columns[earlier].address},
                                  {item(row, column), m_columns[column].address});
            }
        }
    }
}

void Comparison::addMatches(SecretMatches matches)
{
    m_matches.add(std::move(matches));
    for (std::size_t row = 0; !m_matches.isEmpty() && row < rowCount(); ++row) {
        if (keyState(row) != KeyState::Same)
            judgeAgain(row);
    }
}

std::size_t Comparison::setItem(std::size_t column, const std::string &key, const ItemPtr &item)
{
    const std::optional<std::size_t> known = rowOf(key);
    const std::size_t row = known ? *known : addRow(item ? item : makeItem({key, {}}));
    if (item) {
        m_columns[column].items.put({item, nullptr});
        m_columns[column].exists = true;
    } else {
        m_columns[column].items.remove(key);
    }
    m_cells[row * m_columns.size() + column] = item;
    judgeAgain(row);
    return row;
}

void Comparison::setMarks(MarkedKeys marks)
{
    m_marks = std::move(marks);
    judgeAllAgain();
}

void Comparison::setCompareBy(CompareBy by)
{
    m_by = by;
    judgeAllAgain();
}

std::size_t Comparison::addRow(const ItemPtr &item)
{
    const std::size_t row = m_keys.size();
    m_keys.push_back(item);
    m_rowOfKey.emplace(item->key, row);
    m_cells.resize(m_cells.size() + m_columns.size());
    m_states.push_back(KeyState::Same);
    ++m_counts[static_cast<std::size_t>(KeyState::Same)];
    return row;
}

void Comparison::mergeColumns()
{
    std::size_t longest = 0;
    for (const ComparedColumn &column : m_columns)
        longest = std::max(longest, column.items.size());
    m_rowOfKey.reserve(longest);
    m_cells.reserve((longest + longest / 8) * m_columns.size());

    RowOrder order;
    for (std::size_t column = 0; column < m_columns.size(); ++column) {
        std::size_t expected = 0;
        for (const Row &source : m_columns[column].items) {
            // Columns mostly run in the same order, so the next row is worth a look before the index.
            const bool follows = expected < rowCount() && key(expected) == source.item->key;
            const std::optional<std::size_t> known = follows ? expected : rowOf(source.item->key);
            const std::size_t row = known ? *known : addRow(source.item);
            m_cells[row * m_columns.size() + column] = source.item;
            if (!known)
                continue;
            expected = row + 1;
            while (order.size() < rowCount())
                order.addBefore(row);
        }
        while (order.size() < rowCount())
            order.addBefore(RowOrder::End);
    }
    reorderRows(order.rows());
}

void Comparison::reorderRows(const std::vector<std::size_t> &order)
{
    if (std::ranges::is_sorted(order))
        return;
    std::vector<ItemPtr> keys;
    std::vector<ItemPtr> cells;
    std::vector<std::size_t> positionOfRow(order.size());
    keys.reserve(m_keys.size());
    cells.reserve(m_cells.size());
    for (const std::size_t row : order) {
        positionOfRow[row] = keys.size();
        keys.push_back(std::move(m_keys[row]));
        for (std::size_t column = 0; column < m_columns.size(); ++column)
            cells.push_back(std::move(m_cells[row * m_columns.size() + column]));
    }
    for (auto &[key, row] : m_rowOfKey)
        row = positionOfRow[row];
    m_keys = std::move(keys);
    m_cells = std::move(cells);
}

Match Comparison::match(const ItemPtr &a, const ItemPtr &b) const
{
    if (m_by == CompareBy::ValueCommentAndType && (a->comment != b->comment || a->type != b->type))
        return Match::Different;
    return differInKind(*a, *b) ? Match::Different : m_matches.of(a, b);
}

bool Comparison::differInKind(const Item &a, const Item &b) const
{
    return m_isDocument && (a.type == ValueType::Json) != (b.type == ValueType::Json);
}

bool Comparison::isMeantToLack(std::size_t row, std::size_t column) const
{
    if (!m_isDocument || m_columns[column].items.isEmpty())
        return false;
    return m_marks.contains(DocumentKey) || m_marks.contains(outerListOf(key(row)));
}

std::pair<CellState, std::size_t> Comparison::measure(std::size_t row, std::size_t column) const
{
    if (!item(row, column))
        return {CellState::Missing, column};
    CellState state = CellState::Same;
    for (std::size_t earlier = 0; earlier < column; ++earlier) {
        if (!item(row, earlier))
            continue;
        const Match found = match(item(row, earlier), item(row, column));
        if (found == Match::Different)
            return {CellState::Different, earlier};
        if (found == Match::Same)
            return state == CellState::Same ? std::pair(state, earlier) : measure(row, earlier);
        state = CellState::NotCompared;
    }
    return {state, column};
}

KeyState Comparison::judge(std::size_t row) const
{
    const std::span cells(&item(row, 0), m_columns.size());
    const auto absent = static_cast<std::size_t>(std::ranges::count(cells, ItemPtr()));
    if (absent == cells.size())
        return KeyState::Same;
    if (absent > 0) {
        for (std::size_t column = 0; column < cells.size(); ++column) {
            if (!cells[column] && !isMeantToLack(row, column))
                return KeyState::Missing;
        }
        return KeyState::MeantToDiffer;
    }
    const auto isLikeFirst = [&](const ItemPtr &cell) {
        return cell == cells.front()
            || (m_by == CompareBy::Value ? sameValue(*cell, *cells.front()) && !differInKind(*cell, *cells.front())
                                         : *cell == *cells.front());
    };
    if (std::ranges::all_of(cells.subspan(1), isLikeFirst))
        return KeyState::Same;
    KeyState state = KeyState::Same;
    for (std::size_t column = 1; column < cells.size(); ++column) {
        const CellState cell = measure(row, column).first;
        if (cell == CellState::Different)
            return mark(row) ? KeyState::MeantToDiffer : KeyState::Different;
        if (cell == CellState::NotCompared)
            state = KeyState::NotCompared;
    }
    return state;
}

void Comparison::judgeAgain(std::size_t row)
{
    --m_counts.at(static_cast<std::size_t>(m_states[row]));
    m_states[row] = judge(row);
    ++m_counts.at(static_cast<std::size_t>(m_states[row]));
}

void Comparison::judgeAllAgain()
{
    for (std::size_t row = 0; row < rowCount(); ++row)
        judgeAgain(row);
}

} // namespace leto
