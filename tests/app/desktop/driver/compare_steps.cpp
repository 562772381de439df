#include "tests/app/desktop/driver/compare_steps.h"

namespace leto::test {
namespace {

QStringList headersOf(const Desk &desk, Qt::Orientation orientation)
{
    const QAbstractItemModel &model = *comparisonOf(desk).model();
    QStringList headers;
    for (int section = 0; section < (orientation == Qt::Vertical ? model.rowCount() : model.columnCount()); ++section)
        headers += model.headerData(section, orientation).toString();
    return headers;
}

} // namespace

CompareTable &comparisonOf(const Desk &desk)
{
    auto &table = desk.get<CompareTable>();
    waitUntil("the comparison", [&] { return table.compareModel().sheet().isReady(); });
    return table;
}

QString keysShown(const Desk &desk)
{
    return headersOf(desk, Qt::Vertical).join(' ');
}

QString columnsShown(const Desk &desk)
{
    return headersOf(desk, Qt::Horizontal).join(' ');
}

QString rowShown(const Desk &desk, const QString &key)
{
    const CompareModel &model = comparisonOf(desk).compareModel();
    const auto row = static_cast<int>(headersOf(desk, Qt::Vertical).indexOf(key));
    QStringList cells;
    for (int column = 0; row >= 0 && column < model.columnCount(); ++column) {
        const CellState state = model.sheet().comparison().cellState(model.sheetRow(row), column);
        const QString value = model.index(row, column).data().toString();
        cells += std::array<QString, 4>{value, '~' + value, "-", '?' + value}.at(static_cast<std::size_t>(state));
    }
    return cells.join(' ');
}

void clickCell(const Desk &desk, Admin &admin, const QString &key, const QString &column,
               Qt::KeyboardModifiers modifiers)
{
    CompareTable &table = comparisonOf(desk);
    const QModelIndex index = table.model()->index(static_cast<int>(headersOf(desk, Qt::Vertical).indexOf(key)),
                                                   static_cast<int>(headersOf(desk, Qt::Horizontal).indexOf(column)));
    if (!index.isValid())
        qFatal("The comparison shows no %s in %s", qPrintable(key), qPrintable(column));
    table.scrollTo(index);
    admin.click(*table.viewport(), table.visualRect(index).center(), modifiers);
}

} // namespace leto::test
