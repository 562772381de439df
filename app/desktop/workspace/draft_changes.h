#pragma once

#include "app/desktop/workspace/draft_table.h"

/// What a table's edits come to, as they are in memory. DraftSecrets makes them fit to leave it.
namespace leto {

/// With the fewest moves. An entry in conflict keeps the base that the user saw.
std::vector<Entry> entriesOf(const DraftTable &table);
/// The changed rows, and the few others that are needed to put them back in their places. `typed` stands in for its
/// row, or goes last if that is NoRow. Empty if nothing is changed.
std::vector<SavedRow> savedRowsOf(const DraftTable &table, const std::optional<TableEdit::Content> &typed = {});

} // namespace leto
