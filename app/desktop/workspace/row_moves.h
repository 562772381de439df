#pragma once

#include "app/desktop/workspace/row_list.h"

/// The order of a draft's rows against that of the release.
namespace leto {

/// Flags as moved the fewest rows that explain their order.
void minimiseMoves(RowList &rows);
/// Rows that the user did not place take the order of `released`. The others stay behind the row before them, or last.
/// Returns whether released rows may now be out of their order.
bool followOrder(RowList &rows, std::span<const RowId> released);
/// The moves that take these rows back to their released places.
std::vector<TableEdit::Place> releasedPlaces(const RowList &rows, std::span<const RowId> ids);

} // namespace leto
