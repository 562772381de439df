#include "app/desktop/workspace/draft_table.h"

#include "core/model/diff.h"
#include "core/model/merge.h"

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

DraftTable::DraftTable(Address address, std::span<const SavedRow> saved) : m_address(std::move(address)), m_nodes(1)
{
    // Until the first rebase, the bases stand in for the release.
    for (const SavedRow &row : saved) {
        const RowId id = reserveRow();
        Node &node = m_nodes[id];
        if (row.content.base) {
            node.position = static_cast<int>(id);
            node.row.released.item = row.content.base;
            m_released.put(node.row.released);
        }
        node.row.moved = row.moved;
        if (!row.sealedFault.isEmpty())
            setSealedFault(*row.content.item, row.sealedFault);
        if (row.baseRelease > 0)
            m_hiddenBases[row.content.base->key] = {nullptr, row.content.base, row.baseRelease};
        store(id, row.content);
    }
}

std::vector<RowId> DraftTable::order() const
{
    std::vector<RowId> ids;
    ids.reserve(m_nodes.size());
    for (RowId id = m_nodes[NoRow].next; id != NoRow; id = m_nodes[id].next) {
        if (row(id).item)
            ids.push_back(id);
    }
    return ids;
}

RowId DraftTable::rowOf(std::string_view key) const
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

RowId DraftTable::vacatorOf(std::string_view key) const
{
    const auto found = m_keys.find(key);
    return found == m_keys.end() ? NoRow : found->second.vacator;
}

ItemPtr DraftTable::find(std::string_view key) const
{
    const DraftRow &found = row(rowOf(key));
    return found.isLive() ? found.item : nullptr;
}

std::vector<Conflict> DraftTable::conflicts() const
{
    std::vector<Conflict> found;
    for (RowId id = m_nodes[NoRow].next; found.size() < m_conflicts; id = m_nodes[id].next) {
        const DraftRow &mine = row(id);
        if (mine.state == RowState::Conflict) {
            found.push_back({m_address, (mine.base ? mine.base : mine.item)->key, mine.base, mine.released.item,
                             mine.isLive() && !mine.isRenamed() ? mine.item : nullptr});
        }
    }
    return found;
}

RowId DraftTable::reserveRow(std::optional<RowId> after)
{
    const RowId id = idLimit();
    m_nodes.emplace_back();
    link(id, after.value_or(m_nodes[NoRow].previous));
    return id;
}

TableEdit DraftTable::apply(const TableEdit &edit, TableDelta &delta)
{
    TableEdit inverse;
    bool mayMove = !edit.places.empty();
    bool changesKeys = false;
    for (const auto &[id, content] : edit.contents) {
        const Node &node = m_nodes[id];
        const std::pair standing(node.canMove(), node.isAnchored());
        const bool existed = node.row.item != nullptr;
        changesKeys = changesKeys || (existed && content.item && node.row.shown().key != content.shown().key);
        inverse.contents.push_back({id, node.row});
        store(id, reconciled(content, node.row.released.item));
        delta.rows.push_back(id);
        delta.reshaped = delta.reshaped || existed != (node.row.item != nullptr);
        mayMove = mayMove || (m_reordered && standing != std::pair(node.canMove(), node.isAnchored()));
    }
    for (const auto &[id, after] : edit.places) {
        if (id == after)
            continue;
        inverse.places.push_back({id, m_nodes[id].previous});
        unlink(id);
        link(id, after);
        setMoved(id, true);
        m_reordered = delta.reshaped = true;
    }
    if (mayMove)
        minimiseMoves();
    if (!m_standIns.empty())
        delta.reshaped = keepStandIns(delta.rows) || delta.reshaped || changesKeys;
    std::ranges::reverse(inverse.contents);
    std::ranges::reverse(inverse.places);
    return inverse;
}

RowContent DraftTable::reconciled(RowContent content, const ItemPtr &theirs) const
{
    const bool isEdited =
        content.deleted ? content.base && theirs : content.item && !sameItem(content.base, content.item);
    if (!isEdited)
        return {theirs, theirs};
    if (sameItem(content.base, theirs) || (content.isRenamed() && !theirs))
        return {theirs, std::move(content.item), content.deleted};
    if (content.deleted || content.isRenamed() || (theirs && theirs->key != content.item->key))
        return content;
    if (auto merged = mergeItem(m_address, {content.base, content.item}, theirs))
        return {theirs, std::move(*merged)};
    return content;
}

void DraftTable::store(RowId id, RowContent content)
{
    Node &node = m_nodes[id];
    tally(id, -1);
    index(id, -1);
    static_cast<RowContent &>(node.row) = std::move(content);
    node.row.state = stateOf(node.row);
    check(id);
    index(id, 1);
    tally(id, 1);
}

void DraftTable::tally(RowId id, int sign)
{
    const DraftRow &counted = row(id);
    if (counted.state == RowState::Unchanged)
        return;
    const auto add = [sign](std::size_t &count, bool applies) { count += applies ? sign : 0; };
    const bool renamed = counted.isRenamed();
    add(m_counts.creates, !counted.base || renamed);
    add(m_counts.updates, counted.base && counted.isLive() && !renamed);
    add(m_counts.deletes, counted.deleted || renamed);
    add(m_conflicts, counted.state == RowState::Conflict);
    add(m_malformed, m_nodes[id].malformed);
}

void DraftTable::index(RowId id, int sign)
{
    const auto update = [this](const std::string &key, auto change) {
        const auto use = m_keys.try_emplace(key).first;
        change(use->second);
        if (use->second.liveCount == 0 && use->second.vacator == NoRow)
            m_keys.erase(use);
    };
    indexCase(id, sign);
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

bool DraftTable::isRepeated(RowId id) const
{
    if (m_repeats == 0 || !row(id).isLive())
        return false;
    const auto found = m_keys.find(row(id).item->key);
    return found != m_keys.end() && found->second.liveCount > 1;
}

void DraftTable::link(RowId id, RowId after)
{
    const RowId next = std::exchange(m_nodes[after].next, id);
    m_nodes[next].previous = id;
    m_nodes[id].previous = after;
    m_nodes[id].next = next;
}

void DraftTable::unlink(RowId id)
{
    const Node &node = m_nodes[id];
    m_nodes[node.previous].next = node.next;
    m_nodes[node.next].previous = node.previous;
}

void DraftTable::setMoved(RowId id, bool moved)
{
    DraftRow &changed = m_nodes[id].row;
    if (changed.moved == moved)
        return;
    tally(id, -1);
    changed.moved = moved;
    changed.state = stateOf(changed);
    tally(id, 1);
}

void DraftTable::minimiseMoves()
{
    std::vector<RowId> ids;
    std::vector<int> positions;
    std::ptrdiff_t flagged = 0;
    int lastUnflagged = -1;
    bool flagsSuffice = true;
    for (RowId id = m_nodes[NoRow].next; id != NoRow; id = m_nodes[id].next) {
        const Node &node = m_nodes[id];
        if (!node.canMove()) {
            setMoved(id, false);
            continue;
        }
        ids.push_back(id);
        positions.push_back(node.position);
        if (node.row.moved)
            ++flagged;
        else if (std::exchange(lastUnflagged, node.position) > node.position)
            flagsSuffice = false;
    }
    // Of two rows that swapped places either may count as moved. The user expects it to be the one they moved.
    const std::vector<bool> unmoved = findUnmoved(positions);
    if (!flagsSuffice || flagged != std::count(unmoved.begin(), unmoved.end(), false)) {
        for (std::size_t i = 0; i < ids.size(); ++i)
            setMoved(ids[i], !unmoved[i]);
    }
    flagStrayRows();
}

/// A row that is deleted out of its released order must not return to that in a rebase, taking rows behind it along.
void DraftTable::flagStrayRows()
{
    std::vector<RowId> deleted;
    int lastInOrder = -1;
    for (RowId id = m_nodes[NoRow].next; id != NoRow; id = m_nodes[id].next) {
        const Node &node = m_nodes[id];
        if (!node.isAnchored())
            continue;
        if (node.canMove()) {
            for (; !deleted.empty() && m_nodes[deleted.back()].position > node.position; deleted.pop_back())
                setMoved(deleted.back(), true);
            lastInOrder = node.position;
        } else if (node.position < lastInOrder) {
            setMoved(id, true);
        } else {
            deleted.push_back(id);
            lastInOrder = node.position;
        }
    }
}

} // namespace leto
