#include "core/formats/table/table.h"

#include "core/formats/source_builder.h"
#include "core/formats/table/csv_writer.h"
#include "core/formats/table/table_layout.h"
#include "core/text/characters.h"

namespace leto {
namespace {

bool isFilled(const TableCell &cell)
{
    return !trimmed(cell.text).empty() || (cell.wasQuoted && !cell.text.empty());
}

class TableItemReader {
public:
    TableItemReader(TableLayout layout, bool isPaste) : m_layout(layout), m_isPaste(isPaste) {}

    Result<Source> read(std::string_view text)
    {
        RowReader reader(text, m_layout.dialect);
        TableRow row;
        m_source.reserveFor(text);
        if (!m_isPaste && declaredSeparator(text))
            LETO_CHECK(reader.read(row));
        while (!reader.atEnd()) {
            LETO_CHECK(reader.read(row));
            if (std::ranges::any_of(row.cells, isFilled))
                LETO_CHECK(readRow(row));
        }
        return m_source.take();
    }

private:
    Result<> readRow(const TableRow &row)
    {
        if (row.line == m_layout.headerLine)
            return readHeader(row);
        const TableCell &first = row.cells.front();
        const bool isRemark = !m_isPaste && !first.wasQuoted && first.text.starts_with('#') && row.cells.size() == 1;
        const bool isTitle = row.line < m_layout.headerLine && std::ranges::count_if(row.cells, isFilled) == 1;
        if (isRemark || isTitle || std::ranges::equal(row.cells, m_header, {}, &TableCell::text, &TableCell::text)) {
            m_source.note(row.line, QObject::tr("%1 was taken as a heading and left out"),
                          inQuotes(std::ranges::find_if(row.cells, isFilled)->text));
            return {};
        }
        if (row.line < m_layout.headerLine)
            return failAtLine(row.line,
                              QObject::tr("This row is above the header on line %1. Remove it, or move it below"),
                              m_layout.headerLine);
        if (m_layout.headerLine == 0 && !m_isPaste)
            LETO_CHECK(checkWithoutHeader(row));
        return readItem(row);
    }

    Result<> readHeader(const TableRow &row)
    {
        m_header = row.cells;
        m_columns.clear();
        for (const TableCell &cell : row.cells) {
            const auto column = columnNamed(cell.text);
            if (column && std::ranges::find(m_columns, column) != m_columns.end())
                return failAtLine(row.line,
                                  QObject::tr("The column %1 means the same as an earlier one. Rename or remove one"),
                                  inQuotes(cell.text));
            if (!column && isFilled(cell))
                m_source.note(row.line, QObject::tr("The column %1 was left out"), inQuotes(cell.text));
            m_columns.push_back(column);
        }
        return {};
    }

    /// Refuses a first row that may well be a title or an unknown header, and says how the others are read.
    Result<> checkWithoutHeader(const TableRow &row)
    {
        if (m_firstWidth != 0) {
            if (row.cells.size() > m_firstWidth && isFilled(row.cells.back()))
                m_source.note(row.line, QObject::tr("This row has more cells than the first; its value is only %1"),
                              inQuotes(row.cells[1].text));
            return {};
        }
        m_firstWidth = row.cells.size();
        const std::string_view key = trimmed(row.cells.front().text);
        const bool mayBeTitle = key.find(' ') != std::string::npos && std::ranges::count_if(row.cells, isFilled) == 1;
        const bool mayBeHeader = sameName(key, "key") || std::ranges::any_of(row.cells, [](const TableCell &cell) {
                                     return columnNamed(cell.text) == Column::Value;
                                 });
        if (mayBeTitle || mayBeHeader)
            return failAtLine(row.line,
                              QObject::tr("It is not clear whether this row is an item or a heading. Start the table "
                                          "with a header that names the columns \"key\" and \"value\""));
        m_source.note(row.line,
                      QObject::tr("There is no header, so the columns were read as key, value, comment, type"));
        return {};
    }

    Result<> readItem(const TableRow &row)
    {
        SourceItem item{.key = {}, .value = {}, .line = row.line};
        bool hasValue = false;
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            const TableCell &cell = row.cells[i];
            const auto column = i < m_columns.size() ? m_columns[i] : std::nullopt;
            if (column) {
                LETO_CHECK(readField(item, *column, cell));
                hasValue |= column == Column::Value;
            } else if (isFilled(cell) && !isUnderHeading(i)) {
                return failAtLine(row.line,
                                  QObject::tr("The cell %1 is in no column. If it is part of a value, put that value "
                                              "in quotation marks"),
                                  inQuotes(cell.text));
            }
        }
        if (!hasValue && !m_isPaste)
            return failAtLine(row.line, QObject::tr("The row %1 has no cell for a value"),
                              inQuotes(row.cells.front().text));
        return m_source.add(std::move(item));
    }

    /// A first column with no name holds the row numbers that data tools add.
    bool isUnderHeading(std::size_t i) const { return i < m_header.size() && (i == 0 || isFilled(m_header[i])); }

    Result<> readField(SourceItem &item, Column column, const TableCell &cell)
    {
        const std::string_view text = withoutFormulaGuard(cell.text);
        if (column == Column::Comment) {
            item.comment = text;
        } else if (column == Column::Type) {
            item.type = fromName<ValueType>(trimmed(text));
            if (!item.type && isFilled(cell))
                return failAtLine(item.line, QObject::tr("%1 is not a type: write string, number, boolean or json"),
                                  inQuotes(text));
        } else {
            (column == Column::Key ? item.key : item.value) = text;
            if (!cell.wasQuoted && trimmed(text).size() != text.size())
                m_source.note(item.line, QObject::tr("The spaces around %1 were kept"), inQuotes(text));
        }
        return {};
    }

    TableLayout m_layout;
    bool m_isPaste;
    SourceBuilder m_source;
    std::vector<TableCell> m_header;
    std::vector<std::optional<Column>> m_columns{Column::Key, Column::Value, Column::Comment, Column::Type};
    std::size_t m_firstWidth = 0;
};

} // namespace

Result<Source> readTable(std::string_view text, char separator)
{
    const auto declared = declaredSeparator(text);
    const TableLayout layout = findLayout(text, {.separator = declared.value_or(separator)}, declared ? "" : ",;\t|");
    return TableItemReader(layout, false).read(text);
}

Result<Source> readPastedTable(std::string_view text)
{
    return TableItemReader(findLayout(text, {.separator = '\t', .keepsStrayQuotes = true}, ""), true).read(text);
}

std::string writeTable(std::span<const ItemPtr> items, char separator)
{
    using Row = std::array<std::string_view, 4>;
    std::string out;
    appendCsvRow(out, Row{"key", "value", "comment", "type"}, separator);
    for (const ItemPtr &item : items)
        appendCsvRow(out, Row{item->key, item->value.exported(), item->comment, nameOf(item->type)}, separator);
    return out;
}

} // namespace leto
