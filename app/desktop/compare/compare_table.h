#pragma once

#include "app/desktop/compare/compare_model.h"
#include "app/desktop/compare/inline_editor.h"

#include <QTableView>

namespace leto {

class KeyCorner;
class KeyHeader;

/// A sheet as a table, whose cells edit in place. The cursor stays on its key and column whatever changes around it.
class CompareTable : public QTableView {
    Q_OBJECT

public:
    CompareTable(const CompareSheet &sheet, SheetEditor &editor, QWidget *parent = nullptr);

    CompareModel &compareModel() const { return *m_model; }
    std::optional<SheetCell> currentCell() const;
    /// Also while no row is shown. -1 if there is no column.
    int currentColumn() const;
    /// By row, then by column.
    std::vector<SheetCell> selectedCells() const;
    std::vector<std::size_t> selectedRows() const;

    void goTo(int row, int column);
    /// Also for a column that is still loading.
    void goToColumn(const ColumnSpec &spec);
    /// Moves to the next (1) or previous (-1) unexplained difference. False if none is shown.
    bool goToDifference(int direction);
    void setFilter(Showing showing, const QString &text);
    /// Leaves only the cursor, so that the rows may go when they no longer pass the filter.
    void dropSelection();
    /// Arrows move the selection again, as they did before Space was pressed.
    void stopCollecting() { m_collecting = false; }

    void finishEdit() { m_inline->finish(); }

    QVariantMap columnWidths() const { return m_widths; }
    void setColumnWidths(const QVariantMap &widths);

signals:
    /// The cursor is on another cell, or its row has changed.
    void cursorChanged();
    void largeEditorRequested();
    /// The user tried to edit this column.
    void readOnlyTouched(int column);

protected:
    bool edit(const QModelIndex &index, EditTrigger trigger, QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex &index, const QEvent *event) const override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void selectionChanged(const QItemSelection &selected, const QItemSelection &deselected) override;
    void resizeEvent(QResizeEvent *event) override;
    void updateGeometries() override;
    void updateEditorGeometries() override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void rememberKey();
    void returnToKey();
    void rememberSelection();
    void restoreSelection();
    void refilter();
    void fitColumns();
    void selectKey(int row);
    void collect();

    void beginEdit();
    bool openEditor();
    void moveOn(int key, Qt::KeyboardModifiers modifiers);

    const CompareSheet &m_sheet;
    SheetEditor &m_sheetEditor;
    CompareModel *m_model;
    KeyHeader *m_keys;
    KeyCorner *m_corner;
    InlineEditor *m_inline;
    /// Where the cursor is, in terms that outlast a reset.
    ColumnSpec m_column;
    std::optional<std::string> m_key;
    /// The selected keys of each column, while the sheet is rebuilt.
    std::vector<std::pair<ColumnSpec, std::vector<std::string>>> m_selected;
    /// Space has been pressed, so that arrows move the cursor and leave the selection alone.
    bool m_collecting = false;
    /// Those that the user chose, by the column's label; the keys' is under the empty one.
    QVariantMap m_widths;
    bool m_fitting = false;
};

} // namespace leto
