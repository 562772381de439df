#pragma once

#include "core/document/node.h"

namespace leto::document::yaml {

/// A YAML text's lines and what lies between its tokens. As in YAML 1.1, U+0085, U+2028 and U+2029 end a line too.
class Lines {
public:
    explicit Lines(std::string_view text);

    /// After any byte order mark.
    std::size_t begin() const { return m_begin; }
    std::size_t size() const { return m_text.size(); }
    /// 0 beyond the end.
    char operator[](std::size_t at) const { return at < m_text.size() ? m_text[at] : '\0'; }
    std::string_view operator[](Span span) const;
    /// LF, CRLF or CR, as the first line has it.
    std::string_view newline() const { return m_newline; }

    /// The size of the line end that starts or ends here, or 0.
    std::size_t breakAt(std::size_t at) const;
    std::size_t breakBefore(std::size_t at) const;
    bool isEnd(std::size_t at) const { return at >= size() || breakAt(at) > 0; }
    bool isStart(std::size_t at) const { return at <= m_begin || breakBefore(at) > 0; }
    bool isFirstOnLine(std::size_t at) const { return isStart(beforeBlanks(at)); }

    std::size_t startOf(std::size_t at) const;
    std::size_t endOf(std::size_t at) const;
    /// The start of the next line, or the end of the text.
    std::size_t after(std::size_t at) const;

    std::size_t afterBlanks(std::size_t at) const;
    std::size_t beforeBlanks(std::size_t at) const;
    int spacesAt(std::size_t at) const;
    /// Skips blanks, line ends and comments.
    std::size_t nextToken(std::size_t at) const;

private:
    std::string_view m_text;
    std::size_t m_begin;
    std::string_view m_newline = "\n";
    /// Whether a line ends with anything but LF or CRLF.
    bool m_hasRareBreaks = false;
};

} // namespace leto::document::yaml
