#pragma once

#include "app/desktop/compare/compare_model.h"

namespace leto {

/// Writes the rows on show, off the caller's thread: as HTML if the path ends so, else as CSV. A column whose draft has
/// edits says so in its title.
Reply<> exportComparison(const CompareModel &model, const QString &path);

} // namespace leto
