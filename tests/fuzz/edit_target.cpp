#include "tests/fuzz/edit_target.h"

#include "core/document/difference.h"
#include "core/document/edit.h"
#include "core/document/outline.h"
#include "core/text/characters.h"
#include "tests/fuzz/require.h"

namespace leto {
namespace {

enum class EditAction { Set, Delete, Comment, AddBeside, AddBelow, InsertBefore, Count };

Entry fuzzedEntry(EditAction action, const ItemPtr &item, const std::string &value)
{
    const std::size_t index = item->key.rfind('[');
    switch (action) {
    case EditAction::Set:
        return {item, withValue(*item, value)};
    case EditAction::Delete:
        return {item, nullptr};
    case EditAction::Comment:
        return {item, makeItem({item->key, item->value, value, item->type, item->path})};
    case EditAction::AddBeside:
        return {nullptr, makeItem({item->key + "2", value, item->comment}), item->key};
    case EditAction::AddBelow:
        return {nullptr, makeItem({item->key + ".k[0]", value})};
    default:
        return {
            nullptr,
            makeItem({index == std::string::npos ? item->key + "[0]" : std::string(item->key).insert(index + 1, "+"),
                      value})};
    }
}

std::vector<std::string> sortedValuesOf(const Document &document)
{
    std::vector<std::string> values;
    for (const ItemPtr &item : document.keys().items())
        values.push_back(item->value.exported());
    std::ranges::sort(values);
    return values;
}

/// Names are not compared, since a new value can rename keys: that of a profile, or of one of two spellings of a key.
void checkOneValueIsSet(const Document &before, const Document &after, const Entry &entry)
{
    if (before.outline()->hasAliases() || before.keys().size() != after.keys().size())
        return;
    std::vector<std::string> expected = sortedValuesOf(before);
    *std::ranges::find(expected, entry.base->value.exported()) = entry.wanted->value.exported();
    std::ranges::sort(expected);
    require(sortedValuesOf(after) == expected, "setting a key changes that value alone");
}

void fuzzEditOf(const Document &before, std::string_view steps, const std::string &value)
{
    const std::vector<ItemPtr> items = before.keys().items();
    std::vector<Entry> entries;
    for (; steps.size() >= 2 && entries.size() < 8; steps.remove_prefix(2)) {
        const auto action =
            static_cast<EditAction>(static_cast<unsigned char>(steps[0]) % static_cast<int>(EditAction::Count));
        entries.push_back(items.empty()
                              ? Entry{nullptr, makeItem({"k", value})}
                              : fuzzedEntry(action, items[static_cast<unsigned char>(steps[1]) % items.size()], value));
    }
    completeEntries(before, entries);
    const Result<Document> after = edit(before, entries);
    if (!after)
        return require(!after.error().message.isEmpty(), "a refusal has a message");
    require(after->hasKeys(), "an edited text has keys");
    require(!after->strictFault() || before.strictFault(), "an edit does not make a text unreadable for clients");
    if (entries.size() == 1 && entries[0].base && entries[0].wanted)
        checkOneValueIsSet(before, *after, entries[0]);
    if (const Result<DocumentDiff> back = diffDocuments(*after, before)) {
        const Result<Document> restored = edit(*after, back->entries);
        require(restored && restored->text() == before.text(),
                "the difference of two texts leads from one to the other");
    }
}

} // namespace

void fuzzEdit(std::string_view bytes)
{
    const std::string_view steps = takeLine(bytes);
    std::string value(takeLine(bytes));
    std::ranges::replace(value, '~', '\n');
    if (findTextFault(value) || findTextFault(bytes))
        return;
    for (const DocumentKind kind : {DocumentKind::Yaml, DocumentKind::Json, DocumentKind::Toml, DocumentKind::Ini,
                                    DocumentKind::Env, DocumentKind::Properties}) {
        if (const Document document = Document::ofText(kind, std::string(bytes)); document.hasKeys())
            fuzzEditOf(document, steps, value);
    }
}

} // namespace leto
