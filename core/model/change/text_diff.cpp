#include "core/model/change/text_diff.h"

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

struct BudgetSpent {};

/// dtl has no limit of its own on the work it does, so its comparison counts and gives up.
class CountingCompare : public dtl::Compare<int> {
public:
    bool impl(const int &a, const int &b) const override
    {
        if (--m_budget == 0)
            throw BudgetSpent{};
        return a == b;
    }

private:
    mutable long m_budget = 20'000'000;
};

Matches alignTokens(Tokens before, Tokens after)
{
    const auto [left, right] = findCandidates(before, after);
    if (left.numbers.empty())
        return {};
    dtl::Diff<int, std::vector<int>, CountingCompare> differ(left.numbers, right.numbers);
    try {
        differ.compose();
    } catch (const BudgetSpent &) {
        return {};
    }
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
    const auto prefix = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    before = before.subspan(prefix);
    after = after.subspan(prefix);
    const auto suffix = static_cast<std::size_t>(
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin());
    before = before.first(before.size() - suffix);
    after = after.first(after.size() - suffix);

    Matches matches = alignTokens(before, after);
    matches.emplace_back(before.size(), after.size());
    std::vector<Hunk> hunks;
    std::size_t oldAt = 0;
    std::size_t newAt = 0;
    for (const auto &[oldIndex, newIndex] : matches) {
        if (oldIndex > oldAt || newIndex > newAt)
            hunks.push_back({prefix + oldAt, prefix + oldIndex, prefix + newAt, prefix + newIndex});
        oldAt = oldIndex + 1;
        newAt = newIndex + 1;
    }
    return hunks;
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
