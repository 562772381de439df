#pragma once

#include "app/desktop/editor/grid_delegate.h"
#include "app/desktop/editor/grid_editor.h"

#include <QTableView>

namespace leto {

/// The table of a draft, with a spreadsheet's keys.
class GridView : public QTableView {
    Q_OBJECT

public:
    explicit GridView(Draft &draft, QWidget *parent = nullptr);
    ~GridView() override;

    GridModel &gridModel() const { return *m_model; }
    Draft &draft() const { return m_model->draft(); }
    GridDelegate &gridDelegate() const { return *m_delegate; }
    GridEditor &editor() const { return *m_editor; }

    /// NoRow on the row for adding, and on a heading.
    RowId currentId() const { return isOnHeading() ? NoRow : m_model->idAt(currentIndex().row()); }
    bool isOnHeading() const { return m_model->headingAt(currentIndex().row()) != nullptr; }
    /// The rows with a selected cell, in the order shown. A heading stands for its rows.
    std::vector<RowId> selectedIds() const;
    /// The selected cells that can be edited, row by row. A row's sign stands for all of its cells.
    std::vector<Cell> selectedCells() const;
    /// Selects a cell and scrolls to it. Returns false if the row is filtered out.
    bool goTo(RowId id, int column);
    void goToRow(int row, int column);

    /// Sets all the cells, as one step.
    void fillCells(const QString &label, std::span<const Cell> cells, const std::string &text);

    /// Keeps the current row if it still passes.
    void setFilter(const QString &text, bool changedOnly);
    void setSection(std::optional<std::size_t> section);
    /// Folds or unfolds the heading that the cursor is on or under.
    void toggleFold();
    QVariantList columnWidths() const;
    void setColumnWidths(const QVariantList &widths);
    void keyPressEvent(QKeyEvent *event) override;

signals:
    void currentRowChanged();

protected:
    bool edit(const QModelIndex &index, EditTrigger trigger, QEvent *event) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex &index, const QEvent *event) const override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void dataChanged(const QModelIndex &topLeft, const QModelIndex &bottomRight, const QList<int> &roles) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void updateEditorGeometries() override { m_editor->followRow(); }
    void scrollContentsBy(int dx, int dy) override;

private:
    void followDraft(const TableDelta &delta);
    void fitColumns();
    void keepingCurrent(const std::function<void()> &reset);
    /// For each row shown, one bit for each selected column.
    std::vector<std::uint8_t> selectedColumns() const;

    GridModel *m_model;
    GridDelegate *m_delegate;
    GridEditor *m_editor;
    /// The user has set a column's width, so the columns no longer follow the view's.
    bool m_hasOwnWidths = false;
    bool m_fitting = false;
};

} // namespace leto
