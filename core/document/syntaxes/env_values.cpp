#include "core/document/syntaxes/env_values.h"

#include "core/text/characters.h"

#include <utility>

namespace leto::document::syntaxes {
namespace {

bool isEnvQuote(char c)
{
    return c == '"' || c == '\'' || c == '`';
}

std::string_view beforeEnvBlanks(std::string_view text)
{
    while (!text.empty()) {
        std::size_t last = text.size() - 1;
        while (last > 0 && (text[last] & 0xC0) == 0x80)
            --last;
        if (envBlankSize(text.substr(last)) == 0)
            break;
        text = text.substr(0, last);
    }
    return text;
}

std::string unquoteAsNode(std::string_view text)
{
    const bool expandsBreaks = text.starts_with('"');
    if (text.size() > 1 && isEnvQuote(text.front()) && text.front() == text.back())
        text = text.substr(1, text.size() - 2);
    std::string value;
    value.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char next = i + 1 < text.size() ? text[i + 1] : '\0';
        if (expandsBreaks && text[i] == '\\' && (next == 'n' || next == 'r'))
            value += text[++i] == 'n' ? '\n' : '\r';
        else if (text[i] != '\r')
            value += text[i];
        else if (next != '\n')
            value += '\n';
    }
    return value;
}

bool isShellName(std::string_view key)
{
    return key.find('.') == None && key.find('-') == None && (key.front() < '0' || key.front() > '9');
}

} // namespace

std::size_t envBlankSize(std::string_view text)
{
    if (text.front() > ' ' && text.front() <= '~')
        return 0;
    const auto [code, size] = firstCharacter(text);
    return code == 0xFEFF || (QChar::isSpace(code) && code != '\n' && code != '\r' && code != 0x85) ? size : 0;
}

bool isEnvKeyCharacter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.'
        || c == '-';
}

std::size_t AssignmentReader::afterEnvBlanks(std::size_t at) const
{
    for (std::size_t size = 0; at < m_text.size() && (size = envBlankSize(m_text.substr(at))) > 0;)
        at += size;
    return at;
}

Span AssignmentReader::wordAt(std::size_t at) const
{
    Span word{at, at};
    while (word.end < m_text.size() && isEnvKeyCharacter(m_text[word.end]))
        ++word.end;
    return word;
}

/// Whether only a comment follows on the line.
bool AssignmentReader::endsValue(std::size_t at) const
{
    at = afterEnvBlanks(at);
    return at == m_text.size() || m_text[at] == '#' || isLineEnd(m_text[at]);
}

std::optional<Span> AssignmentReader::keyAt(std::size_t at) const
{
    Span key = wordAt(at);
    if (const Span next = wordAt(afterEnvBlanks(key.end)); slice(m_text, key) == "export" && !isEmpty(next))
        key = next;
    const std::string_view rest = m_text.substr(afterEnvBlanks(key.end));
    if (isEmpty(key) || !(rest.starts_with('=') || rest.starts_with(": ") || rest.starts_with(":\t")))
        return std::nullopt;
    return key;
}

/// Whether the value goes on past where a shell ends it, as it does after \' for Node, onto a line that is no
/// assignment.
bool AssignmentReader::goesOnForNode(Span written) const
{
    const std::size_t closing =
        !isEmpty(written) && isEnvQuote(m_text[written.begin]) ? findClosingQuote(written.begin) : None;
    if (closing == None || closing < endOfLine(m_text, written.end))
        return false;
    const std::size_t line = afterEnvBlanks(m_text.find_last_of("\r\n", closing) + 1);
    return m_text[line] != '#' && !keyAt(line);
}

std::optional<Assignment> AssignmentReader::read(std::size_t at)
{
    const auto key = keyAt(at);
    if (!key)
        return std::nullopt;
    if (m_dialect == EnvDialect::Shell && m_text[key->end] == '=' && isShellName(slice(m_text, *key))) {
        if (auto assignment = readAsShell(*key); assignment && !goesOnForNode(assignment->written))
            return assignment;
    }
    return readAsNode(*key, afterEnvBlanks(key->end) + 1);
}

/// The last quote that only a comment follows on its line. A quote after a backslash may lie inside the value; any
/// other may not.
std::size_t AssignmentReader::findClosingQuote(std::size_t open) const
{
    std::size_t closing = None;
    for (std::size_t at = open; (at = m_text.find(m_text[open], at + 1)) != None;) {
        if (endsValue(at + 1))
            closing = at;
        if (m_text[at - 1] != '\\')
            break;
    }
    return closing;
}

Assignment AssignmentReader::readAsNode(Span key, std::size_t at) const
{
    if (endsValue(at)) {
        const bool isSpaced = at > key.end + 1 || m_text[at - 1] == ':';
        at += isSpaced && at < m_text.size() && isBlank(m_text[at]) ? 1 : 0;
        return {key, {at, at}, {}};
    }
    at = afterEnvBlanks(at);
    const std::size_t closing = isEnvQuote(m_text[at]) ? findClosingQuote(at) : None;
    const std::string_view line = slice(m_text, {at, endOfLine(m_text, at)});
    const Span written{at, closing != None ? closing + 1 : at + beforeEnvBlanks(line.substr(0, line.find('#'))).size()};
    return {key, written, unquoteAsNode(slice(m_text, written))};
}

std::size_t AssignmentReader::readQuoted(std::size_t at, bool spansLines, std::string &value)
{
    const char quote = m_text[at];
    const auto isSpecial = [quote](char c) { return c == quote || c == '\\' || isLineEnd(c); };
    for (++at; at < m_text.size() && m_text[at] != quote; ++at) {
        if (const std::size_t end = std::find_if(m_text.begin() + at, m_text.end(), isSpecial) - m_text.begin();
            end > at) {
            value += slice(m_text, {at, end});
            at = end - 1;
            continue;
        }
        const std::string_view rest = m_text.substr(at);
        const bool escapes = quote == '"' && rest.starts_with('\\') && rest.size() > 1;
        if (!spansLines && (rest.front() == '\n' || (escapes && isLineEnd(rest[1]))))
            return None;
        if (escapes && (rest[1] == '\n' || (m_isCrLf && rest.substr(1).starts_with("\r\n"))))
            at = afterLineEnd(m_text, at + 1) - 1;
        else if (escapes && std::string_view("$`\"\\").find(rest[1]) != None)
            value += m_text[++at];
        else if (!m_isCrLf || !rest.starts_with("\r\n"))
            value += rest.front();
    }
    m_searched = std::max(m_searched, at);
    return at < m_text.size() ? at + 1 : None;
}

std::size_t AssignmentReader::readSubstitution(std::size_t at, std::string &value) const
{
    const std::size_t begin = at;
    const char open = m_text[at] == '`' ? '`' : m_text[++at];
    const char close = open == '(' ? ')' : open == '{' ? '}' : '`';
    int depth = 1;
    while (depth > 0 && ++at < m_text.size() && !isLineEnd(m_text[at]))
        depth += m_text[at] == close ? -1 : m_text[at] == open ? 1 : 0;
    if (depth > 0)
        return None;
    value += slice(m_text, {begin, at + 1});
    return at + 1;
}

std::optional<Assignment> AssignmentReader::readAsShell(Span key)
{
    Assignment assignment{key, {key.end + 1, key.end + 1}, {}};
    std::size_t &at = assignment.written.end;
    const bool isNewGround = at >= m_searched;
    // The apostrophe of A=it's does not swallow the lines below it.
    const bool spansLines = isNewGround && at < m_text.size() && (m_text[at] == '"' || m_text[at] == '\'');
    while (at < m_text.size() && !isBlank(m_text[at]) && !isLineEnd(m_text[at])) {
        const std::string_view rest = m_text.substr(at);
        if (rest.starts_with('"') || rest.starts_with('\'')) {
            at = readQuoted(at, spansLines, assignment.value);
        } else if (rest.starts_with('`') || rest.starts_with("$(") || rest.starts_with("${")) {
            at = readSubstitution(at, assignment.value);
        } else if (!rest.starts_with('\\') || rest.size() == 1) {
            const std::size_t end = std::max(wordAt(at).end, at + 1);
            assignment.value += slice(m_text, {std::exchange(at, end), end});
        } else if (isLineEnd(rest[1])) {
            at = isNewGround ? afterLineEnd(m_text, at + 1) : None;
            m_searched = std::max(m_searched, isNewGround ? at : 0);
        } else {
            assignment.value += rest[1];
            at += 2;
        }
    }
    if (at == None || !endsValue(at))
        return std::nullopt;
    return assignment;
}

} // namespace leto::document::syntaxes
