#pragma once

#include "core/model/limits.h"
#include "core/model/records/search.h"

namespace re2 {
class RE2;
}

namespace leto {

/// Finds a query's text in one field. Immutable and cheap to copy.
class TextMatcher {
public:
    /// In bytes.
    struct Span {
        std::size_t start = 0;
        std::size_t length = 0;
        bool operator==(const Span &) const = default;
    };

    /// The error says what is wrong with the text or pattern.
    static Result<TextMatcher> compile(const SearchQuery &query);

    bool matches(std::string_view text) const;
    /// The matches that are not empty, to highlight.
    std::vector<Span> spans(std::string_view text) const;

    /// After a pattern, $1 to $9 or \1 to \9 stand for its groups and $0 or \0 for the match; \n and \t for a line feed
    /// and a tab; and \\ and \$ for those signs. After plain text, the replacement is plain too.
    Result<> checkReplacement(std::string_view replacement) const;
    /// Replaces every match. Fails if the result would be longer than the limit.
    Result<std::string> replace(std::string_view text, std::string_view replacement,
                                std::size_t limit = limits::ValueBytes) const;

    /// Texts of which every matching field, once foldCase() has been over it, holds at least one. Empty if there are
    /// none to go by.
    std::vector<std::string> clues() const;

private:
    TextMatcher() = default;

    std::shared_ptr<const re2::RE2> m_expression;
    bool m_isPattern = false;
};

} // namespace leto
