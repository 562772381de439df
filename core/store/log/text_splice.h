#pragma once

#include <span>
#include <string>
#include <vector>

namespace leto::store {

/// At a byte of the old text, these bytes gave way to those. It holds both, so that it can be checked and undone.
struct TextSplice {
    std::size_t at = 0;
    std::string removed{};
    std::string inserted{};

    bool operator==(const TextSplice &) const = default;
};

/// In the order of the text.
std::vector<TextSplice> splicesBetween(std::string_view before, std::string_view after);
/// Returns false, and leaves the text as it is, if they were made for another text.
bool applySplices(std::string &text, std::span<const TextSplice> splices);
/// Those that undo them.
std::vector<TextSplice> reversedSplices(std::span<const TextSplice> splices);

} // namespace leto::store
