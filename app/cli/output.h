#pragma once

#include "core/model/palette.h"

#include <cstdio>

namespace leto::cli {

/// Standard output or standard error. All that is written to it is UTF-8, whatever the locale.
class Output {
public:
    explicit Output(std::FILE *file);

    bool isTerminal() const { return m_isTerminal; }
    /// In columns; unset unless it is a terminal that knows.
    std::optional<std::size_t> width() const;

    /// Text that is safe on a terminal: the program's own, or users' text after shown() or printable().
    void write(std::string_view text);
    void line(std::string_view text = {});
    void line(const QString &text) { line(toUtf8(text)); }
    /// Users' text: exact in a file or pipe, and with control characters made visible on a terminal.
    void data(std::string_view text);
    /// A line to go before whatever is written next, if anything is.
    void setHeading(std::string heading) { m_heading = std::move(heading); }
    /// Fails if any write so far did.
    Result<> flush();

    // These add colour only on a terminal, and not with NO_COLOR.
    std::string toned(Tone tone, std::string_view text) const;
    /// The characters that differ, within toned text.
    std::string emphasised(Tone tone, std::string_view text) const;
    std::string bold(std::string_view text) const;
    std::string quiet(std::string_view text) const;

private:
    std::string styled(std::string_view parameters, std::string_view text) const;

    std::FILE *m_file;
    bool m_isTerminal;
    bool m_hasColour;
    int m_errorNumber = 0;
    std::string m_heading;
};

/// Whether shown() puts the text in quotation marks.
bool needsQuotes(std::string_view text);

/// A key or value on one line, such that different texts look different. It is in quotation marks, with escapes, if it
/// is empty, starts or ends with a space, or holds anything invisible.
std::string shown(std::string_view text);

/// The columns that text takes on a terminal, leaving out colour codes.
std::size_t displayWidth(std::string_view text);

} // namespace leto::cli
