#include "core/store/log/document_release.h"

#include "core/document/difference.h"
#include "core/document/key_names.h"
#include "core/model/items/secret_text.h"

#include <unordered_map>

namespace leto::store {
namespace {

bool marksWholeText(const Entry &entry)
{
    return entry.key() == DocumentKey && entry.base && wasPlain(*entry.base);
}

/// The order of a document's stored items means nothing, so none of these has a place.
std::vector<Entry> changedItems(const ReleaseSides &sides)
{
    std::vector<Entry> entries;
    for (const Row &row : sides.after) {
        if (ItemPtr base = sides.before.find(row.item->key); !sameItem(base, row.item))
            entries.push_back({std::move(base), row.item});
    }
    for (const Row &row : sides.before) {
        if (!sides.after.find(row.item->key))
            entries.push_back({row.item, nullptr});
    }
    return entries;
}

bool canBeSpliced(const Entry &entry)
{
    return entry.key() == DocumentKey && entry.kind() == EntryKind::Update && !holdsSecret(entry)
        && entry.base->comment == entry.wanted->comment && entry.base->type == entry.wanted->type;
}

/// The entries that were reviewed, completed from those that the texts give.
std::vector<Entry> completedRecord(const KeyRecord &record, const Document &before, std::span<const Entry> derived)
{
    std::unordered_map<std::string_view, const Entry *> derivedByKey;
    for (const Entry &entry : derived)
        derivedByKey.emplace(entry.key(), &entry);
    std::vector<Entry> entries = record.entries;
    for (Entry &entry : entries) {
        const auto same = derivedByKey.find(entry.key());
        const ItemPtr placed = before.keys().find(entry.key());
        entry.base = withPathOf(entry.base, placed);
        entry.wanted = withPathOf(entry.wanted, placed || same == derivedByKey.end() ? placed : same->second->wanted);
    }
    std::ranges::copy_if(derived, std::back_inserter(entries), isHunk);
    return entries;
}

} // namespace

bool ReleaseSides::hasSecretText() const
{
    return std::ranges::any_of(std::array{before.find(DocumentKey), after.find(DocumentKey)},
                               [](const ItemPtr &text) { return text && text->isSecret(); });
}

LoggedRelease logDifference(const ReleaseSides &sides, std::span<const Entry> marks)
{
    LoggedRelease logged{changedItems(sides)};
    std::vector<Entry> &entries = logged.entries;
    if (const auto mark = std::ranges::find_if(marks, marksWholeText); mark != marks.end()) {
        std::erase_if(entries, [](const Entry &entry) { return entry.key() == DocumentKey; });
        entries.insert(entries.begin(), {mark->base, sides.after.find(DocumentKey)});
    } else if (const auto text = std::ranges::find_if(entries, canBeSpliced); text != entries.end()) {
        logged.splices = splicesBetween(*text->base->value.plain(), *text->wanted->value.plain());
        entries.erase(text);
    }
    return logged;
}

std::optional<Snapshot> undoRelease(Snapshot after, const LoggedRelease &logged)
{
    if (std::ranges::any_of(logged.entries, marksWholeText))
        return std::nullopt;
    for (const Entry &entry : logged.entries) {
        if (entry.base)
            after.put({entry.base, nullptr});
        else
            after.remove(entry.key());
    }
    if (logged.splices.empty())
        return after;
    const ItemPtr content = after.find(DocumentKey);
    std::string text = content ? content->value.plainOrEmpty() : std::string();
    if (!content || !applySplices(text, reversedSplices(logged.splices)))
        return std::nullopt;
    after.put({withValue(*content, std::move(text)), nullptr});
    return after;
}

std::vector<Entry> entriesToShow(DocumentKind kind, const LoggedRelease &logged, const ReleaseSides &sides)
{
    if (sides.hasSecretText())
        return logged.entries;
    const Document before(kind, sides.before);
    Result<DocumentDiff> derived = diffDocuments(before, Document(kind, sides.after));
    if (!derived)
        return changedItems(sides);
    std::vector<Entry> entries = std::move(derived->entries);
    const bool isSplit = std::ranges::find(entries, DocumentKey, &Entry::key) == entries.end();
    if (isSplit && logged.keys && logged.keys->large.empty())
        entries = completedRecord(*logged.keys, before, entries);
    return entries.empty() ? logged.entries : entries;
}

std::optional<Entry> entryOfKey(DocumentKind kind, const ReleaseSides &sides, std::string_view key)
{
    const bool isText = key == DocumentKey;
    if (!isText && sides.hasSecretText())
        return std::nullopt;
    const auto find = [&](const Snapshot &stored) { return (isText ? stored : keysOf(kind, stored)).find(key); };
    Entry entry{find(sides.before), find(sides.after)};
    return sameItem(entry.base, entry.wanted) ? std::nullopt : std::optional(std::move(entry));
}

} // namespace leto::store
