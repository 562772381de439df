#pragma once

#include "core/document/syntaxes/place.h"

namespace leto::document::syntaxes {

/// Moves through a text from token to token, and notes the lines, comments and commas between them. It takes any text;
/// what is valid is for its caller to say.
class Scanner {
public:
    struct Style {
        /// The characters that each start a comment. With "/", comments are those of C.
        std::string_view signs;
        /// The size of the blank that starts a text, or 0. If null, blanks are the space and the tab.
        std::size_t (*blankSize)(std::string_view) = nullptr;
    };

    Scanner(std::string_view text, Style style);

    std::size_t position() const { return m_at; }
    int line() const { return m_line; }
    bool atEnd() const { return m_at == m_text.size(); }
    /// NUL at the end.
    char peek() const { return atEnd() ? '\0' : m_text[m_at]; }
    std::string_view rest() const { return m_text.substr(m_at); }
    bool hasSeenComment() const { return m_hasSeenComment; }

    /// Passes over a token, which may hold line ends.
    void moveTo(std::size_t position);
    /// Passes over the character, if it is next.
    bool take(char c);
    void skipBlanks();
    /// Skips blanks, line ends and comments.
    void skipGap();
    /// A place that begins here, after skipGap().
    Place beginPlace() const;
    /// Ends the place after its value, taking the comment that follows on the line.
    void endPlace(Place &place);
    /// The same between brackets, where it also takes the comma.
    void endMember(Place &place);

private:
    /// Where the comment that starts here ends. If none does, here.
    std::size_t commentEnd() const;
    void takeBeside(Place &place);
    void beginLine();

    std::string_view m_text;
    Style m_style;
    std::size_t m_at;
    int m_line = 1;
    Span m_indent;
    /// Where the comment lines that lead up to this line start, or None.
    std::size_t m_commentsBegin = None;
    bool m_lineHasToken = false;
    bool m_lineHasComment = false;
    bool m_hasSeenComment = false;
};

} // namespace leto::document::syntaxes
