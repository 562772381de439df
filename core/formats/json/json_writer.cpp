#include "core/formats/json/json_writer.h"

#include "core/text/characters.h"

#include <algorithm>
#include <utility>

namespace leto {

void appendJsonString(std::string &out, std::string_view text)
{
    out += '"';
    appendEscaped(out, text, R"("\)");
    out += '"';
}

JsonWriter &JsonWriter::key(std::string_view name)
{
    value(name);
    m_text += ':';
    if (m_style != JsonStyle::Compact)
        m_text += ' ';
    m_followsKey = true;
    return *this;
}

JsonWriter &JsonWriter::value(std::string_view text)
{
    separate();
    appendJsonString(m_text, text);
    return *this;
}

JsonWriter &JsonWriter::raw(std::string_view json)
{
    separate();
    m_text += json;
    return *this;
}

std::string JsonWriter::take()
{
    if (m_style != JsonStyle::Compact)
        m_text += '\n';
    m_isFirst = true;
    return std::exchange(m_text, {});
}

JsonWriter &JsonWriter::begin(char bracket, JsonStyle style)
{
    separate();
    m_text += bracket;
    m_outer.push_back(m_style);
    m_style = std::max(m_style, style);
    m_isFirst = true;
    return *this;
}

JsonWriter &JsonWriter::end(char bracket)
{
    const JsonStyle outer = m_outer.back();
    m_outer.pop_back();
    if (m_style == JsonStyle::Pretty && !m_isFirst)
        breakLine();
    m_text += bracket;
    m_style = outer;
    m_isFirst = false;
    return *this;
}

void JsonWriter::separate()
{
    if (std::exchange(m_followsKey, false))
        return;
    const bool isFirst = std::exchange(m_isFirst, false);
    if (!isFirst)
        m_text += ',';
    if (m_style == JsonStyle::Pretty && !m_outer.empty())
        breakLine();
    else if (m_style == JsonStyle::Inline && !isFirst)
        m_text += ' ';
}

void JsonWriter::breakLine()
{
    m_text += '\n';
    m_text.append(2 * m_outer.size(), ' ');
}

} // namespace leto
