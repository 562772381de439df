#include "core/document/syntaxes/scanner.h"

#include "core/text/characters.h"

namespace leto::document::syntaxes {

Scanner::Scanner(std::string_view text, Style style) : m_text(text), m_style(style), m_at(startOf(text))
{
    beginLine();
}

void Scanner::beginLine()
{
    m_indent.begin = m_at;
    skipBlanks();
    m_indent.end = m_at;
    m_lineHasToken = m_lineHasComment = false;
}

void Scanner::moveTo(std::size_t position)
{
    const std::string_view token = slice(m_text, {m_at, position});
    if (const int ends = countLineEnds(token); ends > 0) {
        m_line += ends;
        m_indent.begin = m_at + token.find_last_of("\r\n") + 1;
        m_indent.end = afterBlanks(m_text, m_indent.begin);
    }
    m_at = position;
    m_lineHasToken = true;
    m_commentsBegin = None;
}

bool Scanner::take(char c)
{
    if (atEnd() || peek() != c)
        return false;
    moveTo(m_at + 1);
    return true;
}

void Scanner::skipBlanks()
{
    if (!m_style.blankSize) {
        m_at = afterBlanks(m_text, m_at);
        return;
    }
    for (std::size_t size = 0; !atEnd() && (size = m_style.blankSize(rest())) > 0;)
        m_at += size;
}

std::size_t Scanner::commentEnd() const
{
    if (atEnd() || m_style.signs.find(peek()) == None)
        return m_at;
    if (!rest().starts_with("/*"))
        return endOfLine(m_text, m_at);
    const std::size_t close = m_text.find("*/", m_at + 2);
    return close == None ? m_text.size() : close + 2;
}

void Scanner::skipGap()
{
    for (skipBlanks(); !atEnd(); skipBlanks()) {
        if (isLineEnd(peek())) {
            if (!m_lineHasComment)
                m_commentsBegin = None;
            m_at = afterLineEnd(m_text, m_at);
            ++m_line;
            beginLine();
        } else if (const std::size_t end = commentEnd(); end > m_at) {
            const bool hadToken = m_lineHasToken;
            const std::size_t first = hadToken ? None : std::min(m_commentsBegin, m_indent.begin);
            moveTo(end);
            m_commentsBegin = first;
            m_lineHasToken = hadToken;
            m_lineHasComment = m_hasSeenComment = true;
        } else {
            return;
        }
    }
}

Place Scanner::beginPlace() const
{
    Place place{.indent = m_indent, .begin = m_at, .key = {m_at, m_at}};
    place.above = {place.startsLine() ? std::min(m_commentsBegin, m_indent.begin) : m_indent.begin, m_indent.begin};
    return place;
}

void Scanner::takeBeside(Place &place)
{
    const std::size_t end = commentEnd();
    if (end == m_at)
        return;
    // A block comment that more follows on its line is about that, unless it is a comma or a bracket.
    const std::size_t next = afterBlanks(m_text, end);
    if (next < m_text.size() && std::string_view("\r\n,]}/").find(m_text[next]) == None)
        return;
    place.beside = {m_at, beforeBlanks(m_text, end)};
    place.end = place.beside.end;
    m_hasSeenComment = true;
    moveTo(end);
    skipBlanks();
}

void Scanner::endPlace(Place &place)
{
    place.end = m_at;
    skipBlanks();
    takeBeside(place);
    if (atEnd() || isLineEnd(peek()))
        place.nextLine = afterLineEnd(m_text, m_at);
}

void Scanner::endMember(Place &place)
{
    endPlace(place);
    if (take(',')) {
        place.comma = m_at - 1;
        endPlace(place);
        return;
    }
    skipGap();
    if (take(','))
        place.comma = m_at - 1;
}

} // namespace leto::document::syntaxes
