#pragma once

#include "core/document/document.h"

namespace leto::document {

/// A document's lines, to make hunks against and to apply them to.
///
/// A hunk's path is `@LINE:ANCHOR:BEFORE:AFTER`. The last two have a byte of a hash for each line around it, so that
/// it can be found again without holding those lines. They reach as far as a line that the text has only once, which
/// is ANCHOR lines from its start. Where there are keys, lines are compared without their values.
class Lines {
public:
    explicit Lines(const Document &document);

    std::vector<Entry> hunksTo(std::string_view text) const;
    /// The text with the hunks applied, but for those that are added to `conflicts`.
    std::string merge(const Address &address, std::span<const Entry> hunks, std::vector<Conflict> &conflicts) const;

private:
    struct Context;
    struct Range {
        int begin = 0;
        int end = 0;
    };

    static Context contextOf(const Entry &hunk);
    int size() const { return static_cast<int>(m_lines.size()); }
    std::string joined(Range range) const;
    std::string_view hashAt(int line) const;
    std::string pathOf(Range range) const;
    bool isUnique(int line) const;
    bool holds(int begin, std::span<const std::string_view> lines) const;
    int countMatches(int begin, std::string_view hashes) const;
    std::optional<Range> rangeBetween(const Context &context, int begin) const;
    std::optional<Range> findByContext(const Context &context, int expected) const;
    std::optional<Range> findByLines(const Context &context) const;
    Range findNearest(const Context &context, int expected) const;

    std::vector<std::string_view> m_lines;
    bool m_hasKeys;
    /// For each line, the part that holds the values of keys; `begin` is npos if there is none.
    std::vector<Span> m_values;
    /// Two digits for each line.
    std::string m_hashes;
    mutable std::unordered_map<std::string_view, int> m_counts;
};

} // namespace leto::document
