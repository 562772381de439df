#pragma once

#include "core/document/difference.h"
#include "core/document/edit.h"
#include "core/model/change/diff.h"
#include "tests/support/testing.h"

namespace leto::test {

inline Document yaml(std::string text)
{
    return Document::ofText(DocumentKind::Yaml, std::move(text));
}

inline Document xml(std::string text)
{
    return Document::ofText(DocumentKind::Xml, std::move(text));
}

/// The entries of "a=1 b=2", as a command line would make them.
inline std::vector<Entry> typed(const Document &document, std::string_view pairs)
{
    std::vector<Entry> entries;
    for (const ItemPtr &item : snapshotOf(pairs).items()) {
        const ItemPtr base = document.keys().find(item->key);
        entries.push_back({base, overlay(base, {item->key, *item->value.plain()})});
    }
    completeEntries(document, entries);
    return entries;
}

inline std::vector<Entry> between(const Document &before, const Document &after)
{
    return must(diffDocuments(before, after)).entries;
}

/// The text that my edit of `base` makes of theirs, or "conflict: KEY".
inline std::string merged(const Document &base, const Document &theirs, const Document &mine)
{
    const DocumentMerge merge = must(mergeDocument({}, theirs, between(base, mine)));
    return merge.conflicts.empty() ? merge.merged.text() : "conflict: " + merge.conflicts.front().key;
}

/// A sealed value that openStandIn() opens.
inline Value standIn(const std::string &value)
{
    return Value::decode("sealed:" + value, true);
}

inline Result<std::string> openStandIn(const Item &item)
{
    return item.value.encoded().substr(std::string_view("sealed:").size());
}

inline Document withSecret(const Document &document, std::string_view key)
{
    const ItemPtr item = document.keys().find(key);
    return must(edit(document, std::array{Entry{item, withValue(*item, standIn(*item->value.plain()))}}));
}

} // namespace leto::test
