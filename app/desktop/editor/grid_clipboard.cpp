#include "app/desktop/editor/grid_clipboard.h"

#include "app/desktop/editor/grid_view.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/formats/table/clipboard.h"
#include "core/model/items/secret_text.h"

#include <QMimeData>
#include <QRegularExpression>

namespace leto {
namespace {

/// These say what a copy from a grid is, which its text alone may leave open.
constexpr QLatin1String ValueFormat("application/x-leto-value");
constexpr QLatin1String BlockFormat("application/x-leto-block");

std::string_view copiedField(const Item &item, Field field)
{
    return field == Field::Value && item.isSecret() ? SecretPlaceholder : fieldOf(item, field);
}

Cells copiedItems(const DraftTable &table, std::span<const Cell> cells)
{
    const auto saysSomething = [&](Field field) {
        return std::ranges::any_of(cells, [&](const Cell &cell) {
            return cell.field == field && fieldOf(table.seen(cell.row).shown(), field) != fieldOf(Item{}, field);
        });
    };
    const bool withType = saysSomething(Field::Type);
    const bool withComment = withType || saysSomething(Field::Comment);
    Cells rows;
    RowId last = NoRow;
    for (const Cell &cell : cells) {
        if (std::exchange(last, cell.row) == cell.row)
            continue;
        const Item &item = table.seen(cell.row).shown();
        rows.push_back({item.key, std::string(copiedField(item, Field::Value))});
        if (withComment)
            rows.back().push_back(item.comment);
        if (withType)
            rows.back().emplace_back(nameOf(item.type));
    }
    return rows;
}

Cells copiedBlock(const DraftTable &table, std::span<const Cell> cells)
{
    Cells rows;
    RowId last = NoRow;
    for (const Cell &cell : cells) {
        if (std::exchange(last, cell.row) != cell.row)
            rows.emplace_back();
        rows.back().emplace_back(copiedField(table.seen(cell.row).shown(), cell.field));
    }
    return rows;
}

Result<> checkTypeName(Field field, const std::string &text)
{
    if (field == Field::Type && !fromName<ValueType>(text))
        return fail(ErrorKind::Invalid, GridView::tr("%1 is not a type: write string, number, boolean or json"),
                    inQuotes(text));
    return {};
}

Result<QString> pasteItems(GridView &grid, Source source)
{
    for (SourceItem &item : source.items)
        item.key = grid.gridModel().keyInSection(std::move(item.key));
    if (source.items.empty())
        return fail(ErrorKind::Invalid, GridView::tr("The clipboard holds no keys"));
    const std::string first = source.items.front().key;
    grid.draft().take(GridView::tr("Paste"), std::move(source.items));
    grid.goTo(grid.draft().table().seenRowOf(first), GridModel::KeyColumn);
    constexpr std::size_t MostNotices = 3;
    QStringList notices;
    for (const Notice &notice : std::span(source.notices).first(std::min(MostNotices, source.notices.size())))
        notices.append(notice.message);
    if (source.notices.size() > MostNotices)
        notices.append(fill(GridView::tr("and %1 more"), source.notices.size() - MostNotices));
    return notices.join(u'\n');
}

Result<QString> pasteDocument(GridView &grid, std::string_view text)
{
    LETO_TRY(items, readPastedDocument(text));
    for (SourceItem &item : grid.draft().isDocument() ? std::span<SourceItem>() : std::span(items)) {
        item.path.clear();
        item.type = item.type == ValueType::Raw ? ValueType::String : item.type;
    }
    return pasteItems(grid, {std::move(items)});
}

/// Rows past the end are added if the block brings their keys.
Result<QString> pasteBlock(GridView &grid, int firstRow, Field firstField, const Cells &rows)
{
    const GridModel &model = grid.gridModel();
    std::vector<RowId> targets;
    for (int row = firstRow; row < model.addRow() && targets.size() < rows.size(); ++row) {
        if (!model.headingAt(row))
            targets.push_back(model.idAt(row));
    }
    if (firstField != Field::Key && targets.size() < rows.size())
        return fail(ErrorKind::Invalid, GridView::tr("The clipboard holds %1 rows, but there are only %2 from here on"),
                    rows.size(), targets.size());
    TableEdit edit;
    targets.resize(rows.size(), NoRow);
    for (const std::vector<std::string> &cells : rows) {
        const RowId id = targets[edit.contents.size()];
        TableEdit::Content &pasted = edit.contents.emplace_back(TableEdit::Content{id, grid.draft().table().seen(id)});
        int column = GridModel::columnOf(firstField);
        for (const std::string &text : cells) {
            const auto field = GridModel::fieldIn(column++);
            if (!field)
                return fail(ErrorKind::Invalid, GridView::tr("The clipboard holds more columns than fit here"));
            LETO_CHECK(checkTypeName(*field, text));
            pasted.content = withField(pasted.content, *field, text);
        }
    }
    grid.draft().edit(GridView::tr("Paste"), [edit = std::move(edit)](DraftTable &table) mutable {
        for (TableEdit::Content &pasted : edit.contents)
            pasted.row = pasted.row == NoRow ? table.reserveRow() : pasted.row;
        return std::move(edit);
    });
    return QString();
}

Result<QString> pasteValue(GridView &grid, std::vector<Cell> cells, const std::string &text)
{
    // Where several columns are selected, the value is for the column with the cursor.
    const Field field = GridModel::fieldIn(grid.currentIndex().column()).value_or(Field::Value);
    if (std::ranges::any_of(cells,
                            [](const Cell &cell) { return cell.field == Field::Key || cell.field == Field::Type; }))
        std::erase_if(cells, [field](const Cell &cell) { return cell.field != field; });
    LETO_CHECK(checkTypeName(field, text));
    if (field == Field::Key && cells.size() > 1)
        return fail(ErrorKind::Invalid, GridView::tr("Several rows cannot have the same key"));
    grid.fillCells(GridView::tr("Paste"), cells, text);
    return QString();
}

} // namespace

bool looksLikeDocument(std::string_view text)
{
    // By its first line that is no comment. With an equals sign or a tab before the colon, that is a row.
    static const QRegularExpression Start(
        QStringLiteral(R"(\A\x{FEFF}?(?:[ \t]*+(?:#.*+)?\r?\n)*+ *+(?:---\s|\{\s*"|[^\s=][^=\t\n]*?:(?:[ \r\n]|\z)))"));
    return toQString(text).contains(Start);
}

std::unique_ptr<QMimeData> copySelection(const GridView &grid)
{
    const DraftTable &table = grid.draft().table();
    const std::vector<Cell> cells = grid.selectedCells();
    if (cells.empty())
        return nullptr;
    auto data = std::make_unique<QMimeData>();
    const auto keys = std::ranges::count(cells, Field::Key, &Cell::field);
    if (cells.size() == 1) {
        const std::string_view text = copiedField(table.seen(cells.front().row).shown(), cells.front().field);
        data->setText(toQString(text));
        data->setData(ValueFormat, QByteArray(text.data(), std::ssize(text)));
    } else if (keys > 0 && keys < std::ssize(cells)) {
        data->setText(toQString(writeCopiedCells(copiedItems(table, cells))));
    } else {
        data->setText(toQString(writeCopiedCells(copiedBlock(table, cells))));
        data->setData(BlockFormat, "1");
    }
    return data;
}

Result<QString> pasteInto(GridView &grid, const QMimeData &data)
{
    const bool isValue = data.hasFormat(ValueFormat);
    const bool isBlock = data.hasFormat(BlockFormat);
    if (!isValue && !data.hasText())
        return fail(ErrorKind::Invalid, GridView::tr("The clipboard holds no text"));
    const std::string text = isValue ? data.data(ValueFormat).toStdString() : toUtf8(data.text());
    std::vector<Cell> selected = grid.selectedCells();
    const Field field = selected.empty() ? Field::Key : selected.front().field;
    if (!selected.empty())
        grid.gridModel().unfoldTo(selected.front().row);
    const int row = selected.empty() ? grid.gridModel().addRow() : grid.gridModel().rowOf(selected.front().row);
    const bool isOneLine = text.find_first_of("\r\n") >= text.find_last_not_of("\r\n");

    if (!isValue && !isBlock && field == Field::Key && looksLikeDocument(text))
        return pasteDocument(grid, text);
    // "user=sa" on a value's cell is that value.
    const bool staysInCell = field != Field::Key && isOneLine && text.find('\t') == std::string::npos;
    if (!isValue && !isBlock && !staysInCell && looksLikeItems(text)) {
        LETO_TRY(source, readPastedItems(text));
        return pasteItems(grid, std::move(source));
    }

    // A spreadsheet ends its text with a line break. Without one, quotation marks are part of the value.
    Cells rows{{text}};
    if (!isValue && (!isOneLine || text.ends_with('\n'))) {
        LETO_TRY(cells, readPastedCells(text));
        rows = std::move(cells);
    }
    if (rows.size() == 1 && rows.front().size() == 1 && !selected.empty())
        return pasteValue(grid, std::move(selected), rows.front().front());
    if (isBlock || field == Field::Key || selected.size() > 1)
        return pasteBlock(grid, row, field, rows);
    // Spreading a certificate over the rows below would be the worse mistake.
    LETO_CHECK(pasteValue(grid, std::move(selected), text));
    return fill(
        GridView::tr("The %1 lines were pasted as one text. To paste one on each row, select those rows first."),
        rows.size());
}

Result<> fillDown(GridView &grid)
{
    const GridModel &model = grid.gridModel();
    std::vector<Cell> cells = grid.selectedCells();
    std::erase_if(cells, [](const Cell &cell) { return cell.field == Field::Key; });
    if (cells.empty())
        return {};
    const bool isOneRow = cells.front().row == cells.back().row;
    const RowId source = isOneRow ? model.idAt(model.rowOf(cells.front().row) - 1) : cells.front().row;
    if (!grid.draft().table().seen(source).item)
        return {};
    const Item &item = grid.draft().table().seen(source).shown();
    if (item.isSecret() && std::ranges::count(cells, Field::Value, &Cell::field) > 0)
        return fail(ErrorKind::Invalid,
                    GridView::tr("A secret cannot be filled down. Select the cells and type the value."));
    const auto textFor = [&item](Field field) { return std::string(fieldOf(item, field)); };
    grid.draft().edit(GridView::tr("Fill down"), filling(grid.draft().table(), cells, textFor));
    return {};
}

} // namespace leto
