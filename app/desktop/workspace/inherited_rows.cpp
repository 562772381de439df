#include "app/desktop/workspace/inherited_rows.h"

namespace leto {

std::vector<RowId> InheritedRows::setItems(RowList &rows, Snapshot items)
{
    std::vector<RowId> reserved;
    m_standIns.clear();
    m_items = std::move(items);
    for (const Row &row : m_items) {
        RowId &id = m_ids[row.item->key];
        if (id == NoRow)
            id = reserved.emplace_back(rows.reserveRow());
        DraftRow &standIn = m_standIns[id];
        standIn.item = row.item;
        standIn.released.stamp = row.stamp;
        standIn.inherited = true;
    }
    return reserved;
}

const DraftRow &InheritedRows::seen(const RowList &rows, RowId id) const
{
    const auto found = rows.row(id).item ? m_standIns.end() : m_standIns.find(id);
    return found != m_standIns.end() && rows.rowOf(found->second.item->key) == NoRow ? found->second : rows.row(id);
}

RowId InheritedRows::rowOf(std::string_view key) const
{
    return m_items.find(key) ? m_ids.at(std::string(key)) : NoRow;
}

void InheritedRows::followRename(RowList &rows, RowId id)
{
    const auto found = m_standIns.find(id);
    if (found == m_standIns.end() || !rows.row(id).item || rows.row(id).item->key == found->second.item->key)
        return;
    auto standIn = m_standIns.extract(found);
    standIn.key() = m_ids[standIn.mapped().item->key] = rows.reserveRow(id);
    m_standIns.insert(std::move(standIn));
}

} // namespace leto
