#pragma once

#include "core/model/result.h"

namespace leto {

struct TableCell {
    std::string text;
    bool wasQuoted = false;
};

struct TableRow {
    /// Where the row starts, from 1.
    int line = 0;
    std::vector<TableCell> cells;
};

struct TableDialect {
    char separator = ',';
    /// A quotation mark that opens a cell and does not enclose it is text, as on a spreadsheet's clipboard. Otherwise
    /// it is an error.
    bool keepsStrayQuotes = false;
    /// Spaces around cells are layout, not text.
    bool isPadded = false;
};

/// Splits text into rows as RFC 4180 says, with any line end. A quotation mark inside an unquoted cell is text.
class RowReader {
public:
    RowReader(std::string_view text, TableDialect dialect) : m_rest(text), m_dialect(dialect) {}

    bool atEnd() const { return m_rest.empty(); }
    /// Reuses the row's storage. An empty line has one empty cell.
    Result<> read(TableRow &row);

private:
    Result<> readCell(TableCell &cell);
    bool readQuoted(std::string_view rest, std::string &text);
    bool endsCell(char c) const { return c == m_dialect.separator || c == '\n' || c == '\r'; }

    std::string_view m_rest;
    TableDialect m_dialect;
    int m_line = 1;
};

} // namespace leto
