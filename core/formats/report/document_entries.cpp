#include "core/formats/report/document_entries.h"

#include "core/document/difference.h"
#include "core/document/key_names.h"
#include "core/model/change/text_diff.h"
#include "core/model/items/secret_text.h"

#include <charconv>

namespace leto {
namespace {

const Value &unknownSecret()
{
    static const Value value = Value::decode(std::string(SecretMask), true);
    return value;
}

bool isUnknownSecret(const ItemPtr &item)
{
    return item && item->value.isSameAs(unknownSecret());
}

/// One side of a set that has a whole text. A secret that does not change has no entry, and so gets a stand-in.
Document documentOnSide(const ItemChangeSet &set, ItemPtr Entry::*side)
{
    Snapshot stored;
    for (const Entry &entry : set.entries) {
        if (entry.*side)
            stored.put({entry.*side, nullptr});
    }
    Document document(*set.documentKind(), stored);
    if (!document.hasKeys() || document.text().find(SecretPlaceholder) == std::string::npos)
        return document;
    for (const Row &row : document.keys()) {
        if (row.item->value.exported() == SecretPlaceholder && !stored.find(row.item->key))
            stored.put({withValue(*row.item, unknownSecret()), nullptr});
    }
    return {*set.documentKind(), std::move(stored)};
}

} // namespace

std::optional<int> hunkLineIn(const ItemChangeSet &set, const Entry &entry)
{
    const std::optional<int> line = entry.key().starts_with(DocumentKey) ? hunkLineOf(entry.key()) : std::nullopt;
    return line && set.documentKind() ? line : std::nullopt;
}

bool hasWholeText(const ItemChangeSet &set)
{
    return set.documentKind() && std::ranges::count(set.entries, DocumentKey, &Entry::key) > 0;
}

bool syntaxHasKeys(DocumentKind kind)
{
    return kind != DocumentKind::Xml && kind != DocumentKind::Text;
}

QString describeHunk(const Entry &hunk, bool hasKeys)
{
    const auto first = static_cast<std::size_t>(hunkLineOf(hunk.key()).value_or(1));
    const std::size_t count = hunk.base ? splitLines(hunk.base->value.shown()).size() : 1;
    const QString lines =
        count > 1 ? fill(QObject::tr("Lines %1–%2"), first, first + count - 1) : fill(QObject::tr("Line %1"), first);
    return hasKeys ? fill(QObject::tr("%1: comments and layout"), lines) : lines;
}

QString describeInsertion(std::string_view key)
{
    const std::size_t open = key.find("[+");
    std::size_t index = 0;
    if (open == std::string_view::npos
        || std::from_chars(key.data() + open + 2, key.data() + key.size(), index).ec != std::errc())
        return {};
    // There may be no element at the index itself, but there is one before it.
    const std::string neighbour = std::string(key.substr(0, open + 1)) + std::to_string(index - (index > 0)) + ']';
    return fill(index > 0 ? QObject::tr("new element after %1") : QObject::tr("new element before %1"), neighbour);
}

std::optional<SplitText> splitWholeText(const ItemChangeSet &set)
{
    if (!hasWholeText(set))
        return std::nullopt;
    const auto whole = std::ranges::find(set.entries, DocumentKey, &Entry::key);
    if (holdsSecret(*whole))
        return std::nullopt;
    const Document before = documentOnSide(set, &Entry::base);
    const Document after = documentOnSide(set, &Entry::wanted);
    // A text without keys that is all new, or all gone, is one piece anyway.
    if (whole->kind() != EntryKind::Update && !(whole->wanted ? after : before).hasKeys())
        return std::nullopt;
    Result<DocumentDiff> found = diffDocuments(before, after);
    if (!found || found->entries.empty() || std::ranges::count(found->entries, DocumentKey, &Entry::key) > 0)
        return std::nullopt;
    // A value that the text has in clear, although its key is secret, must not show.
    for (Entry &entry : found->entries) {
        if (entry.wanted && std::ranges::count(found->toSeal, entry.key()) > 0)
            entry.wanted = withValue(*entry.wanted, unknownSecret());
    }
    // A first text has no lines that its layout could be a change of, so it is read as its keys and sent whole.
    const bool hasOwnLayout = !whole->base && std::erase_if(found->entries, isHunk) > 0;
    if (found->entries.empty())
        return std::nullopt;
    found->entries.front().note = whole->note;
    const bool canBeSent = !hasOwnLayout && std::ranges::none_of(found->entries, [](const Entry &entry) {
        return isUnknownSecret(entry.base) || isUnknownSecret(entry.wanted);
    });
    return SplitText{std::move(found->entries), canBeSent};
}

} // namespace leto
