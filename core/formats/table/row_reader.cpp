#include "core/formats/table/row_reader.h"

#include "core/formats/source_builder.h"
#include "core/text/characters.h"

namespace leto {

Result<> RowReader::read(TableRow &row)
{
    constexpr std::size_t MostColumns = 16384;
    row.line = m_line;
    std::size_t count = 0;
    while (true) {
        if (count == MostColumns)
            return failAtLine(m_line, QObject::tr("The row has more cells than the limit of %1"), MostColumns);
        if (count == row.cells.size())
            row.cells.emplace_back();
        LETO_CHECK(readCell(row.cells[count++]));
        if (!m_rest.starts_with(m_dialect.separator))
            break;
        m_rest.remove_prefix(1);
    }
    row.cells.resize(count);
    takeLine(m_rest);
    ++m_line;
    return {};
}

Result<> RowReader::readCell(TableCell &cell)
{
    const std::string_view start = m_dialect.isPadded ? trimmedStart(m_rest, " ") : m_rest;
    cell.wasQuoted = start.starts_with('"') && readQuoted(start.substr(1), cell.text);
    if (cell.wasQuoted)
        return {};
    if (start.starts_with('"') && !m_dialect.keepsStrayQuotes)
        return failAtLine(m_line,
                          QObject::tr("A cell starts with a quotation mark but does not end with one. Close it, and "
                                      "double each quotation mark inside it"));
    const std::string_view text(m_rest.begin(), std::ranges::find_if(m_rest, [this](char c) { return endsCell(c); }));
    m_rest.remove_prefix(text.size());
    cell.text = m_dialect.isPadded ? trimmed(text, " ") : text;
    return {};
}

/// `rest` follows the opening mark. Consumes nothing unless the closing mark ends the cell.
bool RowReader::readQuoted(std::string_view rest, std::string &text)
{
    text.clear();
    while (true) {
        const std::size_t quote = rest.find('"');
        if (quote == std::string_view::npos)
            return false;
        text += rest.substr(0, quote);
        rest.remove_prefix(quote + 1);
        if (!rest.starts_with('"'))
            break;
        text += '"';
        rest.remove_prefix(1);
    }
    if (!m_dialect.keepsStrayQuotes)
        rest = trimmedStart(rest, " ");
    if (!rest.empty() && !endsCell(rest.front()))
        return false;
    m_rest = rest;
    m_line += countLineEnds(text);
    return true;
}

} // namespace leto
