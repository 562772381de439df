#include "core/document/yaml/events.h"

#include "core/document/yaml/scalar_types.h"
#include "core/text/characters.h"

#include <cstring>

namespace leto::document::yaml {

Events::Events(std::string_view text, std::size_t begin, bool takesPlaceholders)
    : m_text(text), m_begin(begin), m_offset(begin)
{
    if (takesPlaceholders)
        hidePlaceholders();
    if (!yaml_parser_initialize(&m_parser))
        throw std::bad_alloc();
    const std::string_view input = m_disguised.empty() ? text.substr(begin) : m_disguised;
    yaml_parser_set_encoding(&m_parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&m_parser, reinterpret_cast<const unsigned char *>(input.empty() ? "" : input.data()),
                                 input.size());
}

Events::~Events()
{
    yaml_event_delete(&m_event);
    yaml_parser_delete(&m_parser);
}

void Events::hidePlaceholders()
{
    // Unicode keeps U+FDD0 to U+FDEF for a program's own use. An escape could spell one too.
    const QByteArray lower = QByteArray(m_text.data(), std::ssize(m_text)).toLower();
    for (char32_t code = 0xFDD0; code <= 0xFDEF && m_standIn.empty(); ++code) {
        appendCharacter(m_standIn, code);
        if (m_text.find(m_standIn) != std::string_view::npos || lower.contains(QByteArray::number(uint{code}, 16)))
            m_standIn.clear();
    }
    if (m_standIn.empty())
        return;
    for (std::size_t at = m_begin; at < m_text.size(); ++at) {
        if (m_text[at] == '@' && (at == m_begin || std::strchr(" \t\r\n[{,", m_text[at - 1]))
            && startsWithPlaceholder(m_text.substr(at)))
            m_disguised += m_standIn;
        else
            m_disguised += m_text[at];
    }
}

const yaml_event_t *Events::next()
{
    yaml_event_delete(&m_event);
    if (yaml_parser_parse(&m_parser, &m_event))
        return &m_event;
    if (m_parser.error == YAML_MEMORY_ERROR)
        throw std::bad_alloc();
    return nullptr;
}

SyntaxFault Events::fault()
{
    const std::string_view text = m_text.substr(m_begin);
    QString message = fill(QObject::tr("The YAML is not valid: %1"), QString::fromUtf8(m_parser.problem));
    if (m_parser.error == YAML_READER_ERROR)
        return faultAt(m_disguised.empty() ? text : m_disguised, m_parser.problem_offset, message);
    const int line = lineOf(m_parser.problem_mark);
    std::string_view rest = text;
    for (int i = 1; i < line; ++i)
        takeLine(rest);
    if (trimmedStart(rest, " ").starts_with('\t'))
        message = QObject::tr("YAML is indented with spaces, not tabs");
    else if (m_parser.context)
        message = fill(QObject::tr("%1 (%2 from line %3)"), message, QString::fromUtf8(m_parser.context),
                       lineOf(m_parser.context_mark));
    return {line, static_cast<int>(m_parser.problem_mark.column) + 1, message};
}

bool Events::isAtPlaceholder()
{
    return m_parser.error == YAML_SCANNER_ERROR
        && startsWithPlaceholder(m_text.substr(offsetOf(m_parser.problem_mark)));
}

std::size_t Events::offsetOf(const yaml_mark_t &mark)
{
    const auto characterHere = [this] { return firstCharacter(m_text.substr(m_offset)); };
    const auto isBreak = [](char32_t code) { return code == 0x85 || code == 0x2028 || code == 0x2029; };
    while (m_index < mark.index && m_offset < m_text.size()) {
        std::uint64_t word = 0;
        if (mark.index - m_index >= sizeof word && m_text.size() - m_offset >= sizeof word) {
            std::memcpy(&word, m_text.data() + m_offset, sizeof word);
            if ((word & 0x8080808080808080) == 0) {
                m_index += sizeof word;
                m_offset += sizeof word;
                continue;
            }
        }
        ++m_index;
        if ((m_text[m_offset] & 0x80) == 0) {
            ++m_offset;
            continue;
        }
        const auto [code, size] = characterHere();
        m_offset += size;
        m_unicodeBreaks += isBreak(code);
    }
    for (; m_index > mark.index; --m_index) {
        --m_offset;
        while (m_offset > m_begin && (m_text[m_offset] & 0xC0) == 0x80)
            --m_offset;
        m_unicodeBreaks -= isBreak(characterHere().code);
    }
    return m_offset;
}

int Events::lineOf(const yaml_mark_t &mark)
{
    offsetOf(mark);
    return static_cast<int>(mark.line) + 1 - m_unicodeBreaks;
}

std::string_view Events::scalarOf(const yaml_event_t &event, std::size_t begin, std::deque<std::string> &decoded) const
{
    std::string_view rest(reinterpret_cast<const char *>(event.data.scalar.value), event.data.scalar.length);
    if (const std::string_view written = m_text.substr(std::min(begin, m_text.size()), rest.size()); written == rest)
        return written;
    std::string &value = decoded.emplace_back();
    for (std::size_t at = 0; !m_standIn.empty() && (at = rest.find(m_standIn)) != std::string_view::npos;) {
        value.append(rest.substr(0, at)) += '@';
        rest.remove_prefix(at + m_standIn.size());
    }
    return value += rest;
}

std::optional<SyntaxFault> findExcessDirective(std::string_view text)
{
    constexpr std::size_t MostBytes = 4096;
    constexpr std::string_view LastBytesOfLineEnds = "\n\r\x85\xA8\xA9";
    std::size_t bytes = 0;
    for (std::size_t at = 0; (at = text.find("%TAG", at)) != std::string_view::npos; ++at) {
        if (at > 0 && LastBytesOfLineEnds.find(text[at - 1]) == std::string_view::npos)
            continue;
        std::string_view rest = text.substr(at);
        bytes += takeLine(rest).size();
        if (bytes > MostBytes)
            return faultAt(text, at,
                           fill(QObject::tr("The tag directives are longer than the limit of %1 bytes"), MostBytes));
    }
    return std::nullopt;
}

} // namespace leto::document::yaml
