#pragma once

#include "core/formats/report/diff_view.h"
#include "core/search/text_matcher.h"

namespace leto {

/// What a filter or a search looks for in UTF-8 text. Copies can be used on other threads.
class TextPattern {
public:
    struct Options {
        bool isRegex = false;
        bool matchesCase = false;
    };

    /// Empty, and found nowhere.
    TextPattern() = default;
    TextPattern(const QString &text, Options options);

    bool isEmpty() const { return m_needle.empty(); }
    /// Why the regular expression, or the replacement for it, is not valid; empty if they are.
    QString fault(const QString &replacement = {}) const;

    bool isIn(std::string_view text) const;
    /// Matches of no length are left out.
    std::vector<TextRange> rangesIn(std::string_view text) const;
    /// As TextMatcher::replace(). Where that fails, the text stays as it is.
    std::string replacedIn(std::string_view text, const QString &replacement) const;

private:
    std::size_t findIn(std::string_view text, std::size_t from) const;

    Options m_options;
    std::string m_needle;
    /// Set where bytes cannot simply be compared.
    std::optional<Result<TextMatcher>> m_matcher;
};

} // namespace leto
