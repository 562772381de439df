#pragma once

#include "core/document/syntaxes/place.h"

namespace leto::document::syntaxes {

/// Collects the splices of an edit, in any order. Its callers write whole lines, each with its line end; it sees to it
/// that a text that ends without one still does.
class Splicer {
public:
    /// New comments get the `sign`. Each of `signs` starts a comment line.
    Splicer(std::string_view text, std::string_view sign, std::string_view signs);

    std::string_view text() const { return m_text; }
    std::string_view lineEnd() const { return m_lineEnd; }

    void replace(Span span, std::string text);
    void insert(std::size_t at, std::string text) { replace({at, at}, std::move(text)); }

    /// `at` is the start of a line, or the end of the text.
    void insertLines(std::size_t at, std::string lines);
    void removeLines(Span lines);
    /// With the comments above it.
    void removeLines(const Place &place) { removeLines(Span{place.above.begin, place.nextLine}); }

    /// The lines of something new: the comments above it, and `content` with the comment beside it.
    std::string linesOf(std::string_view indent, std::string_view content, std::string_view above = {},
                        const std::string &beside = {}) const;
    /// Writes those of the comments that differ from what is there. False, and nothing is written, if the place shares
    /// its line and so has no room for them.
    bool setComments(const Place &place, std::string_view above, const std::string &beside);
    /// The same for a node's new comments. Having no room is an error, unless they only come along with a new value.
    Result<> setComments(const Place &place, const Node &node);

    /// Adds a section, after a blank line, to follow the one whose last key or header ends at `at`. Comments that
    /// trail that section stay with it.
    void insertSectionAfter(std::size_t at, const std::string &lines);
    void insertSectionBefore(const Place &header, const std::string &lines);
    /// Where a header starts with its comments, and the blank line that sets it off.
    std::size_t startOfSection(const Place &header) const;
    void removeHeader(const Place &header);
    /// A blank line if the line before `at` is a comment, which a key that is put there would otherwise take.
    std::string gapAfterComment(std::size_t at) const;

    std::vector<Splice> take();

private:
    /// The order of what is inserted at one byte.
    enum class Rank : std::uint8_t { InLine, Lines, Section, Comment };
    struct Part {
        Splice splice;
        Rank rank;
    };

    bool isCommentLine(std::size_t lineBegin) const;
    std::size_t lineBefore(std::size_t at) const;
    void keepOpenEnd();

    std::string_view m_text;
    std::string_view m_sign;
    std::string_view m_signs;
    std::string_view m_lineEnd;
    std::vector<Part> m_parts;
};

} // namespace leto::document::syntaxes
