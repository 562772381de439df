// The part of DraftTable that shows a public namespace's items through an override.

#include "app/desktop/workspace/draft_table.h"

namespace leto {

TableDelta DraftTable::setInherited(Snapshot inherited)
{
    TableDelta delta{.reshaped = true, .rebased = true};
    for (DraftRow &standIn : m_standIns)
        standIn = {};
    for (const Row &row : inherited) {
        const auto [known, isNew] = m_standInIds.try_emplace(row.item->key, NoRow);
        if (isNew) {
            known->second = reserveRow();
            m_nodes[known->second].standIn = static_cast<int>(m_standIns.size());
            m_standIns.emplace_back();
            delta.rows.push_back(known->second);
        }
        DraftRow &standIn = m_standIns[m_nodes[known->second].standIn];
        standIn.item = row.item;
        standIn.released.stamp = row.stamp;
        standIn.inherited = true;
    }
    m_inherited = std::move(inherited);
    return delta;
}

const DraftRow &DraftTable::seen(RowId id) const
{
    const Node &node = m_nodes[id];
    if (node.row.item || node.standIn < 0)
        return node.row;
    const DraftRow &standIn = m_standIns[node.standIn];
    return standIn.item && rowOf(standIn.item->key) == NoRow ? standIn : node.row;
}

std::vector<RowId> DraftTable::seenOrder() const
{
    std::vector<RowId> ids;
    ids.reserve(m_nodes.size());
    for (RowId id = m_nodes[NoRow].next; id != NoRow; id = m_nodes[id].next) {
        if (seen(id).item)
            ids.push_back(id);
    }
    return ids;
}

RowId DraftTable::seenRowOf(std::string_view key) const
{
    if (const RowId own = rowOf(key); own != NoRow)
        return own;
    const auto found = m_standInIds.find(key);
    return found != m_standInIds.end() && seen(found->second).inherited ? found->second : NoRow;
}

/// An override that is renamed leaves the inherited item to a new row. Returns whether one did.
bool DraftTable::keepStandIns(std::span<const RowId> rows)
{
    bool isAnyNew = false;
    for (const RowId id : rows) {
        const int place = m_nodes[id].standIn;
        const ItemPtr inherited = place < 0 ? nullptr : m_standIns[place].item;
        if (!inherited || !row(id).item || row(id).item->key == inherited->key)
            continue;
        const RowId successor = reserveRow(id);
        m_nodes[successor].standIn = std::exchange(m_nodes[id].standIn, -1);
        m_standInIds[inherited->key] = successor;
        isAnyNew = true;
    }
    return isAnyNew;
}

} // namespace leto
