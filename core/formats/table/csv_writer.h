#pragma once

#include <span>
#include <string>
#include <string_view>

namespace leto {

/// Appends one cell of CSV or TSV, quoted if it has to be. Text that a spreadsheet would run as a formula gets a
/// leading apostrophe, which withoutFormulaGuard() removes.
void appendCsvCell(std::string &out, std::string_view text, char separator = ',');

/// The cells, then a line feed.
void appendCsvRow(std::string &out, std::span<const std::string_view> cells, char separator = ',');

std::string_view withoutFormulaGuard(std::string_view cell);

} // namespace leto
