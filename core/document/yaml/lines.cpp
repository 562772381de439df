#include "core/document/yaml/lines.h"

#include <algorithm>

namespace leto::document::yaml {
namespace {

constexpr std::array<std::string_view, 3> UnicodeBreaks{"\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"};

} // namespace

Lines::Lines(std::string_view text) : m_text(text), m_begin(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)
{
    constexpr std::size_t None = std::string_view::npos;
    const std::size_t firstReturn = text.find('\r');
    if (firstReturn < text.find('\n'))
        m_newline = (*this)[firstReturn + 1] == '\n' ? "\r\n" : "\r";
    m_hasRareBreaks = std::ranges::any_of(UnicodeBreaks, [&](std::string_view end) { return text.find(end) != None; });
    for (std::size_t at = firstReturn; at != None && !m_hasRareBreaks; at = text.find('\r', at + 1))
        m_hasRareBreaks = (*this)[at + 1] != '\n';
}

std::string_view Lines::operator[](Span span) const
{
    return span.begin < std::min(span.end, size()) ? m_text.substr(span.begin, span.end - span.begin) : "";
}

std::size_t Lines::breakAt(std::size_t at) const
{
    const char first = (*this)[at];
    if (first == '\n' || first == '\r')
        return first == '\r' && (*this)[at + 1] == '\n' ? 2 : 1;
    if (m_hasRareBreaks && (first == '\xC2' || first == '\xE2')) {
        for (const std::string_view end : UnicodeBreaks) {
            if (m_text.substr(at).starts_with(end))
                return end.size();
        }
    }
    return 0;
}

std::size_t Lines::breakBefore(std::size_t at) const
{
    const char last = (*this)[at - 1];
    if (last == '\n' || last == '\r')
        return last == '\n' && (*this)[at - 2] == '\r' ? 2 : 1;
    if (m_hasRareBreaks) {
        for (const std::string_view end : UnicodeBreaks) {
            if (m_text.substr(0, at).ends_with(end))
                return end.size();
        }
    }
    return 0;
}

std::size_t Lines::startOf(std::size_t at) const
{
    while (!isStart(at))
        --at;
    return at;
}

std::size_t Lines::endOf(std::size_t at) const
{
    if (m_hasRareBreaks) {
        while (!isEnd(at))
            ++at;
        return at;
    }
    const std::size_t end = std::min(m_text.find('\n', at), size());
    return end > at && m_text[end - 1] == '\r' ? end - 1 : end;
}

std::size_t Lines::after(std::size_t at) const
{
    const std::size_t end = endOf(at);
    return end + breakAt(end);
}

std::size_t Lines::afterBlanks(std::size_t at) const
{
    while (at < size() && (m_text[at] == ' ' || m_text[at] == '\t'))
        ++at;
    return at;
}

std::size_t Lines::beforeBlanks(std::size_t at) const
{
    while ((*this)[at - 1] == ' ' || (*this)[at - 1] == '\t')
        --at;
    return at;
}

int Lines::spacesAt(std::size_t at) const
{
    int count = 0;
    while ((*this)[at + count] == ' ')
        ++count;
    return count;
}

std::size_t Lines::nextToken(std::size_t at) const
{
    while (true) {
        at = afterBlanks(at);
        if ((*this)[at] != '#' && breakAt(at) == 0)
            return at;
        at = after(at);
    }
}

} // namespace leto::document::yaml
