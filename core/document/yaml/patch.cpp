#include "core/document/yaml/patch.h"

#include "core/document/yaml/nodes.h"

#include <algorithm>

namespace leto::document::yaml {

Writer Patch::writerIn(PlaceId collection, std::optional<std::size_t> nextLine)
{
    const Lines &text = m_layout.text;
    const int indent = collection == NoPlace ? 0 : m_layout.places[collection].indent;
    const bool takesBlockScalars = nextLine && !m_removesMembers && text.isStart(*nextLine)
        && endOfLinesTaken(*nextLine, indent + 1, false) == *nextLine;
    return {m_habits.of(collection), text.newline(), takesBlockScalars};
}

std::size_t Patch::endOfLinesTaken(std::size_t line, int indent, bool keepsBlankLines) const
{
    const Lines &text = m_layout.text;
    std::size_t end = line;
    for (; line < text.size(); line = text.after(line)) {
        const int spaces = text.spacesAt(line);
        const std::size_t first = text.afterBlanks(line);
        const bool hasTab = first != line + spaces;
        if (!text.isEnd(first) && (text[first] != '#' || (spaces < indent && !hasTab)))
            break;
        if (keepsBlankLines || hasTab || spaces > indent || text[first] == '#')
            end = text.after(line);
    }
    return end;
}

void Patch::replace(Span span, std::string text, Rank rank)
{
    if (span.begin < span.end || !text.empty())
        m_parts.push_back({{{span.begin, std::max(span.begin, span.end)}, std::move(text)}, rank});
}

void Patch::insertLines(std::size_t line, int indent, std::string_view text, Rank rank)
{
    m_parts.push_back({{{line, line}, std::string(indent, ' ').append(text).append(m_layout.text.newline())}, rank});
}

void Patch::removeLines(Span lines)
{
    if (lines.begin < lines.end)
        m_parts.push_back({{lines, {}}, Rank::LinesAfter});
}

void Patch::removeMemberLines(const Place &member)
{
    std::size_t from = member.commentsBegin;
    removeUpToLooseComments(member, from);
    removeLines({from, m_layout.text.after(member.end)});
}

void Patch::removeUpToLooseComments(const Place &place, std::size_t &from)
{
    const Lines &text = m_layout.text;
    std::size_t end = place.propertiesEnd;
    for (const Place *member = m_layout.find(place.firstMember); member && place.style == Style::Block;
         member = m_layout.find(member->nextMember)) {
        if (const Span gap{text.after(end), member->commentsBegin}; text[gap].find('#') != std::string_view::npos) {
            removeLines({from, gap.begin});
            from = gap.end;
        }
        removeUpToLooseComments(*member, from);
        end = member->end;
    }
}

void Patch::setCommentAbove(const Place &member, std::string_view comment)
{
    m_commentsAbove[member.lineBegin] = {&member, std::string(comment)};
}

std::string Patch::commentAbove(const Place &member) const
{
    const auto set = m_commentsAbove.find(member.lineBegin);
    return set == m_commentsAbove.end() ? commentAboveOf(m_layout, member) : set->second.second;
}

void Patch::writeCommentAbove(const Place &member, std::string_view comment)
{
    const Lines &text = m_layout.text;
    removeLines({member.commentsBegin, member.lineBegin});
    if (comment.empty())
        return;
    const Writer writer = writerIn(member.parent);
    if (!text.isStart(member.lineBegin)) {
        // No comment above this line is the member's, so it moves to a line of its own.
        const int indent = m_layout.indentAround(member) + 3;
        replace({text.beforeBlanks(member.start), member.start},
                writer.lineBreak(indent) + writer.commentAbove(comment, indent), Rank::Opening);
        return;
    }
    const int indent = text.spacesAt(member.lineBegin);
    std::string lines = writer.commentAbove(comment, indent);
    lines.resize(lines.size() - writer.lineBreak(indent).size());
    insertLines(member.lineBegin, indent, lines, Rank::Above);
}

void Patch::setCommentBeside(const Place &member, std::string_view comment)
{
    const Lines &text = m_layout.text;
    const Span old = m_layout.commentBeside(member);
    const std::string written = Writer::commentBeside(comment);
    if (old.begin != old.end && !comment.empty())
        replace(old, written.substr(1));
    else if (old.begin != old.end)
        replace({std::max(text.beforeBlanks(old.begin), member.headEnd), old.end}, "");
    else if (const std::size_t next = text.afterBlanks(old.end); !comment.empty())
        replace({old.end, next},
                text.isEnd(next) ? written
                                 : written + writerIn(member.parent).lineBreak(m_layout.indentAround(member) + 3),
                Rank::Beside);
}

std::vector<Splice> Patch::takeSplices()
{
    for (const auto &[line, comment] : m_commentsAbove)
        writeCommentAbove(*comment.first, comment.second);
    const auto starting =
        std::ranges::stable_partition(m_parts, [](const Part &part) { return part.rank < Rank::LinesBefore; });
    std::ranges::reverse(starting);
    std::ranges::stable_sort(m_parts, {}, [](const Part &part) {
        return std::tuple(part.splice.span.begin, part.splice.span.end, part.rank);
    });
    joinLines();
    protectBlockScalars();
    keepOpenEnd();
    std::vector<Splice> splices;
    splices.reserve(m_parts.size());
    for (Part &part : m_parts) {
        // Two neighbours may both have claimed the blanks between them.
        Span &span = part.splice.span;
        span.begin = std::max(span.begin, splices.empty() ? 0 : splices.back().span.end);
        span.end = std::max(span.end, span.begin);
        splices.push_back(std::move(part.splice));
    }
    return splices;
}

void Patch::joinLines()
{
    std::vector<Part> joined;
    for (Part &part : m_parts) {
        Part *last = joined.empty() ? nullptr : &joined.back();
        if (last && last->isLines() && part.isLines() && last->splice.span.end >= part.splice.span.begin) {
            last->splice.span.end = std::max(last->splice.span.end, part.splice.span.end);
            last->splice.text += part.splice.text;
        } else {
            joined.push_back(std::move(part));
        }
    }
    m_parts = std::move(joined);
}

const Place *Patch::blockScalarAbove(std::size_t line) const
{
    const auto later = std::ranges::upper_bound(m_layout.blockScalars, line, {},
                                                [this](PlaceId id) { return m_layout.places[id].end; });
    if (later == m_layout.blockScalars.begin())
        return nullptr;
    const Place &scalar = m_layout.places[*std::prev(later)];
    const bool isNext = m_layout.text[{scalar.end, line}].find_first_not_of(" \r\n") == std::string_view::npos;
    return isNext ? &scalar : nullptr;
}

void Patch::protectBlockScalars()
{
    // What follows a removed member, indented below it, goes with it.
    const Place *scalar = nullptr;
    for (std::size_t i = 0; i < m_parts.size(); ++i) {
        Splice &splice = m_parts[i].splice;
        const bool continues = scalar && m_parts[i - 1].splice.span.end <= splice.span.begin
            && m_layout.text[{m_parts[i - 1].splice.span.end, splice.span.begin}].find_first_not_of(" \r\n")
                == std::string_view::npos;
        if (!m_parts[i].isLines() || !splice.text.empty())
            scalar = nullptr;
        else if (!continues)
            scalar = blockScalarAbove(splice.span.begin);
        if (!scalar)
            continue;
        const int indent = scalar->indent > 0 ? scalar->indent : m_layout.indentAround(*scalar) + 1;
        splice.span.end = std::min(endOfLinesTaken(splice.span.end, indent, scalar->keepsBlankLines),
                                   i + 1 < m_parts.size() ? m_parts[i + 1].splice.span.begin : m_layout.text.size());
    }
    joinLines();
}

void Patch::keepOpenEnd()
{
    const Lines &text = m_layout.text;
    if (text.isStart(text.size()) || m_parts.empty() || !m_parts.back().isLines()
        || m_parts.back().splice.span.end != text.size())
        return;
    Splice &last = m_parts.back().splice;
    const Place *scalar = blockScalarAbove(last.span.begin);
    if (last.text.empty()) {
        if (!scalar && !text.isFirstOnLine(last.span.begin - text.breakBefore(last.span.begin)))
            last.span.begin -= text.breakBefore(last.span.begin);
        return;
    }
    last.text.resize(last.text.size() - text.newline().size());
    if (last.span.begin < text.size())
        return;
    last.text.insert(0, text.newline());

    // The last line of a block scalar gets a line end, which must not become part of its value. If that line is blank,
    // readers disagree on the value, and the edit is left to be refused.
    if (!scalar || text.isFirstOnLine(text.size()) || scalar->value.ends_with('\n')
        || (m_parts.size() > 1 && m_parts[m_parts.size() - 2].splice.span.end > scalar->begin))
        return;
    std::string header(text[{scalar->begin, scalar->headEnd}]);
    std::erase_if(header, [](char sign) { return sign == '+' || sign == '-'; });
    m_parts.insert(m_parts.end() - 1, {{{scalar->begin, scalar->headEnd}, header + '-'}, Rank::Value});
}

} // namespace leto::document::yaml
