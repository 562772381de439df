#include "core/document/syntaxes/spelling.h"

#include "core/model/text.h"
#include "core/text/characters.h"

#include <vector>

namespace leto::document::syntaxes {

Unit plainUnit(std::string_view written)
{
    const std::size_t size = firstCharacter(written).size;
    return {size, std::string(written.substr(0, size))};
}

std::string unescape(std::string_view written, UnitReader read)
{
    if (written.find('\\') == std::string_view::npos)
        return std::string(written);
    std::string text;
    for (std::size_t at = 0; (at = written.find('\\')) != std::string_view::npos;) {
        const Unit unit = read(written.substr(at));
        text.append(written.substr(0, at)).append(unit.text);
        written.remove_prefix(at + unit.size);
    }
    text += written;
    return text;
}

std::string respell(std::string_view written, UnitReader read, std::string_view value,
                    const std::function<std::string(std::string_view)> &escape)
{
    std::size_t head = 0;
    std::size_t headWithoutBreak = 0;
    while (head < written.size()) {
        const Unit unit = read(written.substr(head));
        if (!value.starts_with(unit.text))
            break;
        value.remove_prefix(unit.text.size());
        head += unit.size;
        if (!unit.text.empty())
            headWithoutBreak = head;
    }

    std::vector<std::size_t> starts;
    for (std::size_t at = head; at < written.size(); at += read(written.substr(at)).size)
        starts.push_back(at);
    std::size_t tail = written.size();
    for (; !starts.empty(); starts.pop_back()) {
        const Unit unit = read(written.substr(starts.back()));
        if (!value.ends_with(unit.text))
            break;
        value.remove_suffix(unit.text.size());
        tail = starts.back();
    }

    const std::string rest = escape(value).append(written.substr(tail));
    // A continuation swallows the white space after it.
    const bool keepsBreak = !rest.empty() && std::string_view(" \t\r\n").find(rest.front()) == std::string_view::npos;
    return std::string(written.substr(0, keepsBreak ? head : headWithoutBreak)).append(rest);
}

std::string escaped(std::string_view text, std::string_view special)
{
    std::string out;
    std::size_t done = 0;
    for (std::size_t at = 0; (at = text.find("\xE2\x80", at)) != std::string_view::npos; at += 2) {
        const auto [code, size] = firstCharacter(text.substr(at));
        if (code != 0x200C && code != 0x200D)
            continue;
        appendEscaped(out, text.substr(done, at - done), special);
        out += text.substr(at, size);
        done = at + size;
    }
    appendEscaped(out, text.substr(done), special);
    return out;
}

void UnicodeStyle::learnFrom(std::string_view written)
{
    for (std::size_t at = 0; at < written.size(); ++at) {
        hasRaw = hasRaw || (written[at] & 0x80) != 0;
        if (written[at] != '\\')
            continue;
        if (const auto escape = readUnicodeEscape(written.substr(at)); escape && escape->code > 0x7F) {
            hasEscapes = true;
            const std::string_view digits = written.substr(at + 2, 4);
            if (const std::size_t letter = digits.find_first_not_of("0123456789"); letter != std::string_view::npos)
                lowerCaseLead += digits[letter] >= 'a' ? 1 : -1;
        }
        ++at;
    }
}

std::string UnicodeStyle::escape(std::string_view text) const
{
    std::string out;
    while (!text.empty()) {
        const auto [code, size] = firstCharacter(text);
        const std::string units = withAsciiOnly(std::string(text.substr(0, size)));
        out += lowerCaseLead > 0 && code >= 0x80 ? folded(units) : units;
        text.remove_prefix(size);
    }
    return out;
}

} // namespace leto::document::syntaxes
