#pragma once

#include "core/compare/comparison.h"

namespace leto {

/// How one key's values are spread over many namespaces.
struct Spread {
    /// The columns that have the same value, the largest group first. A secret that was not compared is its own.
    std::vector<std::vector<std::size_t>> groups{};
    std::vector<std::size_t> lacking{};

    /// The value that more than half of those with the key have; null if there is none.
    const std::vector<std::size_t> *usual() const;
};

/// `items` has one for each column, null where the key is absent.
Spread spreadOf(std::span<const ItemPtr> items, const SecretMatches &matches = {});
Spread spreadOf(const Comparison &comparison, std::size_t row);

/// Whether the key fits the pattern, in which * stands for any text.
bool fitsKeyPattern(std::string_view key, std::string_view pattern);

/// The most namespaces that are shown side by side.
inline constexpr std::size_t MostAcross = 2000;
Result<> checkAcrossCount(std::size_t namespaces, const Scope &pattern);

} // namespace leto
