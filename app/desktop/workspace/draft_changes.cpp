#include "app/desktop/workspace/draft_changes.h"

#include "core/document/key_names.h"

namespace leto {

std::vector<Entry> entriesOf(const DraftTable &table)
{
    const RowList &rows = table.rows();
    std::vector<Entry> entries;
    if (rows.counts().total() == 0)
        return entries;
    std::vector<Entry> deletes;
    std::vector<Entry> texts;
    std::vector<std::pair<std::size_t, std::optional<std::string>>> placedByText;
    std::size_t firstAppended = 0;
    std::string_view previous;
    for (RowId id = rows.next(NoRow); id != NoRow; id = rows.next(id)) {
        const DraftRow &mine = rows.row(id);
        if (!mine.item || mine.isBlank())
            continue;
        if (mine.isText) {
            texts.push_back({mine.base, mine.deleted ? nullptr : mine.item});
            continue;
        }
        if (mine.state == RowState::Unchanged) {
            previous = mine.item->key;
            firstAppended = entries.size();
            continue;
        }
        const bool renamed = mine.isRenamed();
        const bool dropsKey = (mine.deleted || renamed) && !rows.find(mine.base->key);
        if (dropsKey)
            deletes.push_back({mine.base, nullptr});
        if (mine.deleted)
            continue;

        // A key has one entry, so a row that takes over a key which another gives up updates it.
        const bool addsKey = renamed || !mine.base;
        Entry &entry =
            entries.emplace_back(Entry{addsKey ? rows.row(rows.vacatorOf(mine.item->key)).base : mine.base, mine.item});
        if (addsKey || mine.moved)
            entry.after = previous;
        if (const FollowedKey followed = addsKey ? table.followedKey(id) : FollowedKey())
            placedByText.emplace_back(entries.size() - 1, *followed);
        if (entry.base)
            firstAppended = entries.size();
        else if (dropsKey)
            entry.renamedFrom = mine.base->key;
        previous = mine.item->key;
    }
    for (Entry &entry : std::span(entries).subspan(firstAppended))
        entry.after.reset();
    for (auto &[index, after] : placedByText)
        entries[index].after = std::move(after);
    std::ranges::move(deletes, std::back_inserter(entries));
    std::ranges::sort(texts, {}, [](const Entry &entry) { return hunkLineOf(entry.key()); });
    std::ranges::move(texts, std::back_inserter(entries));
    return entries;
}

std::vector<SavedRow> savedRowsOf(const DraftTable &table, const std::optional<TableEdit::Content> &typed)
{
    const RowList &rows = table.rows();
    std::vector<SavedRow> saved;
    if (rows.counts().total() == 0 && !typed)
        return saved;
    const RowId typedRow = typed ? typed->row : NoRow;
    // Without the other row that has its key, a repeated key would come back as someone else's addition.
    const RowId typedTwin = typed && typed->content.item ? rows.rowOf(typed->content.item->key) : NoRow;
    RowId unsavedAnchor = NoRow;
    const auto save = [&](const RowContent &content, RowId id) {
        const DraftRow &of = rows.row(id);
        const QString fault = content.item->isSecret() ? table.faultOf(content, Field::Value) : QString();
        saved.push_back({content, of.moved, fault, sameItem(content.base, of.released.item) ? of.changedIn : 0,
                         table.followedKey(id)});
    };
    const auto saveAnchor = [&] {
        if (unsavedAnchor != NoRow && !(table.documentKind() && rows.row(unsavedAnchor).item->key == DocumentKey))
            save(rows.row(unsavedAnchor), unsavedAnchor);
    };
    for (RowId id = rows.next(NoRow); id != NoRow; id = rows.next(id)) {
        const DraftRow &mine = rows.row(id);
        if (id != typedRow && mine.state == RowState::Unchanged && id != typedTwin && !rows.isRepeated(id)) {
            if (mine.position >= 0)
                unsavedAnchor = id;
            continue;
        }
        if (id == typedRow || !mine.isAnchored() || mine.deleted)
            saveAnchor();
        unsavedAnchor = NoRow;
        save(id == typedRow ? typed->content : mine, id);
    }
    // It tells rows that are to go last from those that are not.
    saveAnchor();
    if (typed && typedRow == NoRow)
        save(typed->content, NoRow);
    return saved;
}

} // namespace leto
