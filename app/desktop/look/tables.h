#pragma once

class QTableView;

namespace leto {

/// What the window's tables share: no frame or row numbers, headers at the left, and rows of one fixed height, so that
/// the view never has to measure them.
void styleTable(QTableView *view);

} // namespace leto
