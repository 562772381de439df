#pragma once

#include "core/formats/format.h"

/// Items as the rows of CSV or TSV: key, value, comment and type, or the columns that a header names.
namespace leto {

/// `separator` is the expected one; a file that plainly uses a comma, semicolon, tab or bar instead is read with that.
Result<Source> readTable(std::string_view text, char separator);

/// Tab-separated rows, which the user then sees in the grid: what would be ambiguous in a file is taken as it comes.
Result<Source> readPastedTable(std::string_view text);

std::string writeTable(std::span<const ItemPtr> items, char separator);

} // namespace leto
