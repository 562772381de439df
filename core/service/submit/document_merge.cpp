#include "core/service/submit/document_merge.h"

#include "core/document/key_names.h"
#include "core/model/change/diff.h"
#include "core/model/change/entry_effect.h"
#include "core/model/change/merge.h"
#include "core/model/items/secret_text.h"
#include "core/model/limits.h"
#include "core/secrets/whole_text.h"

namespace leto::service {
namespace {

Result<DocumentMerge> mergeInTurn(const Address &address, const Document &current, std::span<const Entry> entries)
{
    const auto text = std::ranges::find(entries, DocumentKey, &Entry::key);
    if (text == entries.end() || entries.size() == 1 || !text->wanted || holdsSecret(*text))
        return mergeDocument(address, current, entries);
    std::vector<Entry> first;
    std::vector<Entry> second;
    if (onlyRestates(*text)
        && !std::ranges::all_of(entries, [&](const Entry &entry) { return &entry == &*text || holdsSecret(entry); })) {
        std::ranges::copy_if(entries, std::back_inserter(second), [&](const Entry &entry) { return &entry != &*text; });
        return mergeDocument(address, current, second);
    }
    const Document wanted = Document::ofText(current.kind(), text->wanted->value.plainOrEmpty());
    std::ranges::partition_copy(entries, std::back_inserter(second), std::back_inserter(first),
                                [&](const Entry &entry) {
                                    return !entry.base && &entry != &*text && wanted.hasKeys()
                                        && !wanted.keys().find(entry.key()) && !hunkLineOf(entry.key());
                                });
    LETO_TRY(result, mergeDocument(address, current, first));
    if (second.empty() || result.merged.fault())
        return std::move(result);
    LETO_TRY(rest, mergeDocument(address, result.merged, second));
    // As one whole text, its entries are based on the current document.
    std::vector<Entry> whole = diff(current.stored(), rest.merged.stored());
    for (Entry &entry : whole)
        entry.after.reset();
    LETO_TRY(both, mergeDocument(address, current, whole));
    both.conflicts = std::move(result.conflicts);
    std::ranges::move(rest.conflicts, std::back_inserter(both.conflicts));
    return std::move(both);
}

} // namespace

Result<DocumentMerge> mergeSent(const Address &address, const Document &current, std::span<const Entry> entries)
{
    LETO_TRY(result, mergeInTurn(address, current, entries));
    // An empty text that comes or goes, or the comment of the item that holds the text.
    if (result.entries.empty())
        result.entries = diff(current.stored(), result.merged.stored());
    return std::move(result);
}

Result<Document> overwrite(const Address &address, const Document &document, std::vector<Entry> entries)
{
    LETO_TRY(tried, mergeDocument(address, document, entries));
    if (tried.conflicts.empty())
        return std::move(tried.merged);
    std::unordered_map<std::string_view, ItemPtr> theirs;
    for (const Conflict &conflict : tried.conflicts)
        theirs.emplace(conflict.key, conflict.theirs);
    for (Entry &entry : std::exchange(entries, {})) {
        const auto found = theirs.find(entry.key());
        if (std::optional<Entry> kept = found == theirs.end() ? entry : overrule(entry, found->second))
            entries.push_back(std::move(*kept));
    }
    return edit(document, entries);
}

std::vector<Entry> secretsKeptIn(const Document &text, const Document &shown, const Document &released)
{
    std::vector<Entry> entries;
    if (!text.hasKeys() || shown.stored().size() <= 1)
        return entries;
    const Counterparts counterparts(shown, text);
    for (const Row &row : text.keys()) {
        const Item &item = *row.item;
        const ItemPtr held = item.value.plainOrEmpty() == SecretPlaceholder && text.placeOf(item.key)->via.empty()
            ? shown.keys().find(counterparts.nameOf(item))
            : nullptr;
        if (held && held->isSecret())
            entries.push_back({released.stored().find(item.key), makeItem({item.key, held->value, {}, held->type})});
    }
    return entries;
}

Result<> validateText(const Document &document, bool mayQuote)
{
    if (document.text().size() > limits::ValueBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The document would pass the limit of %1 MiB"),
                    limits::ValueBytes / limits::MiB);
    const std::optional<SyntaxFault> &fault = document.fault();
    if (!fault)
        return {};
    return failAt({fault->line, fault->column,
                   mayQuote ? fault->message : QObject::tr("Merged with a later release, the document is not valid")});
}

EntryCounts countMerged(std::optional<DocumentKind> kind, std::span<const Entry> entries)
{
    const bool listsKeys =
        kind && entries.size() > 1 && entries.front().key() == DocumentKey && !holdsSecret(entries.front());
    return countEntries(entries.subspan(listsKeys ? 1 : 0));
}

} // namespace leto::service
