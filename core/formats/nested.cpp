#include "core/formats/nested.h"

#include "core/document/edit.h"
#include "core/document/path.h"
#include "core/model/items/secret_text.h"

namespace leto {
namespace {

/// The item as a new key of an empty document.
ItemPtr asNewKey(const ItemPtr &given)
{
    Item item = *exported(given);
    if (item.key == DocumentKey)
        item.key = '[' + item.key + ']';
    if (item.type == ValueType::Boolean)
        item.value = folded(*item.value.plain());
    item.path = document::portablePath(item.path);
    return makeItem(std::move(item));
}

} // namespace

Result<std::string> writeNested(std::span<const ItemPtr> items, Format format)
{
    const std::optional<DocumentKind> kind = syntaxOfFormat(format);
    if (!kind || kind == DocumentKind::Properties || kind == DocumentKind::Env)
        return fail(ErrorKind::Invalid, QObject::tr("Only yaml, json, toml and ini can be nested, and not %1"),
                    nameOf(format));
    if (items.empty())
        return std::string(kind == DocumentKind::Yaml || kind == DocumentKind::Json ? "{}\n" : "");
    std::vector<Entry> entries;
    for (const ItemPtr &item : items)
        entries.push_back({nullptr, asNewKey(item)});
    // A table can call 007 a number, which no tree can.
    const Document empty = Document::ofText(*kind, {});
    for (Entry &entry : entries) {
        const Item &item = *entry.wanted;
        if (item.type == ValueType::Number && typeInDocument(empty, nullptr, *item.value.plain()) != item.type)
            entry.wanted = makeItem({item.key, item.value, item.comment, ValueType::String, item.path});
    }
    LETO_TRY(tree, edit(empty, entries));
    for (const Entry &entry : entries) {
        const ItemPtr written = tree.keys().find(entry.key());
        if (!written || !sameValue(*written, *entry.wanted))
            return fail(ErrorKind::Invalid, QObject::tr("The key %1 would get another name in a tree. Export it flat"),
                        inQuotes(entry.key()));
    }
    return tree.text();
}

} // namespace leto
