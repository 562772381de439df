#include "app/cli/output.h"

#include "core/formats/json/json_writer.h"
#include "core/platform/file_system.h"
#include "core/platform/terminal.h"
#include "core/text/characters.h"

#include <cerrno>

namespace leto::cli {

Output::Output(std::FILE *file)
    : m_file(file), m_isTerminal(platform::isTerminal(file)),
      m_hasColour(qEnvironmentVariableIsEmpty("NO_COLOR") && qgetenv("TERM") != "dumb" && platform::enableColour(file))
{
}

std::optional<std::size_t> Output::width() const
{
    return platform::terminalWidth(m_file);
}

void Output::write(std::string_view text)
{
    if (!text.empty() && !m_heading.empty())
        line(std::exchange(m_heading, {}));
    if (!text.empty() && m_errorNumber == 0 && !platform::writeText(m_file, text))
        m_errorNumber = errno;
}

void Output::line(std::string_view text)
{
    write(std::string(text) + '\n');
}

void Output::data(std::string_view text)
{
    if (!m_isTerminal)
        return write(text);
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\t\n"), text.size());
        const std::string_view separator = text.substr(end, 1);
        const bool endsInCrLf = separator == "\n" && end > 0 && text[end - 1] == '\r';
        write(toUtf8(printable(text.substr(0, endsInCrLf ? end - 1 : end))).append(separator));
        text.remove_prefix(end + separator.size());
    }
}

Result<> Output::flush()
{
    if (std::fflush(m_file) != 0 && m_errorNumber == 0)
        m_errorNumber = errno;
    if (m_errorNumber == 0)
        return {};
    return fail(ErrorKind::Unavailable, QObject::tr("Cannot write the output: %1"),
                platform::describe({m_errorNumber, std::generic_category()}));
}

std::string Output::toned(Tone tone, std::string_view text) const
{
    return styled(styleOf(tone).ansi, text);
}

std::string Output::emphasised(Tone tone, std::string_view text) const
{
    return styled(std::string(styleOf(tone).ansi) + ";1;4", text);
}

std::string Output::bold(std::string_view text) const
{
    return styled("1", text);
}

std::string Output::quiet(std::string_view text) const
{
    return styled("2", text);
}

std::string Output::styled(std::string_view parameters, std::string_view text) const
{
    if (!m_hasColour || text.empty())
        return std::string(text);
    return std::string("\x1b[").append(parameters).append("m").append(text).append("\x1b[0m");
}

bool needsQuotes(std::string_view text)
{
    if (text.empty() || text.front() == ' ' || text.back() == ' ' || text.front() == '"')
        return true;
    std::string escaped;
    appendEscaped(escaped, text, {});
    return escaped != text;
}

std::string shown(std::string_view text)
{
    if (!needsQuotes(text))
        return std::string(text);
    std::string quoted;
    appendJsonString(quoted, text);
    return quoted;
}

std::size_t displayWidth(std::string_view text)
{
    std::size_t width = 0;
    while (!text.empty()) {
        if (text.front() == '\x1b') {
            text.remove_prefix(std::min(text.find('m'), text.size() - 1) + 1);
            continue;
        }
        const Character character = firstCharacter(text);
        width += character.size == 1 ? 1 : platform::columnsOf(character.code);
        text.remove_prefix(character.size);
    }
    return width;
}

} // namespace leto::cli
