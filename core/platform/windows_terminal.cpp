#include "core/platform/terminal.h"
#include "core/platform/windows_text.h"

#include <QString>

#include <windows.h>

#include <io.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <iostream>

namespace leto::platform {
namespace {

HANDLE handleOf(std::FILE *stream)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return _fileno(stream) < 0 ? INVALID_HANDLE_VALUE : reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

std::optional<DWORD> consoleMode(std::FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode) ? std::optional(mode) : std::nullopt;
}

std::string readConsoleLine()
{
    constexpr wchar_t EndOfInput = L'\x1a';
    std::wstring line;
    while (!line.ends_with(L'\n')) {
        std::array<wchar_t, 4096> buffer{};
        DWORD count = 0;
        // Ctrl+C ends the read with nothing.
        if (!ReadConsoleW(handleOf(stdin), buffer.data(), buffer.size(), &count, nullptr) || count == 0)
            return {};
        line.append(buffer.data(), count);
    }
    if (line.ends_with(L"\r\n"))
        line.erase(line.size() - 2, 1);
    // Without an echo, the console does not show the line's end either.
    if ((consoleMode(stdin).value_or(0) & ENABLE_ECHO_INPUT) == 0 && isTerminal(stderr))
        writeText(stderr, "\n");
    return line.starts_with(EndOfInput) ? std::string() : utf8Of(line);
}

} // namespace

bool isTerminal(std::FILE *stream)
{
    // Not _isatty(), which is also true of NUL.
    return consoleMode(stream).has_value();
}

bool enableColour(std::FILE *stream)
{
    const std::optional<DWORD> mode = consoleMode(stream);
    return mode && SetConsoleMode(handleOf(stream), *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::optional<std::size_t> terminalWidth(std::FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (!GetConsoleScreenBufferInfo(handleOf(stream), &screen))
        return std::nullopt;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

std::size_t columnsOf(char32_t character)
{
    // Windows has no wcwidth(). These are Unicode's wide blocks: Hangul, CJK, the full-width forms and emoji.
    constexpr std::array<std::pair<char32_t, char32_t>, 10> Wide{{{0x1100, 0x115F},
                                                                  {0x2E80, 0xA4CF},
                                                                  {0xAC00, 0xD7A3},
                                                                  {0xF900, 0xFAFF},
                                                                  {0xFE30, 0xFE6F},
                                                                  {0xFF01, 0xFF60},
                                                                  {0xFFE0, 0xFFE6},
                                                                  {0x1F300, 0x1F6FF},
                                                                  {0x1F900, 0x1FAFF},
                                                                  {0x20000, 0x3FFFD}}};
    const QChar::Category category = QChar::category(character);
    if (category == QChar::Mark_NonSpacing || category == QChar::Mark_Enclosing || category == QChar::Other_Format)
        return 0;
    const auto holds = [character](const auto &block) { return character >= block.first && character <= block.second; };
    return std::ranges::any_of(Wide, holds) ? 2 : 1;
}

bool writeText(std::FILE *stream, std::string_view text)
{
    if (!isTerminal(stream))
        return std::fwrite(text.data(), 1, text.size(), stream) == text.size();
    const std::wstring wide = QString::fromUtf8(text.data(), std::ssize(text)).toStdWString();
    DWORD written = 0;
    errno = EIO;
    return WriteConsoleW(handleOf(stream), wide.data(), wide.size(), &written, nullptr);
}

std::string readLine()
{
    if (isTerminal(stdin))
        return readConsoleLine();
    std::string line;
    return std::getline(std::cin, line).eof() || !std::cin ? line : line + '\n';
}

HiddenInput::HiddenInput() : m_previousMode(consoleMode(stdin))
{
    if (m_previousMode)
        SetConsoleMode(handleOf(stdin), *m_previousMode & ~DWORD{ENABLE_ECHO_INPUT});
}

HiddenInput::~HiddenInput()
{
    if (m_previousMode)
        SetConsoleMode(handleOf(stdin), *m_previousMode);
}

} // namespace leto::platform
