#pragma once

#include "core/compare/comparison.h"

namespace leto {

/// Turns the columns that hold a document in its stored form into its keys. `kinds` has one for each column, unset for
/// a table. List elements are lined up with those of the first document that is not a file, and a file's placeholder
/// stands for that one's secret. If some text has no keys, each document is the one row DocumentKey.
void compareByKey(std::span<ComparedColumn> columns, std::span<const std::optional<DocumentKind>> kinds);

/// The same, for the keys of one section, by profile or number, which some document must have. Empty for all.
Result<> compareSection(std::span<ComparedColumn> columns, std::span<const std::optional<DocumentKind>> kinds,
                        std::string_view section);

using OwnKeys = decltype(ComparedColumn::ownKeys);
/// From the name that alignedKeys() gave a key to its own, where the two differ.
OwnKeys ownKeysOf(const Snapshot &keys, const Snapshot &aligned);

} // namespace leto
