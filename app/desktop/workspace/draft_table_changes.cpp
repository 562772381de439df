#include "app/desktop/workspace/draft_table.h"

namespace leto {

std::vector<Entry> DraftTable::entries() const
{
    std::vector<Entry> entries;
    if (m_counts.total() == 0)
        return entries;
    std::vector<Entry> deletes;
    std::size_t firstAppended = 0;
    std::string_view previous;
    for (RowId id = m_nodes[NoRow].next; id != NoRow; id = m_nodes[id].next) {
        const DraftRow &mine = row(id);
        if (!mine.item || mine.isBlank())
            continue;
        if (mine.state == RowState::Unchanged) {
            previous = mine.item->key;
            firstAppended = entries.size();
            continue;
        }
        const bool renamed = mine.isRenamed();
        const bool dropsKey = (mine.deleted || renamed) && !find(mine.base->key);
        if (dropsKey)
            deletes.push_back({mine.base, nullptr});
        if (mine.deleted)
            continue;

        // A key has one entry, so a row that takes over a key which another gives up updates it.
        const bool addsKey = renamed || !mine.base;
        Entry &entry =
            entries.emplace_back(Entry{addsKey ? row(vacatorOf(mine.item->key)).base : mine.base, mine.item});
        if (addsKey || mine.moved)
            entry.after = previous;
        if (entry.base)
            firstAppended = entries.size();
        else if (dropsKey)
            entry.renamedFrom = mine.base->key;
        previous = mine.item->key;
    }
    for (Entry &entry : std::span(entries).subspan(firstAppended))
        entry.after.reset();
    std::ranges::move(deletes, std::back_inserter(entries));
    return entries;
}

std::vector<SavedRow> DraftTable::savedRows(const std::optional<TableEdit::Content> &typed) const
{
    std::vector<SavedRow> saved;
    if (m_counts.total() == 0 && !typed)
        return saved;
    const RowId typedRow = typed ? typed->row : NoRow;
    // Without the other row that has its key, a repeated key would come back as someone else's addition.
    const RowId typedTwin = typed && typed->content.item ? rowOf(typed->content.item->key) : NoRow;
    RowId unsavedAnchor = NoRow;
    const auto saveAnchor = [&] {
        if (unsavedAnchor != NoRow)
            saved.push_back({row(unsavedAnchor)});
    };
    for (RowId id = m_nodes[NoRow].next; id != NoRow; id = m_nodes[id].next) {
        const Node &node = m_nodes[id];
        if (id != typedRow && node.row.state == RowState::Unchanged && id != typedTwin && !isRepeated(id)) {
            if (node.position >= 0)
                unsavedAnchor = id;
            continue;
        }
        if (id == typedRow || !node.isAnchored() || node.row.deleted)
            saveAnchor();
        unsavedAnchor = NoRow;
        saved.push_back({id == typedRow ? typed->content : node.row, node.row.moved});
    }
    // It tells rows that are to go last from those that are not.
    saveAnchor();
    if (typed && typedRow == NoRow)
        saved.push_back({typed->content});
    for (SavedRow &one : saved)
        protect(one);
    return saved;
}

} // namespace leto
