#include "core/document/editing/split.h"

#include "core/document/difference.h"
#include "core/document/edit.h"
#include "core/document/editing/hunks.h"
#include "core/document/outline.h"
#include "core/model/change/validate.h"

#include <unordered_set>

namespace leto::document {

std::optional<std::vector<Entry>> splitIntoParts(const Document &before, const Document &after)
{
    if (before.isSecret() || after.isSecret() || after.stored().isEmpty()
        || (before.stored().isEmpty() && (!before.hasKeys() || after.text().empty())))
        return std::nullopt;
    if (!before.hasKeys())
        return after.hasKeys() ? std::nullopt : std::optional(Lines(before).hunksTo(after.text()));
    if (!after.hasKeys())
        return std::nullopt;

    std::vector<Entry> entries = diffKeys(before, after);
    // The first comments of a JSON text are layout.
    if (!before.outline()->parsed().takesComments) {
        std::erase_if(entries, [](const Entry &entry) {
            return entry.base && entry.wanted && sameValue(*entry.base, *entry.wanted)
                && entry.base->type == entry.wanted->type;
        });
    }
    const bool areValid = std::ranges::all_of(entries, [](const Entry &entry) {
        return (!entry.wanted || entry.wanted->isSecret() ? validateKey(entry.key()) : validateItem(*entry.wanted))
            .has_value();
    });
    const Result<Document> edited = areValid ? edit(before, entries) : Failure(Error());
    if (!edited || !diffValues(edited->keys(), after.keys()).empty())
        return std::nullopt;
    if (edited->text() != after.text())
        std::ranges::move(Lines(*edited).hunksTo(after.text()), std::back_inserter(entries));
    return entries;
}

std::vector<Entry> diffByName(const Snapshot &from, std::span<const ItemPtr> to)
{
    std::vector<Entry> entries;
    std::size_t kept = 0;
    std::string_view previous;
    for (const ItemPtr &item : to) {
        ItemPtr base = from.find(item->key);
        kept += base ? 1 : 0;
        if (!base)
            entries.push_back({nullptr, item, std::string(previous)});
        else if (!sameItem(base, item))
            entries.push_back({std::move(base), item});
        previous = item->key;
    }
    if (kept == from.size())
        return entries;
    std::unordered_set<std::string_view> names(to.size());
    for (const ItemPtr &item : to)
        names.insert(item->key);
    for (const Row &row : from) {
        if (!names.contains(row.item->key))
            entries.push_back({row.item, nullptr});
    }
    return entries;
}

std::vector<Entry> diffValues(const Snapshot &from, const Snapshot &to)
{
    std::vector<Entry> entries = diffByName(from, to.items());
    std::erase_if(entries, [](const Entry &entry) {
        return entry.base && entry.wanted && sameValue(*entry.base, *entry.wanted)
            && entry.base->type == entry.wanted->type;
    });
    return entries;
}

} // namespace leto::document
