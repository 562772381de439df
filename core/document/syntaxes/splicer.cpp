#include "core/document/syntaxes/splicer.h"

#include "core/document/syntaxes/comments.h"

#include <algorithm>
#include <tuple>

namespace leto::document::syntaxes {

Splicer::Splicer(std::string_view text, std::string_view sign, std::string_view signs)
    : m_text(text), m_sign(sign), m_signs(signs), m_lineEnd(lineEndOf(text))
{
}

void Splicer::replace(Span span, std::string text)
{
    if (!isEmpty(span) || !text.empty())
        m_parts.push_back({{span, std::move(text)}, Rank::InLine});
}

void Splicer::insertLines(std::size_t at, std::string lines)
{
    if (!lines.empty())
        m_parts.push_back({{{at, at}, std::move(lines)}, Rank::Lines});
}

void Splicer::removeLines(Span lines)
{
    m_parts.push_back({{lines, {}}, Rank::Lines});
}

std::string Splicer::linesOf(std::string_view indent, std::string_view content, std::string_view above,
                             const std::string &beside) const
{
    std::string lines = commentLines(above, m_sign, indent, m_lineEnd).append(indent).append(content);
    if (!beside.empty())
        lines.append(" ").append(commentBeside(beside, m_sign));
    return lines.append(m_lineEnd);
}

Result<> Splicer::setComments(const Place &place, const Node &node)
{
    if (!node.hasNewComment || setComments(place, node.above, node.beside) || node.mark == Mark::Replaced)
        return {};
    return fail(ErrorKind::Invalid, QObject::tr("A key that shares its line cannot have that comment"));
}

bool Splicer::setComments(const Place &place, std::string_view above, const std::string &beside)
{
    const std::string_view oldAbove = slice(m_text, place.above);
    const std::string_view oldBeside = slice(m_text, place.beside);
    const bool changesAbove = above != readComment(oldAbove);
    const bool changesBeside = beside != readComment(oldBeside);
    const bool endsLine = place.endsLine() && (isEmpty(place.beside) || place.beside.end == place.end);
    if ((changesAbove && !place.startsLine()) || (changesBeside && !endsLine && m_sign != "//"))
        return false;

    if (changesAbove) {
        const std::size_t first = oldAbove.find_first_of(m_signs);
        const std::string_view sign = first == None || m_sign.size() > 1 ? m_sign : oldAbove.substr(first, 1);
        m_parts.push_back(
            {{place.above, commentLines(above, sign, slice(m_text, place.indent), m_lineEnd)}, Rank::Comment});
    }
    if (changesBeside && beside.empty()) {
        replace({std::max(beforeBlanks(m_text, place.beside.begin), place.value.end), place.beside.end}, {});
    } else if (changesBeside) {
        const bool isBlock = !endsLine || oldBeside.starts_with("/*");
        std::string written = isBlock ? commentBeside(beside, "/*") + " */" : commentBeside(beside, m_sign);
        if (!oldBeside.empty())
            replace(place.beside, std::move(written));
        else
            insert(endsLine ? place.end : place.value.end, " " + written);
    }
    return true;
}

bool Splicer::isCommentLine(std::size_t lineBegin) const
{
    const std::size_t first = afterBlanks(m_text, lineBegin);
    return first < m_text.size() && m_signs.find(m_text[first]) != None;
}

std::size_t Splicer::lineBefore(std::size_t at) const
{
    return std::max(m_text.substr(0, beforeLineEnd(m_text, at)).find_last_of("\r\n") + 1, startOf(m_text));
}

void Splicer::insertSectionAfter(std::size_t at, const std::string &lines)
{
    std::size_t afterComments = at;
    std::size_t line = at;
    for (; line < m_text.size(); line = afterLineEnd(m_text, endOfLine(m_text, line))) {
        if (isCommentLine(line))
            afterComments = afterLineEnd(m_text, endOfLine(m_text, line));
        else if (afterBlanks(m_text, line) == endOfLine(m_text, line))
            at = afterComments;
        else
            break;
    }
    if (line == m_text.size())
        at = afterComments;
    m_parts.push_back({{{at, at}, std::string(m_lineEnd) + lines}, Rank::Section});
}

void Splicer::insertSectionBefore(const Place &header, const std::string &lines)
{
    m_parts.push_back({{{header.above.begin, header.above.begin}, lines + std::string(m_lineEnd)}, Rank::Section});
}

std::size_t Splicer::startOfSection(const Place &header) const
{
    const std::size_t before = lineBefore(header.above.begin);
    return isLineEnd(m_text[afterBlanks(m_text, before)]) ? before : header.above.begin;
}

void Splicer::removeHeader(const Place &header)
{
    // In two parts, since a new section may go between them.
    if (const std::size_t start = startOfSection(header); start < header.above.begin)
        removeLines(Span{start, header.above.begin});
    removeLines(header);
}

std::string Splicer::gapAfterComment(std::size_t at) const
{
    return std::string(at > startOf(m_text) && isCommentLine(lineBefore(at)) ? m_lineEnd : "");
}

void Splicer::keepOpenEnd()
{
    Span span{m_text.size(), m_text.size()};
    auto first = m_parts.end();
    while (first != m_parts.begin() && first[-1].rank != Rank::InLine && first[-1].splice.span.end == span.begin)
        span.begin = (--first)->splice.span.begin;
    if (first == m_parts.end())
        return;
    std::string lines(isEmpty(span) ? m_lineEnd : "");
    for (auto part = first; part != m_parts.end(); ++part)
        lines += part->splice.text;
    m_parts.erase(first, m_parts.end());
    // An empty line that becomes the last one keeps its end, without which it would be gone.
    const std::size_t lastEnd = beforeLineEnd(m_text, span.begin);
    if (lines.empty() && (lastEnd == 0 || !isLineEnd(m_text[lastEnd - 1])))
        span.begin = std::max(lastEnd, m_parts.empty() ? 0 : m_parts.back().splice.span.end);
    lines.resize(beforeLineEnd(lines, lines.size()));
    m_parts.push_back({{span, std::move(lines)}, Rank::Lines});
}

std::vector<Splice> Splicer::take()
{
    std::ranges::stable_sort(m_parts, {}, [](const Part &part) {
        return std::tuple(part.splice.span.begin, !isEmpty(part.splice.span), part.rank);
    });
    const std::size_t start = startOf(m_text);
    // A section that starts the text needs no blank line before it.
    if (!m_parts.empty() && m_parts.front().rank == Rank::Section && m_parts.front().splice.span.begin == start)
        m_parts.front().splice.text.erase(0, afterLineEnd(m_parts.front().splice.text, 0));
    if (m_text.size() > start && !isLineEnd(m_text.back()))
        keepOpenEnd();
    std::vector<Splice> splices;
    splices.reserve(m_parts.size());
    for (Part &part : m_parts)
        splices.push_back(std::move(part.splice));
    return splices;
}

} // namespace leto::document::syntaxes
