#include "app/desktop/compare/comparison_export.h"

#include "core/compare/comparison_report.h"
#include "core/formats/files.h"

#include <QFileInfo>
#include <QtConcurrentRun>

namespace leto {

Reply<> exportComparison(const CompareModel &model, const QString &path)
{
    const CompareSheet &sheet = model.sheet();
    const auto comparison = std::make_shared<Comparison>(sheet.comparison());
    for (int column = 0; column < sheet.columnCount(); ++column) {
        if (!sheet.editedKeys(column).empty())
            comparison->setLabel(
                column,
                toUtf8(fill(CompareModel::tr("%1 with unreleased edits"), sheet.column(column).spec().label())));
    }
    std::vector<std::size_t> rows(model.rowCount());
    for (int row = 0; row < model.rowCount(); ++row)
        rows[row] = model.sheetRow(row);
    const bool isHtml = QFileInfo(path).suffix().startsWith(u"htm", Qt::CaseInsensitive);
    return QtConcurrent::run(
        [=] { return writeFile(path, (isHtml ? comparisonHtml : comparisonCsv)(*comparison, rows)); });
}

} // namespace leto
