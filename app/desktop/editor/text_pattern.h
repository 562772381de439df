#pragma once

#include "core/formats/report/diff_view.h"

#include <QRegularExpression>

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
    /// Why the regular expression is not valid; empty if it is.
    QString fault() const;

    bool isIn(std::string_view text) const;
    /// Matches of no length are left out.
    std::vector<TextRange> rangesIn(std::string_view text) const;
    /// For a regular expression, `replacement` may hold $1 or \1 for a group, \n and \t; \\ and \$ are those signs.
    std::string replacedIn(std::string_view text, const QString &replacement) const;

private:
    std::size_t findIn(std::string_view text, std::size_t from) const;

    Options m_options;
    std::string m_needle;
    /// Set where bytes cannot simply be compared.
    std::optional<QRegularExpression> m_expression;
};

} // namespace leto
