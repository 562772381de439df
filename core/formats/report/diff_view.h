#pragma once

#include "core/model/change/change.h"

/// What differs in an entry, for the window, the terminal and reports to draw each in their own way.
namespace leto {

/// The bytes [begin, end) of a UTF-8 text, on character boundaries.
struct TextRange {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool operator==(const TextRange &) const = default;
};

/// Ranges are in order, not empty, and do not touch.
struct TextMarks {
    std::vector<TextRange> before;
    std::vector<TextRange> after;
};

/// What differs between two values: whole words and numbers, and single characters elsewhere.
TextMarks differingRanges(std::string_view before, std::string_view after);

struct TextPiece {
    std::string_view text;
    bool isMarked = false;
};

/// The text cut at the ranges.
std::vector<TextPiece> splitAtRanges(std::string_view text, std::span<const TextRange> ranges);

struct DiffLine {
    /// A Gap stands for unchanged lines that are not shown.
    enum class Kind { Same, Removed, Added, Gap };

    Kind kind = Kind::Same;
    /// From 1; 0 on the side that lacks the line.
    std::size_t oldNumber = 0;
    std::size_t newNumber = 0;
    /// A view into the text that was compared, without its line end, unless that end is what differs.
    std::string_view text{};
    /// What differs from the line that it replaces or that replaces it, if there is one.
    std::vector<TextRange> marks{};
    /// How many lines a Gap stands for.
    std::size_t hidden = 0;
};

std::string_view withoutLineEnd(std::string_view line);

/// A unified diff, with `context` unchanged lines around each difference.
std::vector<DiffLine> diffLines(std::string_view before, std::string_view after, std::size_t context = 3);

/// What there is to show of an entry. For a create or a delete, the fields that are not at their default.
struct EntryFacets {
    bool value = false;
    bool comment = false;
    bool type = false;
    bool place = false;
    /// A value has a line feed, so diffLines() suits it.
    bool isMultiLine = false;
};

EntryFacets facetsOf(const Entry &entry);

/// Such as `moved after "db.host"` or `placed first`. Empty if the entry has no place.
QString describePlace(const Entry &entry);
/// A sentence about what happens to the namespace itself, or that much of it is deleted. Empty for an ordinary edit.
QString describeAction(const ItemChangeSet &set);
/// "+1 ~2 −0"
QString describeCounts(const EntryCounts &counts);

} // namespace leto
