#include "app/desktop/workspace/draft_edits.h"

#include "app/desktop/workspace/row_moves.h"
#include "core/compare/given_lists.h"
#include "core/formats/properties.h"
#include "core/model/change/merge.h"
#include "core/model/items/secret_text.h"

namespace leto {
namespace {

RowContent deletedFrom(const RowContent &row)
{
    return row.base ? RowContent{row.base, row.item, true} : RowContent{};
}

/// The path of a document's key belongs to its name.
Item renamedTo(Item item, std::string key, const ItemPtr &base)
{
    if (key != item.key)
        item.path = base && base->key == key ? base->path : RareText();
    item.key = std::move(key);
    return item;
}

RowContent keepingMine(const DraftRow &row)
{
    const ItemPtr &theirs = row.released.item;
    if (row.deleted)
        return {theirs, theirs, true};
    if (row.isRenamed() || (theirs && theirs->key != row.item->key))
        return {theirs, row.item};
    const auto entry = overrule({row.base, row.item}, theirs);
    return {theirs, entry ? entry->wanted : theirs};
}

RowContent contentAfter(const DraftTable &table, const DraftRow &row, const Entry &entry)
{
    // If the entry does not merge with the row, its own base decides: it overrides an edit, and clashes with a release.
    const auto merged = mergeItem(table.address(), entry, row.isLive() ? row.item : nullptr);
    const RowContent start = merged || row.isRenamed() ? RowContent(row) : RowContent{entry.base, entry.base};
    const ItemPtr wanted = merged.value_or(entry.wanted);
    return wanted ? RowContent{start.base, wanted} : deletedFrom(start);
}

/// diff(), except that no create is left to go last by default if one of them restores a row, which has a place.
std::vector<Entry> exactEntries(const DraftTable &table, const Snapshot &from, std::span<const ItemPtr> to)
{
    std::vector<Entry> entries = diff(from, to);
    const auto isAppended = [](const Entry &entry) { return !entry.base && !entry.after; };
    if (std::ranges::none_of(entries, [&](const Entry &e) { return isAppended(e) && table.rowOf(e.key()) != NoRow; }))
        return entries;
    std::size_t position = to.size() - std::ranges::count_if(entries, isAppended);
    for (Entry &entry : entries) {
        if (!isAppended(entry))
            continue;
        entry.after = position == 0 ? std::string() : to[position - 1]->key;
        ++position;
    }
    return entries;
}

tl::expected<std::vector<ItemPtr>, Notice> itemsOfText(const DraftTable &table, const QString &text)
{
    Parsed parsed = readProperties(toUtf8(text));
    if (!parsed)
        return tl::unexpected(std::move(parsed.error()));
    // A file may repeat a key, but here that would drop a line which the user has in front of them.
    if (!parsed->notices.empty())
        return tl::unexpected(std::move(parsed->notices.front()));
    std::vector<ItemPtr> items;
    for (SourceItem &item : parsed->items) {
        const ItemPtr &known = table.row(table.rowOf(item.key)).item;
        const bool keepsSecret = known && known->isSecret() && standsForSecret(item.value);
        items.push_back(makeItem({std::move(item.key), keepsSecret ? known->value : Value(std::move(item.value)),
                                  item.comment.value_or(std::string()), known ? known->type : ValueType::String}));
    }
    return items;
}

} // namespace

std::string_view fieldOf(const Item &item, Field field)
{
    if (field == Field::Type)
        return nameOf(item.type);
    if (field == Field::Key)
        return item.key;
    return field == Field::Value ? item.value.shown() : item.comment;
}

RowContent withField(const RowContent &row, Field field, std::string text)
{
    Item item = row.item ? row.shown() : Item{};
    if (field == Field::Type)
        item.type = fromName<ValueType>(text).value_or(item.type);
    else if (field == Field::Key)
        item = renamedTo(std::move(item), std::move(text), row.base);
    else if (field == Field::Comment)
        item.comment = std::move(text);
    else if (!item.isSecret() || !standsForSecret(text))
        item.value = std::move(text);
    return {row.base, makeItem(std::move(item))};
}

bool staysSecret(const Item &item)
{
    return item.isSecret() && !item.value.isUnmarking();
}

TableEdit filling(const DraftTable &table, std::span<const Cell> cells,
                  const std::function<std::string(Field)> &textFor)
{
    TableEdit edit;
    for (const auto &[id, field] : cells) {
        if (!table.seen(id).isLive())
            continue;
        if (edit.contents.empty() || edit.contents.back().row != id)
            edit.contents.push_back({id, table.seen(id)});
        edit.contents.back().content = withField(edit.contents.back().content, field, textFor(field));
    }
    return edit;
}

TableEdit togglingDeleted(const DraftTable &table, std::span<const RowId> rows)
{
    const bool restore = std::ranges::all_of(rows, [&](RowId id) { return table.row(id).deleted; });
    TableEdit edit;
    for (const RowId id : rows) {
        const DraftRow &row = table.row(id);
        edit.contents.push_back({id, restore ? RowContent{row.base, row.item} : deletedFrom(row)});
    }
    return edit;
}

TableEdit reverting(const DraftTable &table, std::span<const RowId> rows)
{
    TableEdit edit;
    if (table.isReordered())
        edit.places = releasedPlaces(table.rows(), rows);
    for (const RowId id : rows) {
        const DraftRow &row = table.row(id);
        if (row.state != RowState::Unchanged || row.isBlank())
            edit.contents.push_back({id, {row.released.item, row.released.item}});
    }
    return edit;
}

TableEdit resolving(const DraftTable &table, std::span<const RowId> rows, Resolution resolution)
{
    TableEdit edit;
    for (const RowId id : rows) {
        const DraftRow &row = table.row(id);
        if (row.state == RowState::Conflict)
            edit.contents.push_back({id, resolution == Resolution::KeepMine ? keepingMine(row) : RowContent{}});
    }
    return edit;
}

TableEdit shifting(const DraftTable &table, std::span<const RowId> rows, Direction direction)
{
    std::vector<bool> chosen(table.idLimit());
    for (const RowId id : rows)
        chosen[id] = true;
    const std::vector<RowId> order = table.order();
    TableEdit edit;
    // The row that comes before the block once the blocks above it have moved.
    RowId before = NoRow;
    RowId beforeThat = NoRow;
    for (std::size_t begin = 0; begin < order.size();) {
        if (!chosen[order[begin]]) {
            beforeThat = std::exchange(before, order[begin++]);
            continue;
        }
        std::size_t end = begin;
        while (end < order.size() && chosen[order[end]])
            ++end;
        if (direction == Direction::Up ? begin > 0 : end < order.size()) {
            RowId after = direction == Direction::Up ? beforeThat : order[end];
            for (std::size_t i = begin; i < end; ++i)
                edit.places.push_back({order[i], std::exchange(after, order[i])});
        }
        if (begin == 0)
            before = order[end - 1];
        begin = end;
    }
    return edit;
}

TableEdit taking(DraftTable &table, std::span<const Entry> entries)
{
    TableEdit edit;
    // The table knows nothing yet of the keys that this edit adds or deletes.
    std::unordered_map<std::string_view, RowId> rowsAfter;
    const bool hasPlaces = std::ranges::any_of(entries, [](const Entry &entry) { return entry.after.has_value(); });
    std::unordered_map<std::string_view, const Entry *> deletes;
    for (const Entry &entry : entries) {
        if (!entry.wanted)
            deletes[entry.key()] = &entry;
        if (hasPlaces && !entry.wanted)
            rowsAfter[entry.key()] = NoRow;
    }
    // The two entries of a rename are one row, whose old key must be there and whose new one free.
    std::unordered_map<const Entry *, const Entry *> renames;
    for (const Entry &entry : entries) {
        const auto old = entry.renamedFrom.empty() ? deletes.end() : deletes.find(entry.renamedFrom);
        if (old != deletes.end() && table.find(old->first) && table.rowOf(entry.key()) == NoRow)
            renames.insert({{&entry, old->second}, {old->second, nullptr}});
    }
    for (const Entry &entry : entries) {
        const auto rename = renames.find(&entry);
        const Entry *first = rename == renames.end() ? &entry : rename->second;
        if (!first)
            continue;
        RowId id = table.rowOf(first->key());
        RowContent content = contentAfter(table, table.row(id), *first);
        if (first != &entry)
            content = {content.base, entry.wanted};
        if (first != &entry && !entry.after)
            edit.places.push_back({id, table.reserveRow()});
        if (id == NoRow && !content.isLive())
            continue;
        if (id == NoRow) {
            const RowId standIn = table.seenRowOf(entry.key());
            id = standIn != NoRow ? standIn : table.reserveRow();
            // The key is free because a row was renamed, which is no one else's doing.
            if (table.vacatorOf(entry.key()) != NoRow)
                content.base = nullptr;
        }
        edit.contents.push_back({id, std::move(content)});
        if (!hasPlaces || !entry.wanted)
            continue;
        rowsAfter[entry.key()] = id;
        if (!entry.after)
            continue;
        const auto known = rowsAfter.find(*entry.after);
        RowId after = known != rowsAfter.end() ? known->second : table.rowOf(*entry.after);
        if (after == NoRow && !entry.after->empty())
            after = table.reserveRow();
        edit.places.push_back({id, after});
    }
    return edit;
}

std::vector<Entry> entriesOf(const DraftTable &table, std::vector<SourceItem> items, Prune prune, Origin origin)
{
    // Pasted rows are only themselves.
    const Snapshot current = origin == Origin::Import && prune == Prune::No ? Snapshot(liveItems(table)) : Snapshot();
    const GivenLists lists(current, items, &SourceItem::key);
    std::vector<ItemPtr> wanted;
    wanted.reserve(items.size());
    for (SourceItem &item : items) {
        const ItemPtr &known = table.seen(table.seenRowOf(item.key)).item;
        wanted.push_back(overlay(known, std::move(item)));
    }
    std::vector<Entry> entries;
    if (prune == Prune::No) {
        for (ItemPtr &item : wanted) {
            // Rows that are pasted back as they are inherited need no override.
            if (const DraftRow &row = table.seen(table.seenRowOf(item->key)); !row.inherited || row.item != item)
                entries.push_back({table.find(item->key), std::move(item)});
        }
        lists.addDeletes(current, entries);
        return entries;
    }
    return exactEntries(table, Snapshot(liveItems(table)), wanted);
}

tl::expected<std::vector<Entry>, Notice> entriesOf(const DraftTable &table, const TypedText &text)
{
    const auto after = itemsOfText(table, text.after);
    if (!after)
        return tl::unexpected(after.error());
    return itemsOfText(table, text.before).map([&](const auto &before) {
        return exactEntries(table, Snapshot(before), *after);
    });
}

std::vector<ItemPtr> liveItems(const DraftTable &table)
{
    std::vector<ItemPtr> items;
    for (const RowId id : table.order()) {
        if (const DraftRow &row = table.row(id); row.isLive() && !row.isBlank())
            items.push_back(row.item);
    }
    return items;
}

} // namespace leto
