#pragma once

#include <QtGlobal>

#include <cstdio>
#include <optional>

namespace leto::platform {

bool isTerminal(std::FILE *stream);
/// In columns. Nothing if the stream is no terminal, or one that does not say.
std::optional<std::size_t> terminalWidth(std::FILE *stream);
/// How many columns a terminal gives the character: 0, 1 or 2.
std::size_t columnsOf(char32_t character);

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
