#include "core/document/syntaxes/comments.h"
#include "core/document/syntaxes/line_text.h"
#include "core/document/syntaxes/scanner.h"
#include "core/text/characters.h"

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <utility>

namespace leto::document::syntaxes {
namespace {

constexpr std::string_view IniSigns = ";#";

bool isIniComment(std::string_view line)
{
    return !line.empty() && IniSigns.find(line.front()) != None;
}

/// Such a line is taken for a key or a section however it is indented, if the key above it has a value on its own line.
bool looksLikeIniStatement(std::string_view line)
{
    return line.find('=') != None || (line.starts_with('[') && line.ends_with(']'));
}

/// A line of a value.
struct ValueLine {
    /// With all that lies between it and the one before: a line end, comment lines and the indent.
    std::string_view written;
    std::string_view text;
};

std::vector<ValueLine> valueLinesOf(std::string_view written)
{
    std::vector<ValueLine> lines;
    std::size_t from = 0;
    for (std::size_t at = 0;; at = afterLineEnd(written, at)) {
        const std::size_t begin = std::exchange(at, endOfLine(written, at));
        const std::string_view line = trimmed(slice(written, {begin, at}));
        if (lines.empty() || !isIniComment(line))
            lines.push_back({slice(written, {std::exchange(from, at), at}), line});
        if (at == written.size())
            return lines;
    }
}

Result<std::vector<std::string_view>> splitIniValue(const Node &node)
{
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; at <= node.value.size(); at += lines.back().size() + 1)
        lines.push_back(std::string_view(node.value).substr(at, node.value.find('\n', at) - at));
    const auto hasOuterSpace = [](std::string_view line) { return trimmed(line, " \t\f\v") != line; };
    if (std::ranges::any_of(lines, hasOuterSpace))
        return fail(
            ErrorKind::Invalid,
            QObject::tr("The value of %1 has spaces at the start or end of a line, which an INI file cannot hold"),
            inQuotes(node.name));
    const auto second = std::find_if(lines.begin() + 1, lines.end(), [](auto line) { return !line.empty(); });
    if (node.value.ends_with('\n') || node.value.find('\r') != None
        || std::any_of(lines.begin() + 1, lines.end(), isIniComment)
        || (second != lines.end() && !lines.front().empty() && looksLikeIniStatement(*second)))
        return fail(ErrorKind::Invalid, QObject::tr("The value of %1 has a line break that an INI file cannot hold"),
                    inQuotes(node.name));
    return lines;
}

/// Reads as Python's configparser does, so a comment takes a whole line and quotation marks are part of a value.
/// Sections of one name are one map.
class IniText final : public LineText {
public:
    IniText(std::string_view text, NodeSink *sink) : LineText(text, 2, false, sink) {}

    std::optional<SyntaxFault> read()
    {
        Scanner scanner(text(), {IniSigns});
        for (scanner.skipGap(); !scanner.atEnd(); scanner.skipGap()) {
            Place place = scanner.beginPlace();
            const int line = scanner.line();
            const bool isHeader = scanner.peek() == '[';
            if (!(isHeader ? readHeader(place) : readKey(place)))
                return SyntaxFault{line, 1,
                                   fill(QObject::tr("%1 is neither a [section] nor a key with its value"),
                                        inQuotes(slice(text(), {place.begin, endOfLine(text(), place.begin)})))};
            scanner.moveTo(place.value.end);
            scanner.endPlace(place);
            const std::string_view name = slice(text(), place.key);
            auto node = makeNode(place, line, std::string(name), isHeader ? std::string() : valueAt(place));
            if (!node)
                return std::move(node.error());
            if (isHeader)
                addHeader(name, std::move(*node));
            else
                addKey(*node);
        }
        endHeader();
        endSections();
        return std::nullopt;
    }

    Result<std::vector<Splice>> splicesFor(std::span<const Node> marked) const override
    {
        const std::size_t sign = places().empty() ? text().find_first_of(IniSigns) : findCommentSign();
        Splicer splicer(text(), sign == None ? ";" : text().substr(sign, 1), IniSigns);
        LETO_CHECK(editRootKeys(splicer, marked.front()));
        LETO_CHECK(editSections(splicer, marked.front()));
        return splicer.take();
    }

private:
    void addKey(Node &key)
    {
        m_firstKey = m_firstKey.value_or(key.place);
        if (m_section)
            m_section->children.push_back(std::move(key));
        else
            addToSection(key);
    }

    void addHeader(std::string_view name, Node header)
    {
        endHeader();
        header.kind = Node::Kind::Map;
        if (NodeSink *sink = enterSection())
            return sink->begin(m_passing.emplace(std::move(header)));
        std::vector<Node> &members = roots.front().children;
        const auto [known, isNew] = m_sections.try_emplace(name, members.size());
        const std::uint32_t place = header.place;
        if (isNew)
            members.push_back(std::move(header));
        m_section = &members[known->second];
        m_headers[m_section->place].push_back(place);
    }

    void endHeader()
    {
        if (m_passing)
            enterSection()->end(*m_passing);
    }

    bool readHeader(Place &place) const
    {
        const std::string_view line = slice(text(), {place.begin, endOfLine(text(), place.begin)});
        for (std::size_t close = 1; (close = line.find(']', close + 1)) != None;) {
            if (const std::string_view rest = trimmedStart(line.substr(close + 1));
                rest.empty() || isIniComment(rest)) {
                place.key = {place.begin + 1, place.begin + close};
                place.value = {place.begin, place.key.end + 1};
                return true;
            }
        }
        return false;
    }

    bool readKey(Place &place) const
    {
        const std::size_t end = beforeBlanks(text(), endOfLine(text(), place.begin));
        const std::size_t sign = slice(text(), {place.begin, end}).find_first_of("=:");
        if (sign == None) {
            place.key.end = end;
            place.value = {end, end};
            return true;
        }
        place.key.end = beforeBlanks(text(), place.begin + sign);
        place.value = {std::min(afterBlanks(text(), place.begin + sign + 1), end), end};
        readContinuation(place);
        return sign > 0;
    }

    void readContinuation(Place &place) const
    {
        bool isCertain = isEmpty(place.value);
        for (std::size_t at = endOfLine(text(), place.value.end); at < text().size();) {
            const std::size_t begin = afterLineEnd(text(), at);
            const std::size_t first = afterBlanks(text(), begin);
            at = endOfLine(text(), first);
            const std::string_view line = trimmed(slice(text(), {first, at}));
            if (line.empty() || isIniComment(line))
                continue;
            if (first - begin <= place.indent.end - place.indent.begin || (!isCertain && looksLikeIniStatement(line)))
                return;
            isCertain = true;
            place.value.end = first + line.size();
        }
    }

    std::string valueAt(const Place &place) const
    {
        const std::vector<ValueLine> lines = valueLinesOf(slice(text(), place.value));
        std::string value(lines.front().text);
        for (const ValueLine &line : std::span(lines).subspan(1))
            value.append("\n").append(line.text);
        return value;
    }

    std::size_t findCommentSign() const
    {
        const auto commented = std::ranges::find_if(places(), [](const Place &place) { return !isEmpty(place.above); });
        return commented == places().end() ? None : text().find_first_of(IniSigns, commented->above.begin);
    }

    /// Lines at the start and end that are as in `old` stay as they are written.
    Result<std::string> writeValue(const Node &node, std::string_view old, std::string_view keyIndent) const
    {
        LETO_TRY(lines, splitIniValue(node));
        const std::vector<ValueLine> oldLines = valueLinesOf(old);
        std::string indent = std::string(keyIndent) + "    ";
        if (oldLines.size() > 1) {
            const std::string_view last = old.substr(old.find_last_of("\r\n") + 1);
            indent = last.substr(0, afterBlanks(last, 0));
        }
        const std::size_t shared = std::min(lines.size(), oldLines.size());
        std::size_t head = 1;
        while (head < shared && lines[head] == oldLines[head].text)
            ++head;
        std::size_t tail = 0;
        while (head + tail < shared && lines.rbegin()[tail] == oldLines.rbegin()[tail].text)
            ++tail;
        std::string written(lines.front());
        for (std::size_t i = 1; i < lines.size(); ++i) {
            if (i < head || i >= lines.size() - tail)
                written += oldLines[i < head ? i : i + oldLines.size() - lines.size()].written;
            else
                written.append(m_lineEnd).append(lines[i].empty() ? "" : indent).append(lines[i]);
        }
        return written;
    }

    Result<Splice> setValue(const Place &place, const Node &node) const override
    {
        const std::string_view old = slice(text(), place.value);
        LETO_TRY(written, writeValue(node, old, slice(text(), place.indent)));
        Splice splice{place.value, std::move(written)};
        const std::string_view separator = slice(text(), {place.key.end, place.value.begin});
        const bool wasBare = old.empty() || isLineEnd(old[std::min(afterBlanks(old, 0), old.size() - 1)]);
        const bool isBare = node.value.empty() || node.value.starts_with('\n');
        // "key = value" is "key =" without its value, and back.
        if (separator.empty())
            splice.text.insert(0, node.value.empty() ? "" : isBare ? " =" : " = ");
        else if (separator.front() != '=' && wasBare && !isBare)
            splice.text.insert(0, " ");
        else if (separator.front() != '=' && !wasBare && isBare && separator.ends_with(' '))
            --splice.span.begin;
        return splice;
    }

    Result<std::string> writeKey(const Place *sibling, const Node &node) const override
    {
        if (node.name.empty() || trimmed(node.name) != node.name || node.name.find_first_of("=:\r\n") != None
            || node.name.starts_with('[') || isIniComment(node.name))
            return fail(ErrorKind::Invalid, QObject::tr("%1 cannot be a key of an INI file"), inQuotes(node.name));
        LETO_TRY(value, writeValue(node, {}, sibling ? slice(text(), sibling->indent) : ""));
        std::string line = node.name + separatorLike(sibling, node.name.size(), usualSeparator());
        if (value.empty() || isLineEnd(value.front()))
            line.resize(beforeBlanks(line, line.size()));
        return line + value;
    }

    const Place *firstKey() const { return m_firstKey ? &places()[*m_firstKey] : nullptr; }

    std::string_view usualSeparator() const
    {
        return firstKey() && slice(text(), {firstKey()->key.end, firstKey()->value.begin}) == "=" ? "=" : " = ";
    }

    bool wasSection(const Node &node) const { return node.mark != Mark::Inserted && m_headers.contains(node.place); }

    /// The keys before the first section. One that becomes a section goes, and a section that becomes one is new.
    Result<> editRootKeys(Splicer &splicer, const Node &root) const
    {
        std::deque<Node> changed;
        std::vector<const Node *> keys;
        for (const Node &child : root.children) {
            const bool wasKey = child.mark != Mark::Inserted && !wasSection(child);
            const bool isKey = child.kind != Node::Kind::Map;
            if (isKey && !wasSection(child)) {
                keys.push_back(&child);
            } else if (isKey || wasKey) {
                keys.push_back(&changed.emplace_back(child));
                changed.back().mark = wasKey ? Mark::Removed : Mark::Inserted;
            }
        }
        const std::size_t start = places().empty() ? text().size() : splicer.startOfSection(places().front());
        LETO_CHECK(editKeys(splicer, keys, start, splicer.gapAfterComment(start)));
        if (!keys.empty() && m_headers.contains(0) && start == places().front().above.begin)
            splicer.insertLines(start, std::string(m_lineEnd));
        return {};
    }

    /// Where the keys that follow a header, or another key, end.
    std::size_t endOfKeysFrom(std::size_t place) const
    {
        while (place + 1 < places().size() && !isHeader(places()[place + 1]))
            ++place;
        return places()[place].nextLine;
    }

    static bool isHeader(const Place &place) { return place.value.begin < place.key.begin; }

    void removeKeysOf(Splicer &splicer, const Node &section) const
    {
        for (const std::uint32_t header : m_headers.at(section.place)) {
            for (std::size_t key = header + 1; key < places().size() && !isHeader(places()[key]); ++key)
                splicer.removeLines(places()[key]);
        }
    }

    Result<std::string> linesOfKeys(const Splicer &splicer, const Node &section) const
    {
        std::string lines;
        for (const Node &key : section.children) {
            LETO_TRY(own, linesOfKey(splicer, firstKey(), key));
            lines += own;
        }
        return lines;
    }

    Result<std::string> linesOfSection(const Splicer &splicer, const Node &section) const
    {
        if (section.name.empty() || section.name.find_first_of("\r\n") != None)
            return fail(ErrorKind::Invalid, QObject::tr("%1 cannot be a section of an INI file"),
                        inQuotes(section.name));
        LETO_TRY(keys, linesOfKeys(splicer, section));
        return splicer.linesOf("", '[' + section.name + ']', section.isLeaf() ? joinedComments(section) : "") + keys;
    }

    Result<> editSection(Splicer &splicer, const Node &section) const
    {
        const Place &header = placeOf(section);
        if (section.mark == Mark::Removed || section.kind != Node::Kind::Map) {
            removeKeysOf(splicer, section);
            for (const std::uint32_t place : m_headers.at(section.place))
                splicer.removeHeader(places()[place]);
            return {};
        }
        if (section.mark == Mark::Replaced) {
            removeKeysOf(splicer, section);
            LETO_TRY(lines, linesOfKeys(splicer, section));
            splicer.insertLines(header.nextLine, std::move(lines));
        } else if (section.mark == Mark::Entered) {
            LETO_CHECK(editKeys(splicer, section, header.nextLine, {}));
        }
        return setComments(splicer, header, section);
    }

    Result<> editSections(Splicer &splicer, const Node &root) const
    {
        // The end of the keys that a new section follows.
        std::optional<std::size_t> previous;
        if (!places().empty() && !isHeader(places().front()))
            previous = endOfKeysFrom(0);
        for (const Node &child : root.children) {
            if (wasSection(child)) {
                LETO_CHECK(editSection(splicer, child));
                previous = endOfKeysFrom(m_headers.at(child.place).back());
            } else if (child.kind == Node::Kind::Map) {
                LETO_TRY(lines, linesOfSection(splicer, child));
                if (previous || places().empty())
                    splicer.insertSectionAfter(previous.value_or(text().size()), lines);
                else
                    splicer.insertSectionBefore(places().front(), lines);
            }
        }
        return {};
    }

    /// By the place of a section's first header, those of all.
    std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> m_headers;
    /// The place of the key that those of a new section take after.
    std::optional<std::uint32_t> m_firstKey;
    std::string_view m_lineEnd = lineEndOf(text());
    /// While reading: the place of each section in the root, and the one that keys go to. With a sink, the last header.
    std::unordered_map<std::string_view, std::size_t> m_sections;
    Node *m_section = nullptr;
    std::optional<Node> m_passing;
};

Parsed readIni(std::string_view text, NodeSink *sink)
{
    auto ini = std::make_unique<IniText>(text, sink);
    if (auto fault = ini->read())
        return tl::unexpected(std::move(*fault));
    return ini;
}

} // namespace
} // namespace leto::document::syntaxes

namespace leto::document {

Parsed parseIni(std::string_view text)
{
    return syntaxes::readIni(text, nullptr);
}

Parsed streamIni(std::string_view text, NodeSink &sink)
{
    return syntaxes::readIni(text, &sink);
}

} // namespace leto::document
