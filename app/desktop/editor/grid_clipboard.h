#pragma once

#include "core/model/result.h"

class QMimeData;

namespace leto {

class GridView;

/// One cell is its exact text. Rows with their keys are key, value, comment and type, as far as those are selected and
/// say anything. Other cells are a block. Null if nothing is selected.
std::unique_ptr<QMimeData> copySelection(const GridView &grid);

/// Whether it starts as YAML or JSON with keys does.
bool looksLikeDocument(std::string_view text);

/// Pastes rows, key=value lines, YAML or JSON by their keys, one value onto all selected cells, or a block from the
/// first of them. It is one undo step, or nothing at all. Gives what the user should be told besides, if anything.
Result<QString> pasteInto(GridView &grid, const QMimeData &data);

/// Gives the selected cells the text of the first in their column; a single cell takes that of the cell above.
Result<> fillDown(GridView &grid);

} // namespace leto
