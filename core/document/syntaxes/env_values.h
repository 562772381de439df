#pragma once

#include "core/document/syntaxes/place.h"

/// One assignment of a .env file, as a shell reads it and as Node's dotenv does. Neither expands variables here.
namespace leto::document::syntaxes {

/// The size of the blank that starts a text, or 0. Blanks are what JavaScript trims, short of line ends.
std::size_t envBlankSize(std::string_view text);

bool isEnvKeyCharacter(char c);

struct Assignment {
    Span key;
    /// With its quotes.
    Span written;
    std::string value;
};

class AssignmentReader {
public:
    /// `lineEnd` is that of the file.
    AssignmentReader(std::string_view text, EnvDialect dialect, std::string_view lineEnd)
        : m_text(text), m_dialect(dialect), m_isCrLf(lineEnd == "\r\n")
    {
    }

    /// Nothing if no assignment starts there. One that a shell would not take for one is read as Node does.
    std::optional<Assignment> read(std::size_t at);

private:
    std::size_t afterEnvBlanks(std::size_t at) const;
    Span wordAt(std::size_t at) const;
    std::optional<Span> keyAt(std::size_t at) const;
    bool endsValue(std::size_t at) const;
    bool goesOnForNode(Span written) const;

    Assignment readAsNode(Span key, std::size_t at) const;
    std::size_t findClosingQuote(std::size_t open) const;

    std::optional<Assignment> readAsShell(Span key);
    /// These append what starts at `at` to the value, and return where it ends, or None if it does not.
    std::size_t readQuoted(std::size_t at, bool spansLines, std::string &value);
    std::size_t readSubstitution(std::size_t at, std::string &value) const;

    std::string_view m_text;
    EnvDialect m_dialect;
    bool m_isCrLf;
    /// How far quotes have been followed. No line is searched twice for the end of one, which keeps reading linear.
    std::size_t m_searched = 0;
};

} // namespace leto::document::syntaxes
