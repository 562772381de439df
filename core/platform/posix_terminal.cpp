#include "core/platform/terminal.h"

#include <cwchar>
#include <iostream>

#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace leto::platform {

bool isTerminal(std::FILE *stream)
{
    return ::isatty(fileno(stream)) != 0;
}

bool enableColour(std::FILE *stream)
{
    return isTerminal(stream);
}

std::optional<std::size_t> terminalWidth(std::FILE *stream)
{
    winsize size{};
    if (::ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0)
        return std::nullopt;
    return size.ws_col;
}

std::size_t columnsOf(char32_t character)
{
    const int columns = ::wcwidth(static_cast<wchar_t>(character));
    return columns < 0 ? 1 : columns;
}

bool writeText(std::FILE *stream, std::string_view text)
{
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

std::string readLine()
{
    std::string line;
    return std::getline(std::cin, line).eof() || !std::cin ? line : line + '\n';
}

HiddenInput::HiddenInput()
{
    termios settings{};
    if (::tcgetattr(STDIN_FILENO, &settings) != 0)
        return;
    m_previousMode = settings.c_lflag;
    settings.c_lflag = (settings.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
    ::tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

HiddenInput::~HiddenInput()
{
    termios settings{};
    if (!m_previousMode || ::tcgetattr(STDIN_FILENO, &settings) != 0)
        return;
    settings.c_lflag = static_cast<tcflag_t>(*m_previousMode);
    ::tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

} // namespace leto::platform
