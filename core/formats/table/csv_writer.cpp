#include "core/formats/table/csv_writer.h"

#include "core/text/characters.h"

#include <algorithm>

namespace leto {
namespace {

/// Apostrophes are looked through, so that a text which already looks guarded gets a guard of its own.
bool needsFormulaGuard(std::string_view text)
{
    text = trimmedStart(text, "' \t\r\n");
    const bool isNegativeNumber =
        text.size() > 1 && text.front() == '-' && text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
    return !isNegativeNumber && text.substr(0, 1).find_first_of("=+-@") == 0;
}

bool needsQuotes(std::string_view text, char separator)
{
    // A spreadsheet splits CSV at its locale's separator, so both are quoted.
    const bool isCsv = separator != '\t';
    return text.starts_with('"') || text.starts_with(' ') || text.ends_with(' ')
        || std::ranges::any_of(text, [&](char c) {
               return c == separator || c == '\n' || c == '\r' || c == '\t'
                   || (isCsv && (c == '"' || c == ',' || c == ';'));
           });
}

} // namespace

void appendCsvCell(std::string &out, std::string_view text, char separator)
{
    const bool isQuoted = needsQuotes(text, separator);
    if (isQuoted)
        out += '"';
    if (needsFormulaGuard(text))
        out += '\'';
    if (!isQuoted) {
        out += text;
        return;
    }
    for (const char c : text) {
        if (c == '"')
            out += c;
        out += c;
    }
    out += '"';
}

void appendCsvRow(std::string &out, std::span<const std::string_view> cells, char separator)
{
    for (const std::string_view &cell : cells) {
        if (&cell != cells.data())
            out += separator;
        appendCsvCell(out, cell, separator);
    }
    out += '\n';
}

std::string_view withoutFormulaGuard(std::string_view cell)
{
    return cell.starts_with('\'') && needsFormulaGuard(cell) ? cell.substr(1) : cell;
}

} // namespace leto
