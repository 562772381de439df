#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace leto {

/// Old elements [oldBegin, oldEnd) were replaced by new elements [newBegin, newEnd). Either range may be empty.
struct Hunk {
    std::size_t oldBegin = 0;
    std::size_t oldEnd = 0;
    std::size_t newBegin = 0;
    std::size_t newEnd = 0;

    bool operator==(const Hunk &) const = default;
};

/// The lines of a text, each with its line end, so that together they are the text.
std::vector<std::string_view> splitLines(std::string_view text);

/// The differences between two sequences of lines, words or characters, in order. Time is bounded: a stretch that is
/// too long and too different to align becomes one hunk.
std::vector<Hunk> diffTokens(std::span<const std::string_view> before, std::span<const std::string_view> after);

/// A three-way merge by lines. Nothing if both sides changed the same place in different ways.
std::optional<std::string> mergeLines(std::string_view base, std::string_view theirs, std::string_view mine);

} // namespace leto
