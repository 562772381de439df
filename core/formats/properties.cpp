#include "core/formats/properties.h"

#include "core/text/characters.h"
#include "core/text/comment_lines.h"

namespace leto {

Parsed readProperties(std::string_view text)
{
    return readKeyedText(DocumentKind::Properties, text);
}

std::string writeProperties(std::span<const ItemPtr> items)
{
    std::string out;
    for (const ItemPtr &item : items) {
        appendCommentLines(out, item->comment);
        // A file that starts with a bracket could be taken for JSON or XML.
        if (out.empty() && item->key.find_first_of("[{<") == 0)
            out += '\\';
        appendEscaped(out, item->key, R"(\ =:#!)");
        out += item->value.exported().starts_with(' ') ? "=\\" : "=";
        appendEscaped(out, item->value.exported(), "\\");
        out += '\n';
    }
    return out;
}

} // namespace leto
