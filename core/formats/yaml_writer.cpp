#include "core/formats/yaml_writer.h"

#include "core/formats/json/json_writer.h"
#include "core/text/comment_lines.h"

namespace leto {
namespace {

/// Whether YAML 1.1 and 1.2 both read the text, without quotes, as that string.
bool isPlainYamlString(std::string_view text)
{
    const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto isSafe = [&](char c) {
        return isLetter(c) || (c >= '-' && c <= ':') || c == '_' || c == '[' || c == ']';
    };
    constexpr std::array<std::string_view, 9> Keywords{"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
    // Some readers take "e5" for a number.
    const bool isExponent = text.find_first_not_of("eE-0123456789") == std::string_view::npos;
    return !isExponent && isLetter(text.front()) && text.back() != ':' && std::ranges::all_of(text, isSafe)
        && std::ranges::none_of(Keywords, [text](std::string_view word) { return sameName(word, text); });
}

void appendYamlString(std::string &out, std::string_view text)
{
    if (isPlainYamlString(text))
        out += text;
    else
        appendJsonString(out, text);
}

} // namespace

std::string writeYamlItems(std::span<const ItemPtr> items)
{
    // YAML looks only 1,024 characters ahead for the colon of a key that is not announced with "?".
    constexpr std::size_t LongestImplicitKey = 1000;
    std::string out = items.empty() ? "{}\n" : "";
    for (const ItemPtr &item : items) {
        appendCommentLines(out, item->comment);
        const std::size_t start = out.size();
        appendYamlString(out, item->key);
        if (out.size() - start > LongestImplicitKey)
            out.insert(start, "? ") += '\n';
        out += ": ";
        appendYamlString(out, item->value.exported());
        out += '\n';
    }
    return out;
}

} // namespace leto
