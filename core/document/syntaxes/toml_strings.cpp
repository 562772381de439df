#include "core/document/syntaxes/toml_strings.h"

#include "core/document/syntaxes/spelling.h"
#include "core/text/characters.h"

#include <algorithm>
#include <charconv>

namespace leto::document::syntaxes {
namespace {

/// The opening quotes. Empty if it is no string.
std::string_view quotesOf(std::string_view written)
{
    if (written.starts_with(R"(""")") || written.starts_with("'''"))
        return written.substr(0, 3);
    return written.substr(0, written.starts_with('"') || written.starts_with('\'') ? 1 : 0);
}

/// Without the quotes, and without a line end that directly follows them.
std::string_view contentOf(std::string_view written)
{
    const std::size_t quotes = quotesOf(written).size();
    return slice(written, {afterLineEnd(written, quotes), written.size() - quotes});
}

Unit readLiteralUnit(std::string_view written)
{
    return written.starts_with("\r\n") ? Unit{2, "\n"} : plainUnit(written);
}

Unit readBasicUnit(std::string_view written)
{
    if (!written.starts_with('\\') || written.size() == 1)
        return readLiteralUnit(written);
    if (isBlank(written[1]) || isLineEnd(written[1]))
        return {std::min(written.find_first_not_of(" \t\r\n", 1), written.size()), {}};
    if (written[1] == 'u' || written[1] == 'U') {
        Unit unit{std::min<std::size_t>(written[1] == 'u' ? 6 : 10, written.size()), {}};
        std::uint32_t code = 0;
        std::from_chars(written.data() + 2, written.data() + unit.size, code, 16);
        appendCharacter(unit.text, code);
        return unit;
    }
    const std::size_t named = std::string_view("bfnrt").find(written[1]);
    return {2, {named == None ? written[1] : "\b\f\n\r\t"[named]}};
}

bool fitsLiteral(std::string_view value, std::string_view quotes)
{
    const auto isRefused = [&](unsigned char c) {
        return (c < ' ' && c != '\t' && (c != '\n' || quotes.size() == 1)) || c == 0x7F;
    };
    return value.find(quotes) == None && std::ranges::none_of(value, isRefused);
}

/// Escapes each third quote in a row, which would end the string.
std::string withoutTripleQuotes(std::string_view content)
{
    std::string out;
    int quotes = 0;
    for (std::size_t at = 0; at < content.size(); ++at) {
        quotes = content[at] == '"' ? (quotes + 1) % 3 : 0;
        if (content[at] == '\\' || (content[at] == '"' && quotes == 0))
            out += '\\';
        at += content[at] == '\\' ? 1 : 0;
        out += content[at];
    }
    return out;
}

std::string basicString(std::string_view value, std::string_view oldContent)
{
    const auto escape = [](std::string_view part) { return escaped(part, "\"\\"); };
    return '"' + respell(oldContent, readBasicUnit, value, escape) + '"';
}

std::string multiLineString(std::string_view value, std::string_view old, std::string_view lineEnd)
{
    const bool isBasic = old.starts_with('"');
    const auto escape = [&](std::string_view part) {
        std::string out;
        for (std::size_t at = 0; at < part.size();) {
            const std::size_t end = std::min(part.find_first_of("\n\t", at), part.size());
            if (isBasic)
                out += escaped(slice(part, {at, end}), "\\");
            else
                out += slice(part, {at, end});
            if (end < part.size())
                out += part[end] == '\t' ? "\t" : lineEnd;
            at = end + 1;
        }
        return out;
    };
    const std::string content = respell(contentOf(old), isBasic ? readBasicUnit : readLiteralUnit, value, escape);
    std::string written(old.substr(0, afterLineEnd(old, 3)));
    if (written.size() == 3 && !content.empty() && isLineEnd(content.front()))
        written += lineEnd;
    return written.append(isBasic ? withoutTripleQuotes(content) : content).append(quotesOf(old));
}

} // namespace

std::size_t endOfTomlString(std::string_view text, std::size_t at)
{
    const std::string_view quotes = quotesOf(text.substr(at));
    for (at += quotes.size(); at < text.size(); at += text[at] == '\\' && quotes.front() == '"' ? 2 : 1) {
        if (quotes.size() == 1 && isLineEnd(text[at]))
            return None;
        if (text.substr(at).starts_with(quotes))
            return quotes.size() == 1 ? at + 1 : std::min(text.find_first_not_of(quotes, at), text.size());
    }
    return None;
}

std::string readTomlString(std::string_view written)
{
    std::string_view content = contentOf(written);
    const bool isBasic = written.starts_with('"');
    std::string value;
    for (std::size_t at = 0; (at = content.find_first_of(isBasic ? "\\\r" : "\r")) != None;) {
        const Unit unit = readBasicUnit(content.substr(at));
        value.append(content.substr(0, at)).append(unit.text);
        content.remove_prefix(at + unit.size);
    }
    return value.append(content);
}

std::string writeTomlString(std::string_view value, std::string_view old, std::string_view lineEnd)
{
    const std::string_view quotes = quotesOf(old);
    if (old.starts_with('\'') && !fitsLiteral(value, quotes))
        return quotes.size() == 3 ? multiLineString(value, R"("""""")", lineEnd) : basicString(value, {});
    if (quotes.size() == 3)
        return multiLineString(value, old, lineEnd);
    if (quotes == "'")
        return '\'' + std::string(value) + '\'';
    return basicString(value, quotes.empty() ? "" : contentOf(old));
}

bool isBareKeyCharacter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
}

std::string writeTomlKey(std::string_view name)
{
    return !name.empty() && std::ranges::all_of(name, isBareKeyCharacter) ? std::string(name) : basicString(name, {});
}

} // namespace leto::document::syntaxes
