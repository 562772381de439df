#include "core/document/editing/hunks.h"

#include "core/document/key_names.h"
#include "core/document/lists.h"
#include "core/document/outline.h"
#include "core/model/change/text_diff.h"

#include <ranges>

namespace leto::document {
namespace {

constexpr int LeastContext = 3;
constexpr int MostContext = 40;
/// How many lines someone else may have added to a hunk's place for that to be recognised.
constexpr int MostGrowth = 200;
constexpr std::size_t NoValue = std::string_view::npos;

std::string_view linesOf(const ItemPtr &side)
{
    return side ? std::string_view(side->value.exported()) : std::string_view();
}

} // namespace

struct Lines::Context {
    /// From 0.
    int line = 0;
    std::optional<int> anchor;
    std::string before;
    std::string after;
    std::vector<std::string_view> oldLines;
    std::vector<std::string_view> newLines;

    int linesBefore() const { return static_cast<int>(before.size() / 2); }
    int linesAfter() const { return static_cast<int>(after.size() / 2); }
    int oldSize() const { return static_cast<int>(oldLines.size()); }
};

Lines::Lines(const Document &document)
    : m_lines(splitLines(document.text())), m_hasKeys(document.hasKeys()), m_values(m_lines.size(), {NoValue, 0})
{
    for (const Outline::Key &key :
         m_hasKeys ? std::span(document.outline()->keys()) : std::span<const Outline::Key>()) {
        const char *value = document.text().data() + key.place.span.begin;
        const auto next = std::ranges::upper_bound(m_lines, value, {}, &std::string_view::data);
        if (key.node->name.empty() || next == m_lines.begin())
            continue;
        const std::string_view line = *(next - 1);
        const auto begin = static_cast<std::size_t>(value - line.data());
        const std::size_t end = begin + key.place.span.end - key.place.span.begin;
        Span &values = m_values[next - 1 - m_lines.begin()];
        values.begin = std::min(values.begin, line.substr(0, begin).find_last_not_of(' ') + 1);
        values.end = std::max(values.end, std::min(end, line.find_last_not_of("\r\n") + 1));
    }
    for (std::size_t i = 0; i < m_lines.size(); ++i)
        m_hashes += shortHash(m_lines[i].substr(0, m_values[i].begin), 2);
}

std::string Lines::joined(Range range) const
{
    return range.begin == range.end
        ? std::string()
        : std::string(m_lines[range.begin].data(), m_lines[range.end - 1].data() + m_lines[range.end - 1].size());
}

std::string_view Lines::hashAt(int line) const
{
    return line < 0 || line >= size() ? "--" : std::string_view(m_hashes).substr(2 * static_cast<std::size_t>(line), 2);
}

bool Lines::isUnique(int line) const
{
    if (m_counts.empty()) {
        for (int i = 0; i < size(); ++i)
            ++m_counts[m_lines[i].substr(0, m_values[i].begin)];
    }
    return line < 0 || line >= size() || m_counts.at(m_lines[line].substr(0, m_values[line].begin)) == 1;
}

std::string Lines::pathOf(Range range) const
{
    std::optional<int> anchor;
    for (int line = range.begin; line < range.end && !anchor; ++line)
        anchor = isUnique(line) ? std::optional(line) : std::nullopt;
    int reach = 0;
    while (!anchor && reach < MostContext) {
        ++reach;
        if (isUnique(range.begin - reach))
            anchor = range.begin - reach;
        else if (isUnique(range.end + reach - 1))
            anchor = range.end + reach - 1;
    }
    reach = std::max(reach, LeastContext);
    std::string path =
        '@' + std::to_string(range.begin + 1) + ':' + (anchor ? std::to_string(*anchor - range.begin) : "");
    for (const int first : {range.begin - reach, range.end}) {
        path += ':';
        for (int line = first; line < first + reach; ++line)
            path += hashAt(line);
    }
    return path;
}

std::vector<Entry> Lines::hunksTo(std::string_view text) const
{
    const std::vector<std::string_view> wanted = splitLines(text);
    std::vector<Entry> entries;
    for (const Hunk &hunk : diffTokens(m_lines, wanted)) {
        const Range range{static_cast<int>(hunk.oldBegin), static_cast<int>(hunk.oldEnd)};
        std::string added;
        for (std::size_t i = hunk.newBegin; i < hunk.newEnd; ++i)
            added += wanted[i];
        const std::string path = pathOf(range);
        const auto side = [&](std::string lines) {
            return lines.empty() ? nullptr
                                 : makeItem({.key = hunkKey(range.begin + 1), .value = std::move(lines), .path = path});
        };
        entries.push_back({side(joined(range)), side(std::move(added))});
    }
    return entries;
}

Lines::Context Lines::contextOf(const Entry &hunk)
{
    Context context{hunkLineOf(hunk.key()).value_or(1) - 1, {}, {}, {}, splitLines(linesOf(hunk.base)),
                    splitLines(linesOf(hunk.wanted))};
    const QStringList parts = toQString((hunk.base ? hunk.base : hunk.wanted)->path).split(u':');
    if (parts.size() != 4 || std::max(parts[2].size(), parts[3].size()) > qsizetype{2} * MostContext)
        return context;
    context.line = std::max(parts[0].mid(1).toInt(), 1) - 1;
    context.anchor = parts[1].isEmpty() ? std::nullopt : std::optional(parts[1].toInt());
    context.before = toUtf8(parts[2]);
    context.after = toUtf8(parts[3]);
    return context;
}

bool Lines::holds(int begin, std::span<const std::string_view> lines) const
{
    if (begin + std::ssize(lines) > size())
        return false;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string_view line = m_lines[begin + i];
        const Span values = m_values[begin + i];
        const bool differsInValues = values.begin != NoValue && lines[i].starts_with(line.substr(0, values.begin))
            && lines[i].ends_with(line.substr(std::min(values.end, line.size())));
        if (line != lines[i] && !differsInValues)
            return false;
    }
    return true;
}

int Lines::countMatches(int begin, std::string_view hashes) const
{
    int count = 0;
    for (; hashes.size() >= 2; hashes.remove_prefix(2))
        count += hashAt(begin++) == hashes.substr(0, 2) ? 1 : 0;
    return count;
}

/// What lies between the lines before and the lines after, if both are all there and the first end at `begin`.
std::optional<Lines::Range> Lines::rangeBetween(const Context &context, int begin) const
{
    if (begin < 0 || begin > size()
        || countMatches(begin - context.linesBefore(), context.before) != context.linesBefore())
        return std::nullopt;
    const auto endsAt = [&](int end) {
        return end <= size() && countMatches(end, context.after) == context.linesAfter();
    };
    for (const auto *lines : {&context.oldLines, &context.newLines}) {
        if (const int end = begin + static_cast<int>(lines->size()); endsAt(end) && holds(begin, *lines))
            return Range{begin, end};
    }
    for (int end = begin; end <= begin + context.oldSize() + MostGrowth && !context.after.empty(); ++end) {
        if (endsAt(end))
            return Range{begin, end};
    }
    return std::nullopt;
}

std::optional<Lines::Range> Lines::findByContext(const Context &context, int expected) const
{
    const std::optional<Range> inPlace = rangeBetween(context, expected);
    if (context.before.empty() || (inPlace && holds(inPlace->begin, context.oldLines)))
        return inPlace;
    std::vector<Range> found;
    for (int begin = 0; begin <= size() && found.size() < 2; ++begin) {
        if (const std::optional<Range> range = rangeBetween(context, begin))
            found.push_back(*range);
    }
    return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

/// For a hunk whose surroundings have changed: the one place that has its old lines and the line that was unique.
std::optional<Lines::Range> Lines::findByLines(const Context &context) const
{
    const int oldSize = context.oldSize();
    const auto matchesAt = [&](int begin, int offset) {
        const std::string &hashes = offset < 0 ? context.before : context.after;
        const std::int64_t at = 2 * (offset < 0 ? std::int64_t{context.linesBefore()} + offset : offset - oldSize);
        return (offset >= 0 && offset < oldSize)
            || (at >= 0 && at < std::ssize(hashes) && hashes.compare(at, 2, hashAt(begin + offset)) == 0);
    };
    const bool isOwnAnchor = context.anchor && *context.anchor >= 0 && *context.anchor < oldSize;
    int best = isOwnAnchor ? -1 : (context.linesBefore() + context.linesAfter()) / 2 - 1;
    std::optional<Range> found;
    for (int begin = 0; begin + oldSize <= size(); ++begin) {
        // Lines inserted against someone else's edit have no certain place, unless they are only layout.
        const int neighbours = oldSize > 0 ? 2 : (matchesAt(begin, -1) ? 1 : 0) + (matchesAt(begin, 0) ? 1 : 0);
        if (neighbours < (m_hasKeys ? 1 : 2) || !holds(begin, context.oldLines)
            || (!m_hasKeys && !(context.anchor && matchesAt(begin, *context.anchor))))
            continue;
        const int score =
            countMatches(begin - context.linesBefore(), context.before) + countMatches(begin + oldSize, context.after);
        if (score > best || (score == best && !(m_hasKeys && oldSize == 0)))
            found = score > best ? std::optional(Range{begin, begin + oldSize}) : std::nullopt;
        best = std::max(best, score);
    }
    return found;
}

/// For a hunk in conflict: the place that has the most of its neighbours, counted outwards from it.
Lines::Range Lines::findNearest(const Context &context, int expected) const
{
    const auto runBefore = [&](int begin) {
        int run = 0;
        while (run < context.linesBefore()
               && context.before.compare(2 * static_cast<std::size_t>(context.linesBefore() - run - 1), 2,
                                         hashAt(begin - run - 1))
                   == 0)
            ++run;
        return run;
    };
    const auto runAfter = [&](int end) {
        int run = 0;
        while (run < context.linesAfter()
               && context.after.compare(2 * static_cast<std::size_t>(run), 2, hashAt(end + run)) == 0)
            ++run;
        return run;
    };
    const auto bestOf = [](int first, int last, int near, const auto &scoreOf) {
        return std::ranges::max(std::views::iota(first, last + 1), {},
                                [&](int line) { return std::pair(scoreOf(line), -std::abs(line - near)); });
    };
    const auto endOf = [&](int begin) { return std::min(size(), begin + context.oldSize()); };
    const int begin = bestOf(0, size(), expected, [&](int line) { return runBefore(line) + runAfter(endOf(line)); });
    return {begin, bestOf(begin, std::min(size(), endOf(begin) + MostGrowth), endOf(begin), runAfter)};
}

std::string Lines::merge(const Address &address, std::span<const Entry> hunks, std::vector<Conflict> &conflicts) const
{
    const auto addConflict = [&](const Entry &hunk, Range range) {
        conflicts.push_back({address, hunk.key(), hunk.base,
                             makeItem({.key = hunk.key(), .value = joined(range), .path = pathOf(range)}),
                             hunk.wanted});
    };
    std::vector<std::pair<Range, const Entry *>> edits;
    int shift = 0;
    for (const Entry &hunk : hunks) {
        const Context context = contextOf(hunk);
        const int expected = std::clamp(std::min(context.line, size()) + shift, 0, size());
        const auto has = [&](const std::optional<Range> &range, std::span<const std::string_view> lines) {
            return range && range->end - range->begin == std::ssize(lines) && holds(range->begin, lines);
        };
        std::optional<Range> range = findByContext(context, expected);
        // Someone else may have added a key right beside a comment or an empty line.
        if (!range || (m_hasKeys && !has(range, context.oldLines) && !has(range, context.newLines))) {
            const std::optional<Range> other = findByLines(context);
            range = other ? other : range;
        }
        if (has(range, context.oldLines)) {
            edits.emplace_back(*range, &hunk);
        } else if (!has(range, context.newLines)) {
            // With keys, a hunk is only layout. If the likeliest place has it already, there is nothing to choose.
            const Range theirs = range ? *range : findNearest(context, expected);
            if (!m_hasKeys || !has(theirs, context.newLines))
                addConflict(hunk, theirs);
        }
        shift = range ? range->begin - context.line : shift;
    }
    std::ranges::stable_sort(edits, {}, [](const auto &edit) { return std::pair(edit.first.begin, edit.first.end); });
    std::string text;
    int done = 0;
    for (const auto &[range, hunk] : edits) {
        if (range.begin < done) {
            addConflict(*hunk, range);
            continue;
        }
        text.append(joined({done, range.begin})).append(linesOf(hunk->wanted));
        done = range.end;
    }
    return text.append(joined({done, size()}));
}

} // namespace leto::document
