#include "core/model/change/text_diff.h"

#include "core/model/change/diff.h"

#include <dtl/dtl.hpp>

#include <algorithm>
#include <unordered_map>

namespace leto {
namespace {

using Tokens = std::span<const std::string_view>;
/// Indexes of equal tokens in the old and the new sequence, rising in both.
using Matches = std::vector<std::pair<std::size_t, std::size_t>>;

/// Tokens as numbers, less those that the other side lacks: they cannot match, and alignment costs by differences.
struct Candidates {
    std::vector<int> numbers;
    std::vector<std::size_t> indexes;
};

std::pair<Candidates, Candidates> findCandidates(Tokens before, Tokens after)
{
    std::unordered_map<std::string_view, int> numberOf;
    for (const std::string_view token : before)
        numberOf.emplace(token, static_cast<int>(numberOf.size()));
    std::vector<bool> shared(numberOf.size());
    std::pair<Candidates, Candidates> result;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (const auto found = numberOf.find(after[i]); found != numberOf.end()) {
            shared[found->second] = true;
            result.second.numbers.push_back(found->second);
            result.second.indexes.push_back(i);
        }
    }
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (const int number = numberOf[before[i]]; shared[number]) {
            result.first.numbers.push_back(number);
            result.first.indexes.push_back(i);
        }
    }
    return result;
}

/// dtl has no limit of its own on the work it does, and leaks if it is left by an exception. So its comparison counts,
/// and ends the search by calling everything equal once the budget is spent.
class CountingCompare : public dtl::Compare<int> {
public:
    CountingCompare() = default;
    explicit CountingCompare(long &budget) : m_budget(&budget) {}

    bool impl(const int &a, const int &b) const override { return --*m_budget < 0 || a == b; }

private:
    long *m_budget = nullptr;
};

/// The most matches that there can be. Nothing if finding them takes more comparisons than the budget has.
std::optional<Matches> alignExactly(const Candidates &left, const Candidates &right, long &budget)
{
    dtl::Diff<int, std::vector<int>, CountingCompare> differ(left.numbers, right.numbers, CountingCompare(budget));
    differ.compose();
    if (budget < 0)
        return std::nullopt;
    Matches matches;
    std::size_t leftAt = 0;
    std::size_t rightAt = 0;
    for (const auto &[number, info] : differ.getSes().getSequence()) {
        if (info.type == dtl::SES_COMMON)
            matches.emplace_back(left.indexes.at(leftAt), right.indexes.at(rightAt));
        leftAt += info.type == dtl::SES_ADD ? 0 : 1;
        rightAt += info.type == dtl::SES_DELETE ? 0 : 1;
    }
    return matches;
}

/// As in a patience diff: of the tokens that each side has once, the most that are in the same order on both.
Matches findAnchors(const Candidates &left, const Candidates &right)
{
    struct Uses {
        int onLeft = 0;
        int onRight = 0;
        int rightIndex = 0;
    };
    std::vector<Uses> uses(std::ranges::max(left.numbers) + 1);
    for (const int number : left.numbers)
        ++uses[number].onLeft;
    for (std::size_t i = 0; i < right.numbers.size(); ++i) {
        ++uses[right.numbers[i]].onRight;
        uses[right.numbers[i]].rightIndex = static_cast<int>(right.indexes[i]);
    }
    std::vector<int> positions;
    positions.reserve(left.numbers.size());
    for (const int number : left.numbers)
        positions.push_back(uses[number].onLeft == 1 && uses[number].onRight == 1 ? uses[number].rightIndex : -1);
    const std::vector<bool> unmoved = findUnmoved(positions);
    Matches anchors;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (unmoved[i])
            anchors.emplace_back(left.indexes[i], positions[i]);
    }
    return anchors;
}

/// Aligns exactly where that is cheap, and otherwise between anchors.
class TokenDiffer {
public:
    TokenDiffer(Tokens before, Tokens after) : m_before(before), m_after(after) {}

    std::vector<Hunk> run()
    {
        refine({0, m_before.size(), 0, m_after.size()}, 0);
        return std::move(m_hunks);
    }

private:
    /// Each level of anchors reads every token once.
    static constexpr int MostLevels = 8;

    void refine(Hunk stretch, int level)
    {
        auto &[oldBegin, oldEnd, newBegin, newEnd] = stretch;
        for (; oldBegin < oldEnd && newBegin < newEnd && m_before[oldBegin] == m_after[newBegin]; ++oldBegin)
            ++newBegin;
        for (; oldBegin < oldEnd && newBegin < newEnd && m_before[oldEnd - 1] == m_after[newEnd - 1]; --oldEnd)
            --newEnd;
        if (oldBegin == oldEnd && newBegin == newEnd)
            return;
        Matches matches;
        if (oldBegin < oldEnd && newBegin < newEnd && level < MostLevels)
            matches =
                match(m_before.subspan(oldBegin, oldEnd - oldBegin), m_after.subspan(newBegin, newEnd - newBegin));
        if (matches.empty()) {
            m_hunks.push_back(stretch);
            return;
        }
        std::size_t oldAt = oldBegin;
        std::size_t newAt = newBegin;
        for (const auto &[oldIndex, newIndex] : matches) {
            refine({oldAt, oldBegin + oldIndex, newAt, newBegin + newIndex}, level + 1);
            oldAt = oldBegin + oldIndex + 1;
            newAt = newBegin + newIndex + 1;
        }
        refine({oldAt, oldEnd, newAt, newEnd}, level + 1);
    }

    Matches match(Tokens before, Tokens after)
    {
        constexpr long ComparisonsPerToken = 32;
        constexpr long SmallBudget = 1'000'000;
        constexpr std::size_t TokensPerAnchor = 16;
        const auto [left, right] = findCandidates(before, after);
        if (left.numbers.empty())
            return {};
        const long spare = std::clamp(m_budget, 0L, SmallBudget);
        long cheap = spare + ComparisonsPerToken * (std::ssize(left.numbers) + std::ssize(right.numbers));
        std::optional<Matches> exact = alignExactly(left, right, cheap);
        m_budget -= std::max(spare - cheap, 0L);
        if (exact)
            return std::move(*exact);
        Matches anchors = findAnchors(left, right);
        // A few anchors among many repeated tokens may be the very ones that have moved.
        if (anchors.size() * TokensPerAnchor < left.numbers.size())
            exact = alignExactly(left, right, m_budget);
        return exact ? std::move(*exact) : std::move(anchors);
    }

    Tokens m_before;
    Tokens m_after;
    std::vector<Hunk> m_hunks;
    /// The comparisons that all stretches together may spend beyond those that their length allows.
    long m_budget = 20'000'000;
};

struct LineEdit {
    std::size_t begin;
    std::size_t end;
    std::string text;

    bool isInsertion() const { return begin == end; }
    auto operator<=>(const LineEdit &) const = default;
};

std::string joinLines(Tokens lines, std::size_t begin, std::size_t end)
{
    std::string text;
    for (const std::string_view line : lines.subspan(begin, end - begin))
        text += line;
    return text;
}

void addLineEdits(Tokens base, std::string_view changed, std::vector<LineEdit> &edits)
{
    const std::vector<std::string_view> lines = splitLines(changed);
    for (const Hunk &hunk : diffTokens(base, lines))
        edits.push_back({hunk.oldBegin, hunk.oldEnd, joinLines(lines, hunk.newBegin, hunk.newEnd)});
}

} // namespace

std::vector<std::string_view> splitLines(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
        lines.push_back(text.substr(0, length));
        text.remove_prefix(length);
    }
    return lines;
}

std::vector<Hunk> diffTokens(Tokens before, Tokens after)
{
    return TokenDiffer(before, after).run();
}

std::optional<std::string> mergeLines(std::string_view base, std::string_view theirs, std::string_view mine)
{
    const std::vector<std::string_view> lines = splitLines(base);
    std::vector<LineEdit> edits;
    addLineEdits(lines, theirs, edits);
    addLineEdits(lines, mine, edits);
    std::ranges::sort(edits);
    edits.erase(std::unique(edits.begin(), edits.end()), edits.end());

    std::string merged;
    const LineEdit *previous = nullptr;
    for (const LineEdit &edit : edits) {
        const std::size_t done = previous ? previous->end : 0;
        // Lines inserted against the other side's edit have no certain place, and may belong to what it removed.
        if (edit.begin < done || (previous && edit.begin == done && (edit.isInsertion() || previous->isInsertion())))
            return std::nullopt;
        merged += joinLines(lines, done, edit.begin) + edit.text;
        previous = &edit;
    }
    return merged + joinLines(lines, previous ? previous->end : 0, lines.size());
}

} // namespace leto
