#pragma once

#include "core/formats/format.h"

/// Text that is exchanged with spreadsheets through the clipboard, as UTF-8.
namespace leto {

using Cells = std::vector<std::vector<std::string>>;

/// The rows of tab-separated text, for pasting a block. There is no header, rows may differ in length, and the line
/// break that ends the text adds no row. A quotation mark that does not enclose a whole cell is text.
Result<Cells> readPastedCells(std::string_view text);

/// Ends each row with a line feed. readPastedCells() gives the same cells back, and a spreadsheet sees no formula.
std::string writeCopiedCells(const Cells &rows);

/// Whether the text has the shape of items (cells separated by tabs, or key=value lines) and is not just one value.
bool looksLikeItems(std::string_view text);

/// Spreadsheet rows (key, value, comment, type, or as their header says) or key=value lines. The items are not
/// validated, so that the grid can mark a bad one in its cell.
Result<Source> readPastedItems(std::string_view text);

/// The keys of YAML or JSON, with the types and paths that a document gives them. A table has no use for the paths, and
/// takes a Raw value as a string.
Result<std::vector<SourceItem>> readPastedDocument(std::string_view text);

} // namespace leto
