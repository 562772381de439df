#include "core/formats/table/clipboard.h"

#include "core/document/document.h"
#include "core/document/path.h"
#include "core/formats/json/json.h"
#include "core/formats/properties.h"
#include "core/formats/source_builder.h"
#include "core/formats/table/csv_writer.h"
#include "core/formats/table/row_reader.h"
#include "core/formats/table/table.h"
#include "core/formats/table/table_layout.h"
#include "core/model/limits.h"
#include "core/text/characters.h"
#include "core/text/encoding.h"

namespace leto {
namespace {

enum class PasteShape { Other, Table, Csv, Assignments, Exports };

/// "key=value" or "key = value", where the key is one word. A URL with a query is not one.
bool isAssignment(std::string_view line)
{
    const std::size_t equals = line.find('=');
    const std::string_view key = trimmed(line.substr(0, equals));
    return equals != std::string_view::npos && !key.empty() && key.find_first_of(" \t?\"<{") == std::string_view::npos
        && key.find("://") == std::string_view::npos;
}

PasteShape shapeOfPaste(std::string_view text)
{
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = trimmedStart(takeLine(rest));
        if (line.empty() || line.starts_with('#') || line.starts_with('!'))
            continue;
        if (line.starts_with("export ") && isAssignment(line.substr(line.find(' '))))
            return PasteShape::Exports;
        // In "key<tab>=1+1" the tab separates cells; in "key<tab>= 1" it aligns.
        const std::size_t tab = line.find("\t=");
        if (isAssignment(line) && (tab == std::string_view::npos || line.substr(tab).starts_with("\t= ")))
            return PasteShape::Assignments;
        break;
    }
    RowReader reader(text, {.separator = '\t', .keepsStrayQuotes = true});
    for (TableRow row; !reader.atEnd() && reader.read(row);) {
        if (row.cells.size() > 1 && !row.cells.front().text.empty())
            return PasteShape::Table;
    }
    return findLayout(text, {}, ";").headerLine > 0 ? PasteShape::Csv : PasteShape::Other;
}

Result<> checkPasteSize(std::string_view text)
{
    if (text.size() > limits::FileBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The text is larger than the limit of %1 MiB"),
                    limits::FileBytes / limits::MiB);
    return {};
}

} // namespace

Result<Cells> readPastedCells(std::string_view text)
{
    LETO_CHECK(checkPasteSize(text));
    Cells rows;
    std::size_t count = 0;
    RowReader reader(text, {.separator = '\t', .keepsStrayQuotes = true});
    for (TableRow row; !reader.atEnd();) {
        LETO_CHECK(reader.read(row));
        count += std::max<std::size_t>(row.cells.size(), 4);
        if (count > 4 * limits::Items)
            return failAtLine(row.line, tooManyItemsMessage());
        std::vector<std::string> &cells = rows.emplace_back();
        for (const TableCell &cell : row.cells)
            cells.emplace_back(withoutFormulaGuard(cell.text));
    }
    return rows;
}

std::string writeCopiedCells(const Cells &rows)
{
    std::string out;
    for (const std::vector<std::string> &row : rows)
        appendCsvRow(out, std::vector<std::string_view>(row.begin(), row.end()), '\t');
    return out;
}

bool looksLikeItems(std::string_view text)
{
    return shapeOfPaste(withoutUtf8Mark(text)) != PasteShape::Other;
}

Result<Source> readPastedItems(std::string_view text)
{
    LETO_CHECK(checkPasteSize(text));
    text = withoutUtf8Mark(text);
    const PasteShape shape = shapeOfPaste(text);
    if (shape == PasteShape::Csv)
        return readTable(text, ',');
    if (shape == PasteShape::Exports)
        return asResult(readKeyedText(DocumentKind::Env, text, {.dialect = document::EnvDialect::Shell}));
    if (shape != PasteShape::Assignments)
        return readPastedTable(text);
    Result<Source> source = asResult(readProperties(text));
    if (const std::size_t escape = text.find('\\'); source && escape != std::string_view::npos)
        source->notices.push_back(noticeAtLine(
            positionOf(text, escape).line, QObject::tr("Backslashes were read as escapes, as in a properties file")));
    return source;
}

Result<std::vector<SourceItem>> readPastedDocument(std::string_view text)
{
    LETO_CHECK(checkPasteSize(text));
    const bool isJson = isJsonContainer(withoutUtf8Mark(text));
    const Document pasted = Document::ofText(isJson ? DocumentKind::Json : DocumentKind::Yaml, std::string(text));
    if (pasted.fault())
        return failAt(*pasted.fault());
    if (!pasted.hasKeys() || pasted.keys().isEmpty())
        return fail(ErrorKind::Invalid, QObject::tr("The text is not YAML or JSON with keys"));
    std::vector<SourceItem> items;
    for (const Row &row : pasted.keys()) {
        const Item &item = *row.item;
        items.push_back({item.key,
                         *item.value.plain(),
                         item.comment.empty() ? std::nullopt : std::optional(item.comment),
                         item.type,
                         pasted.placeOf(item.key)->line,
                         {},
                         document::portablePath(item.path)});
    }
    return items;
}

} // namespace leto
