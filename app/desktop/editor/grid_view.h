#pragma once

#include "app/desktop/editor/grid_delegate.h"

#include <QTableView>

namespace leto {

class CellEditor;

struct Cell {
    RowId row;
    Field field;
};

/// The table of a draft, with a spreadsheet's keys. It owns the cell editor, whose text is saved with the draft as it
/// is typed.
class GridView : public QTableView {
    Q_OBJECT

public:
    explicit GridView(Draft &draft, QWidget *parent = nullptr);
    ~GridView() override;

    GridModel &gridModel() const { return *m_model; }
    Draft &draft() const { return m_model->draft(); }
    GridDelegate &gridDelegate() const { return *m_delegate; }

    /// NoRow on the row for adding.
    RowId currentId() const { return m_model->idAt(currentIndex().row()); }
    /// The rows with a selected cell, in the order shown.
    std::vector<RowId> selectedIds() const;
    /// The selected cells that can be edited, row by row. A row's sign stands for all of its cells.
    std::vector<Cell> selectedCells() const;
    /// Selects a cell and scrolls to it. Returns false if the row is filtered out.
    bool goTo(RowId id, int column);
    void goToRow(int row, int column);

    /// Opens the editor on the current cell.
    void beginEdit();
    bool isEditing() const { return m_editor != nullptr; }
    /// Puts the editor's text into the draft and closes it.
    void finishEdit();
    /// Sets all the cells, as one step.
    void fillCells(const QString &label, std::span<const Cell> cells, const std::string &text);
    void fillCells(const QString &label, std::span<const Cell> cells, std::function<std::string(Field)> textFor);

    /// Keeps the current row if it still passes.
    void setFilter(const QString &text, bool changedOnly);
    QVariantList columnWidths() const;
    void setColumnWidths(const QVariantList &widths);

signals:
    void currentRowChanged();
    /// The field needs more than one line.
    void fullEditorRequested(leto::Field field);
    void pasteRequested();

protected:
    bool edit(const QModelIndex &index, EditTrigger trigger, QEvent *event) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex &index, const QEvent *event) const override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void dataChanged(const QModelIndex &topLeft, const QModelIndex &bottomRight, const QList<int> &roles) override;
    void keyPressEvent(QKeyEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void updateEditorGeometries() override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void openEditor();
    void choose(Field field, const std::vector<std::string> &choices);
    void noteTyping();
    void closeCellEditor();
    void leaveEditor(int key, Qt::KeyboardModifiers modifiers);
    void stepDown();
    void followDraft(const TableDelta &delta);
    void fitColumns();
    /// For each row shown, one bit for each selected column.
    std::vector<std::uint8_t> selectedColumns() const;

    GridModel *m_model;
    GridDelegate *m_delegate;
    CellEditor *m_editor = nullptr;
    /// The other cells that the open editor fills.
    std::vector<Cell> m_filled;
    /// The user has set a column's width, so the columns no longer follow the view's.
    bool m_hasOwnWidths = false;
    bool m_fitting = false;
};

} // namespace leto
