#pragma once

#include "app/desktop/compare/compare_sheet.h"
#include "app/desktop/editor/row_list_model.h"
#include "app/desktop/editor/text_pattern.h"

namespace leto {

enum class Showing { Differences, Missing, Marked, NotCompared, All };

template<>
struct EnumNames<Showing> {
    static constexpr std::array<std::string_view, 5> values{"differences", "missing", "marked", "not-compared", "all"};
};

/// The rows of a sheet that pass the filter. Keys are the vertical header. A row that a draft changes counts as a
/// difference until it is released, so that what was just pushed stays in sight.
class CompareModel : public RowListModel {
    Q_OBJECT

public:
    explicit CompareModel(const CompareSheet &sheet, QObject *parent = nullptr);

    const CompareSheet &sheet() const { return m_sheet; }
    std::size_t sheetRow(int row) const { return idAt(row) - 1; }
    SheetCell cellAt(const QModelIndex &index) const { return {sheetRow(index.row()), index.column()}; }
    /// -1 if the filter hides it.
    int rowShowing(std::size_t row) const { return rowOf(static_cast<RowId>(row + 1)); }

    const TextPattern &pattern() const { return m_pattern; }
    void setFilter(Showing showing, const QString &text);
    /// Applies the filter again, without a reset. The sheet's rows in `kept` stay whatever it says.
    void refilter(std::span<const std::size_t> kept);
    void clear() { resetTo({}); }
    /// Starts afresh after the sheet was rebuilt.
    void reload();

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void followEdits(const std::vector<std::size_t> &rows);
    void announceHeaders();
    void announceCells();
    bool admits(std::size_t row, bool isEdited) const;
    std::vector<RowId> admitted(std::span<const std::size_t> kept) const;
    QString describeCell(SheetCell cell) const;
    QVariant columnData(int index, int role) const;

    const CompareSheet &m_sheet;
    int m_columns = 0;
    Showing m_showing = Showing::Differences;
    TextPattern m_pattern;
};

} // namespace leto
