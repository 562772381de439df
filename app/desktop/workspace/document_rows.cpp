#include "app/desktop/workspace/document_rows.h"

#include "app/desktop/workspace/draft_changes.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/document/key_names.h"
#include "core/document/path.h"
#include "core/model/change/validate.h"

#include <set>

namespace leto {
namespace {

/// The first line of a hunk, and the one after its last.
std::pair<int, int> linesOfHunk(const std::string &key, const ItemPtr &base)
{
    const int first = hunkLineOf(key).value_or(0);
    return {first, first + (base ? static_cast<int>(std::ranges::count(base->value.plainOrEmpty(), '\n')) : 0)};
}

class Placer {
public:
    Placer(DraftTable &table, const Document &released, const DocumentRows &rows, std::span<const RowId> replaced)
        : m_table(table), m_released(released), m_rows(rows), m_replaced(replaced)
    {
        std::ranges::copy_if(replaced, std::back_inserter(m_conflicts),
                             [&](RowId id) { return table.row(id).state == RowState::Conflict; });
    }

    TableEdit place()
    {
        std::map<std::string_view, const Entry *> deletes;
        std::set<std::string_view> renamed;
        for (const Entry &entry : m_rows.entries) {
            if (!entry.wanted)
                deletes[entry.key()] = &entry;
        }
        for (const Entry &entry : m_rows.entries) {
            if (!entry.base && deletes.contains(entry.renamedFrom))
                renamed.insert(entry.renamedFrom);
        }
        for (const Entry &entry : m_rows.entries) {
            if (!entry.base && renamed.contains(entry.renamedFrom))
                put(releasedRow(entry.renamedFrom), entry, seenBase(*deletes.at(entry.renamedFrom)));
            else if (entry.wanted || !renamed.contains(entry.key()))
                put(rowFor(entry, entry.base), entry, seenBase(entry));
        }
        for (const Entry &entry : m_rows.refused) {
            const ItemPtr theirs = hunkLineOf(entry.key()) ? entry.base
                : entry.key() == DocumentKey               ? m_released.stored().find(DocumentKey)
                                                           : m_table.released().find(entry.key());
            put(rowFor(entry, theirs), entry, entry.base);
        }
        TableEdit edit;
        for (const RowId id : m_replaced) {
            if (const ItemPtr &theirs = m_table.row(id).released.item; !m_used.contains(id))
                edit.contents.push_back({id, {theirs, theirs}});
        }
        std::ranges::move(m_contents, std::back_inserter(edit.contents));
        return edit;
    }

private:
    RowId releasedRow(std::string_view key) const
    {
        const RowId vacator = m_table.vacatorOf(key);
        return vacator != NoRow ? vacator : m_table.rowOf(key);
    }

    RowId rowFor(const Entry &entry, const ItemPtr &theirs)
    {
        const std::string &key = entry.key();
        if (m_table.released().find(key) && theirs && !m_used.contains(releasedRow(key)))
            return releasedRow(key);
        const RowId known = m_table.rowOf(key);
        const ItemPtr &under = m_table.row(known).released.item;
        if (known != NoRow && !m_used.contains(known) && sameItem(under, theirs)
            && (isTextKey(key) || m_table.followedKey(known) == FollowedKey(std::in_place, entry.after)))
            return known;
        if (isTextKey(key))
            return m_table.reserveText({theirs, m_released.stored().stampOf(key)});
        const auto predecessor = m_rows.predecessors.find(key);
        if (predecessor == m_rows.predecessors.end())
            return m_table.reserveRow();
        const auto placed = m_placed.find(predecessor->second);
        return m_table.reserveRow(placed != m_placed.end() ? placed->second : releasedRow(predecessor->second));
    }

    ItemPtr seenBase(const Entry &entry) const
    {
        const std::string &key = entry.key();
        if (const auto seen = m_rows.seenBases.find(key); seen != m_rows.seenBases.end())
            return seen->second;
        const auto [first, end] = linesOfHunk(key, entry.base);
        for (const RowId id : m_conflicts) {
            const DraftRow &row = m_table.row(id);
            const std::string &own = (row.base ? row.base : row.item)->key;
            const auto [ownFirst, ownEnd] = linesOfHunk(own, row.released.item);
            if (own == key)
                return row.base;
            if (first > 0 && ownFirst > 0 && first < ownEnd && ownFirst < end)
                return row.base ? makeItem({key, row.base->value, {}, ValueType::String, row.base->path}) : nullptr;
        }
        return entry.base;
    }

    void put(RowId id, const Entry &entry, ItemPtr base)
    {
        m_used.insert(id);
        m_placed[entry.key()] = id;
        if (!entry.base && !isTextKey(entry.key()))
            m_table.setFollowedKey(id, entry.after);
        if (!entry.wanted && !base)
            base = entry.base;
        m_contents.push_back({id, {base, entry.wanted ? entry.wanted : base, !entry.wanted}});
    }

    DraftTable &m_table;
    const Document &m_released;
    const DocumentRows &m_rows;
    const std::span<const RowId> m_replaced;
    std::vector<RowId> m_conflicts;
    std::set<RowId> m_used;
    std::map<std::string_view, RowId, std::less<>> m_placed;
    std::vector<TableEdit::Content> m_contents;
};

} // namespace

std::vector<RowId> changedRows(const DraftTable &table)
{
    std::vector<RowId> rows = table.counts().total() > 0 ? table.order() : std::vector<RowId>();
    std::erase_if(rows, [&](RowId id) { return table.row(id).state == RowState::Unchanged; });
    return rows;
}

bool lacksOwnKey(const DraftTable &table, RowId id)
{
    const DraftRow &row = table.row(id);
    return row.isLive() && !row.isText && (!row.base || row.isRenamed())
        && (row.item->key.empty() || table.rows().isRepeated(id));
}

void addPaths(const Document &released, std::vector<Entry> &entries)
{
    const auto lacksPath = [](const Entry &entry) {
        return !entry.base && entry.wanted->path.empty() && !outerListOf(entry.key()).empty();
    };
    if (!released.hasKeys() || std::ranges::none_of(entries, lacksPath))
        return;
    std::vector<Entry> completed = entries;
    completeEntries(released, completed);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!lacksPath(entries[i]))
            continue;
        Item item = *entries[i].wanted;
        item.path = completed[i].wanted->path;
        entries[i].wanted = makeItem(std::move(item));
    }
}

void addPaths(const Document &released, std::vector<SavedRow> &rows)
{
    std::vector<Entry> entries;
    std::vector<ItemPtr *> items;
    for (SavedRow &row : rows) {
        if (!row.content.base || row.content.isRenamed()) {
            entries.push_back({nullptr, row.content.item});
            items.push_back(&row.content.item);
        }
    }
    addPaths(released, entries);
    for (std::size_t i = 0; i < items.size(); ++i)
        *items[i] = entries[i].wanted;
}

std::vector<Entry> ownEntriesOf(const DraftTable &table, const Document &released)
{
    std::vector<RowId> rows =
        table.conflictCount() > 0 || table.firstFault() ? changedRows(table) : std::vector<RowId>();
    TableEdit settling = resolving(table, rows, Resolution::KeepMine);
    for (const RowId id : rows) {
        if (const ItemPtr &theirs = table.row(id).released.item; lacksOwnKey(table, id))
            settling.contents.push_back({id, {theirs, theirs}});
    }
    std::optional<DraftTable> settled;
    if (TableDelta delta; !settling.isEmpty())
        settled.emplace(table).apply(settling, delta);
    std::vector<Entry> entries = entriesOf(settled ? *settled : table);
    addPaths(released, entries);
    return entries;
}

TableEdit placing(DraftTable &table, const Document &released, const DocumentRows &rows,
                  std::span<const RowId> replaced)
{
    return Placer(table, released, rows, replaced).place();
}

bool fitsRows(const DraftTable &table, const Entry &entry)
{
    if (isTextKey(entry.key()))
        return false;
    if (!entry.base || entry.base->path.empty() || !isPositional(entry.key()))
        return true;
    const DraftRow &row = table.row(table.rowOf(entry.key()));
    return (row.item && row.item->path == entry.base->path) || (row.base && row.base->path == entry.base->path);
}

void dropMoves(std::vector<Entry> &entries)
{
    for (Entry &entry : entries) {
        if (entry.base)
            entry.after.reset();
    }
}

void addTypes(const DraftTable &table, const Document &released, std::vector<SourceItem> &items)
{
    for (SourceItem &item : items) {
        const ItemPtr &known = table.seen(table.seenRowOf(item.key)).item;
        if (!item.type && !item.sealed && !(known && known->value.isSameAs(item.value)))
            item.type = typeInDocument(released, known.get(), item.value);
    }
}

void typeAsWritten(const DraftTable &table, const Document &released, RowId id, RowContent &content)
{
    const DraftRow &before = table.seen(id);
    const std::string *value = content.isLive() ? content.item->value.plain() : nullptr;
    if (!value || !released.hasKeys() || before.isText || sameItem(content.base, content.item))
        return;
    const Item blank;
    const Item &old = before.item ? *before.item : blank;
    if (old.type != content.item->type || sameValue(old, *content.item))
        return;
    const ItemPtr original = content.base ? content.base : table.inherited().find(content.item->key);
    const auto typeOf = [&](const std::string &text) {
        return original && original->value.isSameAs(text) ? original->type
                                                          : typeInDocument(released, original.get(), text);
    };
    const bool wasChosen = !old.isSecret() && (original || !old.value.plainOrEmpty().empty())
        && old.type != typeOf(old.value.plainOrEmpty());
    if (wasChosen && validateValue(*value, old.type))
        return;
    Item item = *content.item;
    item.type = typeOf(*value);
    content.item = makeItem(std::move(item));
}

void overrideWholeLists(const DraftTable &table, TableEdit &edit)
{
    std::set<std::string_view> lists;
    std::set<RowId> edited;
    for (const auto &[id, content] : edit.contents) {
        edited.insert(id);
        if (content.isLive() && !outerListOf(content.item->key).empty())
            lists.insert(outerListOf(content.item->key));
    }
    if (lists.empty())
        return;
    std::vector<TableEdit::Content> others;
    for (const Row &row : table.inherited()) {
        const RowId id = table.seenRowOf(row.item->key);
        if (lists.contains(outerListOf(row.item->key)) && table.seen(id).inherited && !edited.contains(id))
            others.push_back({id, {nullptr, row.item}});
    }
    std::ranges::move(others, std::back_inserter(edit.contents));
    for (auto &[id, content] : edit.contents) {
        if (!content.isLive() || !table.seen(id).inherited)
            continue;
        Item item = *content.item;
        item.path = document::portablePath(item.path);
        content.item = makeItem(std::move(item));
    }
}

Snapshot withoutReplacedLists(Snapshot inherited, const DraftTable &table)
{
    std::set<std::string_view> lists;
    for (const RowId id : table.order()) {
        if (const DraftRow &row = table.row(id); row.isLive() && !row.isText)
            lists.insert(layerUnitOf(row.item->key));
    }
    for (const ItemPtr &item : inherited.items()) {
        if (const std::string_view list = outerListOf(item->key); !list.empty() && lists.contains(list))
            inherited.remove(item->key);
    }
    return inherited;
}

} // namespace leto
