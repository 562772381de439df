#pragma once

#include <QtGlobal>

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace leto::platform {

bool isTerminal(std::FILE *stream);
/// Whether the stream is a terminal that shows colours. A console on Windows is asked to.
bool enableColour(std::FILE *stream);
/// In columns. Nothing if the stream is no terminal, or one that does not say.
std::optional<std::size_t> terminalWidth(std::FILE *stream);
/// How many columns a terminal gives the character: 0, 1 or 2.
std::size_t columnsOf(char32_t character);

/// Writes UTF-8, whatever code page a console has. If it returns false, errno says why.
bool writeText(std::FILE *stream, std::string_view text);
/// The next line of standard input, as UTF-8 and with its line feed if it has one. Empty at the end of the input.
std::string readLine();

/// While it lives, a terminal on standard input echoes nothing but line ends.
class HiddenInput {
public:
    HiddenInput();
    ~HiddenInput();
    Q_DISABLE_COPY_MOVE(HiddenInput)

private:
    std::optional<unsigned long> m_previousMode;
};

} // namespace leto::platform
