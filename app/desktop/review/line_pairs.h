#pragma once

#include "core/formats/report/diff_view.h"

namespace leto {

/// One side of a row of a side-by-side line diff. It is a view into the text that was compared.
struct LineSide {
    /// From 1; 0 if this side lacks the line.
    std::size_t number = 0;
    std::string_view text{};
    std::vector<TextRange> marks{};
};

struct LinePair {
    LineSide before{};
    LineSide after{};
    bool differs = false;
    /// If not 0, the row stands for so many lines that are not shown.
    std::size_t hidden = 0;
};

/// diffLines(), with each removed line beside the one that replaces it.
std::vector<LinePair> pairLines(std::string_view before, std::string_view after, std::size_t context);

} // namespace leto
