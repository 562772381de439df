#include "app/desktop/workspace/draft_table.h"

namespace leto {

TableDelta DraftTable::rebase(Snapshot released)
{
    TableDelta delta{.reshaped = true, .rebased = true};

    // Each released key gets one row. Those that claim a key which has arrived come first.
    std::vector<RowId> candidates = claimArrivedKeys(released, delta);
    std::vector<ItemPtr> keys;
    std::vector<bool> isClaimant(m_nodes.size());
    for (const RowId id : candidates) {
        keys.push_back(row(id).item);
        isClaimant[id] = true;
    }
    for (const RowId id : order()) {
        const ItemPtr &key = row(id).released.item ? row(id).released.item : row(id).base;
        if (key && !isClaimant[id]) {
            candidates.push_back(id);
            keys.push_back(key);
        }
    }

    std::vector<const Row *> rows;
    rows.reserve(released.size());
    for (const Row &row : released)
        rows.push_back(&row);
    std::vector<RowId> owners(rows.size(), NoRow);
    const auto give = [&](RowId id, int position) {
        Node &node = m_nodes[id];
        Row theirs;
        if (position >= 0) {
            theirs = *rows[position];
            owners[position] = id;
        }
        RowContent content = reconciled(withOpenBase(node.row, theirs), theirs.item);
        const bool isSame = content == node.row && sameItem(theirs.item, node.row.released.item);
        node.position = position;
        node.row.released = std::move(theirs);
        if (isSame) {
            // Lets go of the items of the old release.
            static_cast<RowContent &>(node.row) = std::move(content);
        } else {
            store(id, std::move(content));
            delta.rows.push_back(id);
        }
    };
    const std::vector<int> positions = released.positionsOf(keys);
    for (std::size_t i = 0; i < candidates.size(); ++i)
        give(candidates[i], positions[i] >= 0 && owners[positions[i]] == NoRow ? positions[i] : -1);

    if (m_nodes.size() < rows.size()) {
        m_nodes.reserve(rows.size() + rows.size() / 4);
        m_keys.reserve(m_nodes.capacity());
    }
    for (int position = 0; position < std::ssize(rows); ++position) {
        if (owners[position] == NoRow) {
            m_nodes.emplace_back();
            give(idLimit() - 1, position);
        }
    }
    followOrder(owners);
    m_released = std::move(released);
    return delta;
}

/// Finds the rows whose new key the release has now, because it was submitted or because someone else added it.
std::vector<RowId> DraftTable::claimArrivedKeys(const Snapshot &released, TableDelta &delta)
{
    std::vector<RowId> claimants;
    for (const RowId id : order()) {
        const bool addsKey = row(id).isRenamed() || (!row(id).base && !row(id).released.item);
        if (!addsKey || isRepeated(id))
            continue;
        const RowContent mine = row(id);
        const ItemPtr theirs = released.find(mine.item->key);
        const bool wasReleased = m_released.find(mine.item->key) != nullptr;
        if (!theirs || (wasReleased && !sameItem(theirs, mine.item)))
            continue;
        const Row old = std::exchange(m_nodes[id].row.released, {});
        store(id, {nullptr, mine.item});
        setMoved(id, wasReleased);
        claimants.push_back(id);
        if (mine.base) {
            // The other half of the rename goes on as a row of its own.
            const RowId rest = reserveRow(m_nodes[id].previous);
            m_nodes[rest].row.released = old;
            store(rest, {mine.base, mine.base, true});
            setMoved(rest, true);
            delta.rows.push_back(rest);
        }
    }
    return claimants;
}

/// Rows that the user did not place take the order of the release. The others stay behind the row before them, or last.
void DraftTable::followOrder(const std::vector<RowId> &owners)
{
    std::vector<TableEdit::Place> floating;
    std::size_t firstTrailing = 0;
    m_reordered = false;
    for (RowId id = m_nodes[NoRow].next; id != NoRow; id = m_nodes[id].next) {
        const Node &node = m_nodes[id];
        if (node.isAnchored()) {
            firstTrailing = floating.size();
        } else {
            floating.push_back({id, node.previous});
            m_reordered = m_reordered || node.position >= 0 || node.row.moved;
        }
    }
    m_nodes[NoRow].previous = m_nodes[NoRow].next = NoRow;
    for (const RowId id : owners) {
        if (m_nodes[id].isAnchored())
            link(id, m_nodes[NoRow].previous);
    }
    for (std::size_t i = 0; i < floating.size(); ++i)
        link(floating[i].row, i < firstTrailing ? floating[i].after : m_nodes[NoRow].previous);
    if (m_reordered)
        minimiseMoves();
}

std::vector<TableEdit::Place> DraftTable::releasedPlaces(std::span<const RowId> rows) const
{
    if (!m_reordered)
        return {};
    std::vector<bool> chosen(m_nodes.size());
    for (const RowId id : rows)
        chosen[id] = true;
    std::vector<RowId> owners(m_released.size(), NoRow);
    for (RowId id = 1; id < idLimit(); ++id) {
        if (m_nodes[id].position >= 0)
            owners[m_nodes[id].position] = id;
    }
    std::vector<TableEdit::Place> places;
    RowId previous = NoRow;
    for (const RowId id : owners) {
        const bool isInPlace = m_nodes[id].canMove() && !row(id).moved;
        if (!isInPlace && chosen[id])
            places.push_back({id, previous});
        if (isInPlace || chosen[id])
            previous = id;
    }
    return places;
}

} // namespace leto
