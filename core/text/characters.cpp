#include "core/text/characters.h"

#include "core/model/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace leto {
namespace {

std::optional<char32_t> readEscapedUnit(std::string_view text)
{
    unsigned unit = 0;
    if (text.size() < 6 || !text.starts_with("\\u")
        || std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr != text.data() + 6)
        return std::nullopt;
    return unit;
}

} // namespace

Character firstCharacter(std::string_view utf8)
{
    const auto lead = static_cast<unsigned char>(utf8.front());
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0)
        return {lead, 1};
    if (size == 1 || size > 4 || size > utf8.size())
        return {QChar::ReplacementCharacter, 1};
    char32_t code = lead & (0x7FU >> size);
    for (const unsigned char byte : utf8.substr(1, size - 1)) {
        if ((byte & 0xC0) != 0x80)
            return {QChar::ReplacementCharacter, 1};
        code = code << 6 | (byte & 0x3FU);
    }
    constexpr std::array<char32_t, 5> Least{0, 0, 0x80, 0x800, 0x10000};
    return code < Least.at(size) ? Character{QChar::ReplacementCharacter, 1} : Character{code, size};
}

void appendCharacter(std::string &out, char32_t code)
{
    if (code < 0x80) {
        out += static_cast<char>(code);
        return;
    }
    int rest = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    out += static_cast<char>(0xFF80U >> rest | code >> 6 * rest);
    while (rest-- > 0)
        out += static_cast<char>(0x80 | (code >> 6 * rest & 0x3F));
}

bool isHidden(char32_t code)
{
    if (code <= 0xA0)
        return code < ' ' || code > '~';
    if (code > 0xFFFF)
        return false;
    return code == 0x2028 || code == 0x2029 || code == QChar::ObjectReplacementCharacter || QChar::isNonCharacter(code)
        || QChar::category(code) == QChar::Other_Format;
}

void appendUnicodeEscape(std::string &out, char32_t code)
{
    out += "\\u";
    for (int shift = 12; shift >= 0; shift -= 4)
        out += "0123456789ABCDEF"[code >> shift & 0xF];
}

std::string withAsciiOnly(std::string original)
{
    const auto isBeyondAscii = [](char c) { return (c & 0x80) != 0; };
    if (std::ranges::none_of(original, isBeyondAscii))
        return original;
    std::string out;
    out.reserve(original.size());
    for (std::string_view text = original;;) {
        const std::size_t plain = std::ranges::find_if(text, isBeyondAscii) - text.begin();
        out += text.substr(0, plain);
        if (plain == text.size())
            return out;
        const auto [code, size] = firstCharacter(text.substr(plain));
        for (const char16_t unit : QChar::fromUcs4(code))
            appendUnicodeEscape(out, unit);
        text.remove_prefix(plain + size);
    }
}

std::optional<Character> readUnicodeEscape(std::string_view text)
{
    const auto first = readEscapedUnit(text);
    if (!first)
        return std::nullopt;
    if (QChar::isHighSurrogate(*first)) {
        if (const auto second = readEscapedUnit(text.substr(6)); second && QChar::isLowSurrogate(*second))
            return Character{QChar::surrogateToUcs4(char16_t(*first), char16_t(*second)), 12};
    }
    return Character{*first, 6};
}

void appendEscaped(std::string &out, std::string_view text, std::string_view special)
{
    static constexpr auto NeverEscaped = [] {
        std::array<bool, 256> table{};
        for (std::size_t c = ' '; c <= '~'; ++c)
            table.at(c) = std::string_view(" \"\\=:#!").find(static_cast<char>(c)) == std::string_view::npos;
        return table;
    }();
    std::size_t copied = 0;
    for (std::size_t i = 0; i < text.size();) {
        if (NeverEscaped[static_cast<unsigned char>(text[i])]) {
            ++i;
            continue;
        }
        const auto [code, size] = firstCharacter(text.substr(i));
        const bool isSpecial = std::ranges::find(special, text[i]) != special.end();
        if (isSpecial || isHidden(code)) {
            out += text.substr(copied, i - copied);
            copied = i + size;
            if (isSpecial)
                out += {'\\', text[i]};
            else if (code == '\n' || code == '\r' || code == '\t')
                out += code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t";
            else
                appendUnicodeEscape(out, code);
        }
        i += size;
    }
    out += text.substr(copied);
}

std::string_view trimmedStart(std::string_view text, std::string_view spaces)
{
    return text.substr(std::min(text.find_first_not_of(spaces), text.size()));
}

std::string_view trimmed(std::string_view text, std::string_view spaces)
{
    text = trimmedStart(text, spaces);
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::string_view takeLine(std::string_view &text)
{
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

int countLineEnds(std::string_view text)
{
    int count = 0;
    for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at)
        ++count;
    for (std::size_t at = 0; (at = text.find('\r', at)) != std::string_view::npos; ++at)
        count += text.substr(at).starts_with("\r\n") ? 0 : 1;
    return count;
}

TextPosition positionOf(std::string_view text, std::size_t offset)
{
    const std::string_view before = text.substr(0, offset);
    const std::size_t column = countCharacters(before.substr(before.find_last_of("\r\n") + 1));
    return {countLineEnds(before) + 1, static_cast<int>(column) + 1};
}

} // namespace leto
