#include "core/document/editing/value_types.h"

#include "core/document/outline.h"

namespace leto::document {

ValueType bareTypeOf(DocumentKind kind, std::string_view value)
{
    constexpr std::size_t Longest = 200;
    if (value.empty() || value.size() > Longest || value.find_first_of("\r\n") != std::string_view::npos)
        return ValueType::String;
    const bool isJson = kind == DocumentKind::Json;
    const std::string text = (isJson ? "{\"k\":" : (kind == DocumentKind::Yaml ? "k: " : "k = ")) + std::string(value)
        + (isJson ? "}" : "\n");
    const std::optional<Parsed> parsed = parse(kind, text);
    if (!parsed || !*parsed || (**parsed)->roots.front().children.size() != 1)
        return ValueType::String;
    const Node &node = (**parsed)->roots.front().children.front();
    return node.isLeaf() && valueOf(node) == value ? typeOf(node) : ValueType::String;
}

ItemPtr fittedTo(const Document &document, ItemPtr item)
{
    if (!item || item->type == ValueType::String)
        return item;
    const std::string *value = item->value.plain();
    const bool isText = !document.outline()->parsed().hasTypes
        || (value && item->type == ValueType::Json && *value != "null" && *value != "[]" && *value != "{}");
    ValueType type = isText ? ValueType::String : item->type;
    if (value && type == ValueType::Raw)
        type = bareTypeOf(document.kind(), *value);
    return type == item->type ? item : makeItem({item->key, item->value, item->comment, type, item->path});
}

} // namespace leto::document
