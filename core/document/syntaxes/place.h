#pragma once

#include "core/document/syntax.h"

/// The syntaxes other than YAML, and what they share.
namespace leto::document::syntaxes {

inline constexpr std::size_t None = std::string_view::npos;

/// Where the parts of a key with its value, of a list's element or of a section's header are written.
struct Place {
    /// The comment lines directly above it, with their line ends. If there are none, empty at the start of its line.
    Span above{};
    /// The blanks that start the line on which it begins.
    Span indent{};
    /// Its first byte, which is before the key if there is an "export".
    std::size_t begin = 0;
    Span key{};
    Span value{};
    /// The comma after it. That is beyond `end` if it is on a later line.
    std::size_t comma = None;
    /// The comment after it, with its sign.
    Span beside{};
    /// After the value, and any comma and comment on the same line.
    std::size_t end = 0;
    /// Where the next line starts, if only blanks follow `end`.
    std::size_t nextLine = None;
    /// Its value is a pair of brackets with no member between them.
    bool isHollow = false;

    bool startsLine() const { return indent.end == begin; }
    bool endsLine() const { return nextLine != None; }
};

inline bool isEmpty(Span span)
{
    return span.begin == span.end;
}

inline std::string_view slice(std::string_view text, Span span)
{
    return text.substr(span.begin, span.end - span.begin);
}

inline bool isBlank(char c)
{
    return c == ' ' || c == '\t';
}

inline bool isLineEnd(char c)
{
    return c == '\n' || c == '\r';
}

inline std::size_t afterBlanks(std::string_view text, std::size_t at)
{
    while (at < text.size() && isBlank(text[at]))
        ++at;
    return at;
}

inline std::size_t beforeBlanks(std::string_view text, std::size_t at)
{
    while (at > 0 && isBlank(text[at - 1]))
        --at;
    return at;
}

/// Where the line that holds `at` ends, before its line end.
inline std::size_t endOfLine(std::string_view text, std::size_t at)
{
    // In pieces, so that a text with only returns is not searched to its end for each line.
    constexpr std::size_t Piece = 256;
    while (at < text.size() && !isLineEnd(text[at])) {
        std::string_view piece = text.substr(at, Piece);
        piece = piece.substr(0, piece.find('\n'));
        at += piece.substr(0, piece.find('\r')).size();
    }
    return at;
}

/// Skips the line end at `at`, if there is one.
inline std::size_t afterLineEnd(std::string_view text, std::size_t at)
{
    if (at >= text.size() || !isLineEnd(text[at]))
        return at;
    return at + (text.substr(at).starts_with("\r\n") ? 2 : 1);
}

/// Skips back over the line end before `at`, if there is one.
inline std::size_t beforeLineEnd(std::string_view text, std::size_t at)
{
    if (at == 0 || !isLineEnd(text[at - 1]))
        return at;
    return at - (text.substr(0, at).ends_with("\r\n") ? 2 : 1);
}

/// After any byte order mark.
inline std::size_t startOf(std::string_view text)
{
    return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

/// The line end that new lines get.
inline std::string_view lineEndOf(std::string_view text)
{
    const std::size_t last = text.rfind('\n');
    if (last == None)
        return text.ends_with('\r') ? "\r" : "\n";
    return last > 0 && text[last - 1] == '\r' ? "\r\n" : "\n";
}

} // namespace leto::document::syntaxes
