#include "app/desktop/workspace/document_layout.h"

#include "app/desktop/workspace/document_rows.h"
#include "core/document/difference.h"
#include "core/document/edit.h"
#include "core/document/key_names.h"

namespace leto {
namespace {

std::vector<RowId> hunkRows(const DraftTable &table)
{
    std::vector<RowId> rows = changedRows(table);
    std::erase_if(rows, [&](RowId id) { return !table.row(id).isText; });
    return rows;
}

ItemPtr keyedItemOf(const RowContent &content)
{
    return content.isLive() && !content.item->key.empty() ? content.item : nullptr;
}

} // namespace

std::optional<Document> textAfterReshaping(const DraftTable &table, const DraftDocument &document,
                                           const TableEdit &step)
{
    const auto keepsKey = [&](const TableEdit::Content &change) {
        const ItemPtr before = keyedItemOf(table.row(change.row));
        const ItemPtr after = keyedItemOf(change.content);
        return before && after ? before->key == after->key : before == after;
    };
    if (!document.hasKeyRows() || std::ranges::all_of(step.contents, keepsKey) || table.conflictCount() > 0
        || hunkRows(table).empty() || !document.edited().refusals.empty())
        return std::nullopt;

    const Document &text = document.edited().document;
    // Rows have the released indexes, which are the text's only if nothing is released.
    const auto isNamedAsInText = [&](const ItemPtr &item) {
        return !item || (!isTextKey(item->key) && (outerListOf(item->key).empty() || table.released().isEmpty()));
    };
    std::vector<Entry> entries;
    for (const TableEdit::Content &change : step.contents) {
        const ItemPtr before = keyedItemOf(table.row(change.row));
        const ItemPtr after = keyedItemOf(change.content);
        if (!isNamedAsInText(before) || !isNamedAsInText(after))
            return std::nullopt;
        if (const ItemPtr written = before ? text.keys().find(before->key) : nullptr)
            entries.push_back({written, keepsKey(change) ? after : nullptr});
        if (after && !keepsKey(change))
            entries.push_back({nullptr, after, before ? std::optional(before->key) : std::nullopt});
    }
    Result<Document> reshaped = edit(text, entries);
    return reshaped ? std::optional(std::move(*reshaped)) : std::nullopt;
}

TableEdit replacingHunks(DraftTable &table, const Document &released, const Document &wanted)
{
    std::vector<Entry> keys = ownEntriesOf(table, released);
    std::erase_if(keys, [](const Entry &entry) { return isTextKey(entry.key()); });
    const Result<Document> keyed = edit(released, keys);
    Result<DocumentDiff> layout = keyed ? diffDocuments(*keyed, wanted) : Failure(keyed.error());
    if (!layout || !std::ranges::all_of(layout->entries, [](const Entry &entry) {
            return hunkLineOf(entry.key()).has_value();
        }))
        return {};
    return placing(table, released, {std::move(layout->entries)}, hunkRows(table));
}

} // namespace leto
