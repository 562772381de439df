#include "core/formats/properties.h"

#include "core/formats/source_builder.h"
#include "core/text/characters.h"
#include "core/text/comment_lines.h"

#include <utility>

namespace leto {
namespace {

constexpr std::string_view PropertySpaces = " \t\f";

bool isContinued(std::string_view line)
{
    return (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
}

/// Nothing if a \u lacks its four digits.
std::optional<std::string> unescapeProperty(std::string_view text)
{
    std::string out;
    for (std::size_t at = 0; (at = text.find('\\')) != std::string_view::npos;) {
        out += text.substr(0, at);
        text.remove_prefix(at);
        if (text.starts_with("\\u")) {
            const auto escape = readUnicodeEscape(text);
            if (!escape)
                return std::nullopt;
            appendCharacter(out, escape->code);
            text.remove_prefix(escape->size);
        } else {
            const std::size_t named = std::string_view("tnrf").find(text[1]);
            out += named == std::string_view::npos ? text[1] : "\t\n\r\f"[named];
            text.remove_prefix(2);
        }
    }
    out += text;
    return out;
}

/// The key and the value of a logical line, which never ends in half an escape. Both are still escaped.
std::pair<std::string_view, std::string_view> splitProperty(std::string_view line)
{
    const auto endsKey = [](char c) { return c == '=' || c == ':' || c == ' ' || c == '\t' || c == '\f'; };
    std::size_t end = 0;
    while (end < line.size() && !endsKey(line[end]))
        end += line[end] == '\\' ? 2 : 1;
    std::string_view value = trimmedStart(line.substr(end), PropertySpaces);
    if (value.starts_with('=') || value.starts_with(':'))
        value = trimmedStart(value.substr(1), PropertySpaces);
    return {line.substr(0, end), value};
}

Result<> addProperty(SourceBuilder &source, std::string_view line, int number, std::optional<std::string> comment)
{
    const auto [escapedKey, escapedValue] = splitProperty(line);
    auto key = unescapeProperty(escapedKey);
    auto value = unescapeProperty(escapedValue);
    if (!key || !value)
        return failAtLine(number,
                          QObject::tr("Key %1 has a malformed escape: \\u needs four hexadecimal digits. For a "
                                      "backslash, write \\\\"),
                          inQuotes(escapedKey));
    return source.add({std::move(*key), std::move(*value), std::move(comment), std::nullopt, number});
}

} // namespace

Parsed readProperties(std::string_view text)
{
    SourceBuilder source;
    std::optional<std::string> comment;
    std::string joined;
    for (int number = 1; !text.empty(); ++number) {
        std::string_view line = trimmedStart(takeLine(text), PropertySpaces);
        if (line.empty() || line == "\\") {
            comment.reset();
            continue;
        }
        if (line.starts_with('#') || line.starts_with('!')) {
            addCommentLine(comment, line);
            continue;
        }
        const int first = number;
        if (isContinued(line)) {
            joined.clear();
            for (; isContinued(line); ++number) {
                joined += line.substr(0, line.size() - 1);
                line = trimmedStart(takeLine(text), PropertySpaces);
            }
            line = joined += line;
        }
        if (const auto added = addProperty(source, line, first, std::exchange(comment, {})); !added)
            return tl::unexpected(Notice{first, added.error().message});
    }
    return source.take();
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
