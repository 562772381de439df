#include "core/client/served/served_copy.h"

#include "core/formats/keyed_text.h"
#include "core/text/encoding.h"

namespace leto {

std::string ServedCopy::text() const
{
    const auto found = std::ranges::find(items, DocumentKey, &Item::key);
    return found == items.end() ? std::string() : (*found)->value.exported();
}

Result<std::vector<ItemPtr>> ServedCopy::keys(const std::string &section) const
{
    if (!kind || kind == DocumentKind::Xml || kind == DocumentKind::Text)
        return items;
    const std::string whole = text();
    const ReadOptions options{.section = section, .withCommonSections = true, .dialect = document::EnvDialect::Shell};
    tl::expected<Source, Notice> source = readKeyedText(*kind, withoutUtf8Mark(whole), options);
    // The parser's message may quote the text.
    if (!source && hasSecrets && source.error().line > 0)
        return fail(ErrorKind::Invalid, QObject::tr("%1 cannot be read as keys, because of its line %2"),
                    address.toShortString(), source.error().line);
    if (!source)
        return failAt(printable(address.toShortString()), {ErrorKind::Invalid, source.error().message});
    std::vector<ItemPtr> keys;
    for (SourceItem &item : source->items)
        keys.push_back(makeItem({.key = std::move(item.key),
                                 .value = std::move(item.value),
                                 .type = item.type.value_or(item.writtenType.value_or(ValueType::String)),
                                 .path = std::move(item.path)}));
    return keys;
}

} // namespace leto
