#include "app/desktop/workspace/row_list.h"

namespace leto {
namespace {

RowState stateOf(const DraftRow &row)
{
    if (!row.item)
        return RowState::Unchanged;
    if (!sameItem(row.base, row.released.item))
        return RowState::Conflict;
    if (row.deleted)
        return RowState::Deleted;
    if (!row.base)
        return row.isBlank() ? RowState::Unchanged : RowState::Created;
    if (!sameItem(row.base, row.item))
        return RowState::Updated;
    return row.moved ? RowState::Moved : RowState::Unchanged;
}

} // namespace

std::vector<RowId> RowList::order() const
{
    std::vector<RowId> ids;
    ids.reserve(m_nodes.size());
    for (RowId id = m_nodes[NoRow].next; id != NoRow; id = m_nodes[id].next) {
        if (row(id).item)
            ids.push_back(id);
    }
    return ids;
}

RowId RowList::rowOf(std::string_view key) const
{
    const auto found = m_keys.find(key);
    if (found == m_keys.end())
        return NoRow;
    const KeyUse &use = found->second;
    if (use.liveCount == 0)
        return row(use.vacator).deleted ? use.vacator : NoRow;
    if (use.liveCount == 1)
        return use.live;
    RowId id = m_nodes[NoRow].next;
    while (!row(id).isLive() || row(id).item->key != key)
        id = m_nodes[id].next;
    return id;
}

RowId RowList::vacatorOf(std::string_view key) const
{
    const auto found = m_keys.find(key);
    return found == m_keys.end() ? NoRow : found->second.vacator;
}

ItemPtr RowList::find(std::string_view key) const
{
    const DraftRow &found = row(rowOf(key));
    return found.isLive() ? found.item : nullptr;
}

bool RowList::isRepeated(RowId id) const
{
    if (m_repeats == 0 || !row(id).isLive())
        return false;
    const auto found = m_keys.find(row(id).item->key);
    return found != m_keys.end() && found->second.liveCount > 1;
}

void RowList::makeRoom(std::size_t rows)
{
    if (m_nodes.size() < rows) {
        m_nodes.reserve(rows + rows / 4);
        m_keys.reserve(m_nodes.capacity());
    }
}

RowId RowList::reserveRow(std::optional<RowId> after)
{
    const RowId id = idLimit();
    m_nodes.push_back({{}, id, id});
    place(id, after.value_or(previous(NoRow)));
    return id;
}

bool RowList::swapRow(RowId id, DraftRow &row)
{
    DraftRow &held = m_nodes[id].row;
    if (held == row && held.moved == row.moved && sameItem(held.released.item, row.released.item)) {
        // Lets go of the items of an old release.
        row.state = held.state;
        std::swap(held, row);
        return false;
    }
    tally(id, -1);
    index(id, -1);
    std::swap(held, row);
    held.state = stateOf(held);
    index(id, 1);
    tally(id, 1);
    return true;
}

void RowList::setMoved(RowId id, bool moved)
{
    DraftRow &changed = m_nodes[id].row;
    if (changed.moved == moved)
        return;
    tally(id, -1);
    changed.moved = moved;
    changed.state = stateOf(changed);
    tally(id, 1);
}

void RowList::place(RowId id, RowId after)
{
    if (id == after)
        return;
    Node &node = m_nodes[id];
    m_nodes[node.previous].next = node.next;
    m_nodes[node.next].previous = node.previous;
    node.previous = after;
    node.next = std::exchange(m_nodes[after].next, id);
    m_nodes[node.next].previous = id;
}

void RowList::tally(RowId id, int sign)
{
    const DraftRow &counted = row(id);
    if (counted.state == RowState::Unchanged)
        return;
    const auto add = [sign](std::size_t &count, bool applies) { count += applies ? sign : 0; };
    add(m_counts.creates, !counted.base);
    add(m_counts.updates, counted.base && counted.isLive());
    add(m_counts.deletes, counted.deleted);
    add(m_conflicts, counted.state == RowState::Conflict);
}

void RowList::index(RowId id, int sign)
{
    const auto update = [this](const std::string &key, auto change) {
        const auto use = m_keys.try_emplace(key).first;
        change(use->second);
        if (use->second.liveCount == 0 && use->second.vacator == NoRow)
            m_keys.erase(use);
    };
    const DraftRow &indexed = row(id);
    if (indexed.deleted || indexed.isRenamed())
        update(indexed.base->key, [&](KeyUse &use) { use.vacator = sign > 0 ? id : NoRow; });
    if (indexed.isLive() && !indexed.item->key.empty()) {
        update(indexed.item->key, [&](KeyUse &use) {
            m_repeats += use.liveCount > (sign > 0 ? 0U : 1U) ? sign : 0;
            use.liveCount += sign;
            use.live ^= id;
        });
    }
}

} // namespace leto
