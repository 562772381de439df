#pragma once

#include "app/desktop/workspace/draft_edits.h"

namespace leto {

/// The row is in a list of a document, or is an empty one.
bool isOfList(const DraftTable &table, RowId id);

/// Adds an element beside the row's, in its innermost list, with the same keys and no values. It only reserves rows.
TableEdit insertingElement(DraftTable &table, RowId id, Direction side);

} // namespace leto
