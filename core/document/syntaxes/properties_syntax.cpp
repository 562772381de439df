#include "core/document/syntaxes/line_text.h"
#include "core/document/syntaxes/spelling.h"
#include "core/model/limits.h"
#include "core/text/characters.h"

namespace leto::document::syntaxes {
namespace {

bool isPropertySpace(char c)
{
    return isBlank(c) || c == '\f';
}

std::size_t afterPropertySpaces(std::string_view text, std::size_t at)
{
    while (at < text.size() && isPropertySpace(text[at]))
        ++at;
    return std::min(at, text.size());
}

/// Skips backslashes that end a line, and the spaces that start the next.
std::size_t afterContinuations(std::string_view text, std::size_t at)
{
    while (at < text.size() && text[at] == '\\' && (at + 1 == text.size() || isLineEnd(text[at + 1])))
        at = afterPropertySpaces(text, afterLineEnd(text, at + 1));
    return at;
}

/// Reads the digits of \uXXXX, between which the line may be continued. Nothing if there are not four.
std::optional<Character> readCodeUnit(std::string_view written)
{
    if (!written.starts_with("\\u"))
        return std::nullopt;
    std::string escape = "\\u";
    std::size_t at = 2;
    while (escape.size() < 6 && (at = afterContinuations(written, at)) < written.size())
        escape += written[at++];
    const auto unit = readUnicodeEscape(escape);
    return unit ? std::optional(Character{unit->code, at}) : std::nullopt;
}

Unit readPropertyUnit(std::string_view written)
{
    if (!written.starts_with('\\'))
        return plainUnit(written);
    if (const std::size_t next = afterContinuations(written, 0); next > 0)
        return {next, {}};
    if (auto escape = readCodeUnit(written)) {
        const std::size_t next = afterContinuations(written, escape->size);
        const auto low = QChar::isHighSurrogate(escape->code) ? readCodeUnit(written.substr(next)) : std::nullopt;
        if (low && QChar::isLowSurrogate(low->code))
            escape = {QChar::surrogateToUcs4(char16_t(escape->code), char16_t(low->code)), next + low->size};
        Unit unit{escape->size, {}};
        appendCharacter(unit.text, escape->code);
        return unit;
    }
    if (const std::size_t named = std::string_view("tnrf").find(written[1]); named != None)
        return {2, {"\t\n\r\f"[named]}};
    Unit unit = plainUnit(written.substr(1));
    ++unit.size;
    return unit;
}

bool hasMalformedEscape(std::string_view written)
{
    for (std::size_t at = 0; (at = written.find('\\', at)) != None; at += 2) {
        if (written.substr(at).starts_with("\\u") && !readCodeUnit(written.substr(at)))
            return true;
    }
    return false;
}

/// A comment that comes along with a value is left out where it would undo the separator above it.
Result<Node> withoutFirstComment(Node section)
{
    const auto first =
        std::ranges::find_if(section.children, [](const Node &key) { return key.mark != Mark::Removed; });
    if (first == section.children.end() || (first->above.empty() && first->beside.empty()))
        return section;
    if (first->mark != Mark::Inserted && (first->mark != Mark::Replaced || !first->hasNewComment))
        return fail(ErrorKind::Invalid,
                    QObject::tr("%1 would be the first key of its section and have a comment, which makes Spring "
                                "overlook the \"#---\" above it"),
                    inQuotes(first->name));
    first->above.clear();
    first->beside.clear();
    return section;
}

/// Reads as Java's Properties does, and splits into sections as Spring Boot does.
class PropertiesText final : public LineText {
public:
    PropertiesText(std::string_view text, NodeSink *sink) : LineText(text, 1, false, sink) {}

    std::optional<SyntaxFault> read()
    {
        std::size_t above = startOf(text());
        char previousSign = 0;
        int line = 1;
        for (std::size_t at = above; at < text().size(); ++line) {
            const std::size_t begin = afterPropertySpaces(text(), at);
            const std::string_view content = slice(text(), {begin, endOfLine(text(), begin)});
            std::size_t next = afterLineEnd(text(), begin + content.size());
            const char sign = content.starts_with('#') || content.starts_with('!') ? content.front() : '\0';
            if (sign && sign != previousSign && begin == at && content.substr(1).starts_with("---")
                && afterPropertySpaces(content, 4) == content.size()) {
                if (roots.size() == limits::Sections)
                    return SyntaxFault{line, 1, tooManySectionsMessage()};
                m_separators.push_back({at, next});
                roots.push_back({.kind = Node::Kind::Map, .line = line});
                above = next;
            } else if (sign) {
                // For Spring, a comment before a section's first key makes the separator a comment too.
                for (; roots.size() > m_sectionsInUse; roots.pop_back()) {
                    if (above == m_separators.back().end)
                        above = m_separators.back().begin;
                    m_separators.pop_back();
                }
                previousSign = sign;
            } else {
                if (!content.empty() && content != "\\") {
                    const Place place = readPlace({above, at}, {begin, begin + content.size()});
                    if (auto fault = addKey(place, line))
                        return fault;
                    if (place.end > begin + content.size())
                        line += countLineEnds(slice(text(), {begin, place.end}));
                    next = place.nextLine;
                }
                previousSign = 0;
                above = next;
            }
            at = next;
        }
        endSections();
        return std::nullopt;
    }

    /// For editing.
    void learnStyle()
    {
        m_hasRawText = std::ranges::any_of(text().substr(startOf(text())), [](char c) { return (c & 0x80) != 0; });
        for (const Place &place : places())
            m_style.learnFrom(slice(text(), {place.begin, place.end}));
    }

    Result<std::vector<Splice>> splicesFor(std::span<const Node> marked) const override
    {
        Splicer splicer(text(), "#", "#!");
        closeLastValue(splicer, marked.back());
        for (std::size_t i = 0; i < marked.size(); ++i) {
            if (i > 0) {
                LETO_TRY(section, withoutFirstComment(marked[i]));
                LETO_CHECK(editKeys(splicer, section, m_separators[i - 1].end, {}));
            } else {
                const std::size_t end = m_separators.empty() ? text().size() : m_separators.front().begin;
                LETO_CHECK(editKeys(splicer, marked[i], end, splicer.gapAfterComment(end)));
            }
        }
        return splicer.take();
    }

private:
    /// The first character from `at` on that is a stop and not escaped, or the end of the logical line.
    template<typename IsStop>
    std::size_t findUnescaped(std::size_t at, IsStop isStop) const
    {
        while (at < text().size() && !isLineEnd(text()[at]) && !isStop(text()[at]))
            at = text()[at] == '\\' ? at + readPropertyUnit(text().substr(at)).size : at + 1;
        return at;
    }

    /// Skips spaces, and continuations that more of the separator follows.
    std::size_t afterSeparator(std::size_t at) const
    {
        at = afterPropertySpaces(text(), at);
        const std::size_t sign = afterContinuations(text(), at);
        const bool hasSign = sign < text().size() && (text()[sign] == '=' || text()[sign] == ':');
        return hasSign ? afterPropertySpaces(text(), sign + 1) : at;
    }

    /// `line` is the first of its lines, without the indent.
    Place readPlace(Span above, Span line) const
    {
        Place place{.above = above, .indent = {above.end, line.begin}, .begin = line.begin, .end = line.end};
        const auto endsKey = [](char c) { return c == '=' || c == ':' || isPropertySpace(c); };
        place.key = {line.begin, findUnescaped(line.begin, endsKey)};
        place.value.begin = afterSeparator(place.key.end);
        if (slice(text(), line).ends_with('\\'))
            place.end = findUnescaped(place.value.begin, [](char) { return false; });
        place.value.end = place.end;
        place.nextLine = afterLineEnd(text(), place.end);
        return place;
    }

    std::optional<SyntaxFault> addKey(const Place &place, int line)
    {
        const std::string_view key = slice(text(), place.key);
        const std::string_view value = slice(text(), place.value);
        if (hasMalformedEscape(key) || hasMalformedEscape(value))
            return SyntaxFault{line, 1,
                               fill(QObject::tr("Key %1 has a malformed escape: \\u needs four hexadecimal digits. For "
                                                "a backslash, write \\\\"),
                                    inQuotes(key))};
        auto node = makeNode(place, line, unescape(key, readPropertyUnit), unescape(value, readPropertyUnit));
        if (!node)
            return std::move(node.error());
        m_sectionsInUse = roots.size();
        addToSection(*node);
        return std::nullopt;
    }

    /// A text that ends in a continuation would take the next key for more of its last value.
    void closeLastValue(Splicer &splicer, const Node &section) const
    {
        const auto last = std::find_if(section.children.rbegin(), section.children.rend(),
                                       [](const Node &node) { return node.mark != Mark::Inserted; });
        if (last == section.children.rbegin() || last == section.children.rend() || last->mark == Mark::Removed
            || placeOf(*last).end != text().size())
            return;
        const std::size_t end = beforeLineEnd(text(), text().size());
        if ((end - (text().substr(0, end).find_last_not_of('\\') + 1)) % 2 == 1)
            splicer.insertLines(text().size(), std::string(splicer.lineEnd()));
    }

    /// Java reads the file as Latin-1 unless told otherwise, so only a file that has raw UTF-8 already gets more.
    bool escapesUnicode(std::string_view old) const
    {
        UnicodeStyle own;
        own.learnFrom(old);
        if (own.hasRaw || own.hasEscapes)
            return !own.hasRaw;
        return !m_style.hasRaw && (m_style.hasEscapes || !m_hasRawText);
    }

    std::string escape(std::string_view part, std::string_view special, bool escapesUnicode) const
    {
        const std::string out = escaped(part, special);
        return escapesUnicode ? m_style.escape(out) : out;
    }

    std::string writeValue(std::string_view value, std::string_view old, std::string_view separator) const
    {
        const bool isAscii = escapesUnicode(old);
        std::string written =
            respell(old, readPropertyUnit, value, [&](std::string_view part) { return escape(part, "\\", isAscii); });
        const std::string_view taken = separator.find_first_of("=:") == None ? " \t\f=:" : " \t\f";
        if (!written.empty() && taken.find(written.front()) != None)
            written.insert(0, "\\");
        return written;
    }

    Result<Splice> setValue(const Place &place, const Node &node) const override
    {
        const std::string_view separator = slice(text(), {place.key.end, place.value.begin});
        const std::string_view added = separator.empty() && !node.value.empty() ? "=" : "";
        return Splice{place.value,
                      std::string(added)
                          + writeValue(node.value, slice(text(), place.value), added.empty() ? separator : added)};
    }

    Result<std::string> writeKey(const Place *sibling, const Node &node) const override
    {
        std::string line = escape(node.name, "\\ =:", escapesUnicode({}));
        if (line.starts_with('#') || line.starts_with('!'))
            line.insert(0, "\\");
        const std::string separator = separatorLike(line.empty() ? nullptr : sibling, line.size(), "=");
        return line + separator + writeValue(node.value, {}, separator);
    }

    /// The line before each section but the first.
    std::vector<Span> m_separators;
    /// Of the keys and values.
    UnicodeStyle m_style;
    bool m_hasRawText = false;
    /// Up to the last that has a key.
    std::size_t m_sectionsInUse = 1;
};

} // namespace
} // namespace leto::document::syntaxes

namespace leto::document {

Parsed parseProperties(std::string_view text)
{
    auto properties = std::make_unique<syntaxes::PropertiesText>(text, nullptr);
    if (auto fault = properties->read())
        return tl::unexpected(std::move(*fault));
    properties->learnStyle();
    return properties;
}

Parsed streamProperties(std::string_view text, NodeSink &sink)
{
    auto properties = std::make_unique<syntaxes::PropertiesText>(text, &sink);
    if (auto fault = properties->read())
        return tl::unexpected(std::move(*fault));
    return properties;
}

} // namespace leto::document
