#include "core/store/log/text_splice.h"

#include "core/model/change/text_diff.h"

#include <algorithm>
#include <array>

namespace leto::store {
namespace {

/// What ends a token: first lines are aligned, and then the words of those that differ, for a text that is one line.
constexpr std::array<std::string_view, 2> TokenEnds{"\n", " ,;>\n"};
/// A stretch this short is stored as it is.
constexpr std::size_t ShortStretch = 128;

/// The text in tokens, and then an empty one that marks its end.
std::vector<std::string_view> tokensOfStretch(std::string_view text, std::string_view ends)
{
    std::vector<std::string_view> tokens;
    while (!text.empty()) {
        const std::size_t end = ends.size() == 1 ? text.find(ends.front()) : text.find_first_of(ends);
        tokens.push_back(text.substr(0, std::min(end, text.size() - 1) + 1));
        text.remove_prefix(tokens.back().size());
    }
    tokens.push_back(text);
    return tokens;
}

/// Returns how many bytes it took from the front.
std::size_t trimEqualEnds(std::string_view &a, std::string_view &b)
{
    const std::size_t size = a.size();
    for (const std::size_t step : {4096, 64, 1}) {
        while (std::min(a.size(), b.size()) >= step && a.starts_with(b.substr(0, step))) {
            a.remove_prefix(step);
            b.remove_prefix(step);
        }
    }
    const std::size_t front = size - a.size();
    for (const std::size_t step : {4096, 64, 1}) {
        while (std::min(a.size(), b.size()) >= step && a.ends_with(b.substr(b.size() - step))) {
            a.remove_suffix(step);
            b.remove_suffix(step);
        }
    }
    return front;
}

void addSplices(std::size_t at, std::string_view before, std::string_view after, std::size_t level,
                std::vector<TextSplice> &splices)
{
    at += trimEqualEnds(before, after);
    if (before.empty() && after.empty())
        return;
    if (level == TokenEnds.size() || std::min(before.size(), after.size()) <= ShortStretch) {
        splices.push_back({at, std::string(before), std::string(after)});
        return;
    }
    const std::vector<std::string_view> old = tokensOfStretch(before, TokenEnds[level]);
    const std::vector<std::string_view> now = tokensOfStretch(after, TokenEnds[level]);
    for (const Hunk &hunk : diffTokens(old, now)) {
        addSplices(at + (old[hunk.oldBegin].data() - before.data()),
                   {old[hunk.oldBegin].data(), old[hunk.oldEnd].data()},
                   {now[hunk.newBegin].data(), now[hunk.newEnd].data()}, level + 1, splices);
    }
}

} // namespace

std::vector<TextSplice> splicesBetween(std::string_view before, std::string_view after)
{
    std::vector<TextSplice> splices;
    addSplices(0, before, after, 0, splices);
    return splices;
}

bool applySplices(std::string &text, std::span<const TextSplice> splices)
{
    std::size_t done = 0;
    for (const TextSplice &splice : splices) {
        if (splice.at < done || splice.at > text.size()
            || !std::string_view(text).substr(splice.at).starts_with(splice.removed))
            return false;
        done = splice.at + splice.removed.size();
    }
    if (splices.size() == 1) {
        text.replace(splices[0].at, splices[0].removed.size(), splices[0].inserted);
        return true;
    }
    std::string result;
    result.reserve(text.size());
    done = 0;
    for (const TextSplice &splice : splices) {
        result.append(text, done, splice.at - done).append(splice.inserted);
        done = splice.at + splice.removed.size();
    }
    text = std::move(result.append(text, done));
    return true;
}

std::vector<TextSplice> reversedSplices(std::span<const TextSplice> splices)
{
    std::vector<TextSplice> reversed;
    std::size_t inserted = 0;
    std::size_t removed = 0;
    for (const TextSplice &splice : splices) {
        reversed.push_back({splice.at + inserted - removed, splice.inserted, splice.removed});
        inserted += splice.inserted.size();
        removed += splice.removed.size();
    }
    return reversed;
}

} // namespace leto::store
