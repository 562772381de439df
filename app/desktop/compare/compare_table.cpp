#include "app/desktop/compare/compare_table.h"

#include "app/desktop/compare/column_header.h"
#include "app/desktop/compare/compare_delegate.h"
#include "app/desktop/compare/key_header.h"
#include "app/desktop/editor/cell_editor.h"
#include "app/desktop/look/tables.h"
#include "app/desktop/look/theme.h"

#include <QGuiApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace leto {

CompareTable::CompareTable(const CompareSheet &sheet, SheetEditor &editor, QWidget *parent)
    : QTableView(parent), m_sheet(sheet), m_sheetEditor(editor), m_model(new CompareModel(sheet, this)),
      m_keys(new KeyHeader(*m_model, this)), m_corner(new KeyCorner(this)),
      m_inline(new InlineEditor(editor, viewport())), m_column{ColumnKind::Namespace, sheet.home()}
{
    setObjectName("comparison");
    setAccessibleName(tr("Keys and their values in each column"));
    setHorizontalHeader(new ColumnHeader(this));
    setVerticalHeader(m_keys);
    styleTable(this);
    m_keys->show();
    setCornerButtonEnabled(false);
    setTabKeyNavigation(false);
    setAttribute(Qt::WA_InputMethodEnabled);
    setItemDelegate(new CompareDelegate(*m_model, this));
    setModel(m_model);

    // QTableView would select the whole row, and put the cursor into the first column.
    disconnect(m_keys, SIGNAL(sectionPressed(int)), this, nullptr);
    disconnect(m_keys, SIGNAL(sectionEntered(int)), this, nullptr);
    connect(m_keys, &QHeaderView::sectionPressed, this, &CompareTable::selectKey);
    connect(m_inline, &InlineEditor::left, this, &CompareTable::moveOn);
    connect(m_corner, &KeyCorner::widthChosen, this, [this](int width) {
        m_widths[QString()] = width;
        fitColumns();
    });
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this](int column, int, int width) {
        if (!m_fitting && column < m_sheet.columnCount())
            m_widths[m_sheet.column(column).spec().label()] = width;
        updateEditorGeometries();
    });
    connect(m_model, &QAbstractItemModel::dataChanged, this, [this] {
        m_keys->viewport()->update();
        emit cursorChanged();
    });
    connect(&sheet, &CompareSheet::aboutToBeRebuilt, this, [this] {
        rememberKey();
        rememberSelection();
        m_model->clear();
    });
    connect(&sheet, &CompareSheet::rebuilt, this, [this] {
        m_model->reload();
        fitColumns();
        returnToKey();
        restoreSelection();
    });
    connect(&sheet, &CompareSheet::rowsOutdated, this, &CompareTable::refilter);
}

std::optional<SheetCell> CompareTable::currentCell() const
{
    return currentIndex().isValid() ? std::optional(m_model->cellAt(currentIndex())) : std::nullopt;
}

int CompareTable::currentColumn() const
{
    if (currentIndex().isValid())
        return currentIndex().column();
    return std::min(std::max(m_sheet.indexOf(m_column), 0), m_sheet.columnCount() - 1);
}

std::vector<SheetCell> CompareTable::selectedCells() const
{
    std::vector<SheetCell> cells;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row) {
            for (int column = range.left(); column <= range.right(); ++column)
                cells.push_back({m_model->sheetRow(row), column});
        }
    }
    std::ranges::sort(cells, {}, [](SheetCell cell) { return std::pair(cell.row, cell.column); });
    return cells;
}

std::vector<std::size_t> CompareTable::selectedRows() const
{
    std::vector<std::size_t> rows;
    for (const SheetCell cell : selectedCells()) {
        if (rows.empty() || rows.back() != cell.row)
            rows.push_back(cell.row);
    }
    return rows;
}

void CompareTable::goTo(int row, int column)
{
    m_collecting = false;
    const QModelIndex index = m_model->index(row, column);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    scrollTo(index);
}

void CompareTable::goToColumn(const ColumnSpec &spec)
{
    m_column = spec;
    if (const int column = m_sheet.indexOf(spec); column >= 0)
        goTo(std::max(currentIndex().row(), 0), column);
}

bool CompareTable::goToDifference(int direction)
{
    const int rows = m_model->rowCount();
    for (int step = 1; step <= rows; ++step) {
        const int row = (std::max(currentIndex().row(), 0) + direction * step + rows) % rows;
        if (!isUnexplained(m_sheet.comparison().keyState(m_model->sheetRow(row))))
            continue;
        if (m_collecting)
            selectionModel()->setCurrentIndex(m_model->index(row, currentColumn()), QItemSelectionModel::NoUpdate);
        else
            goTo(row, currentColumn());
        return true;
    }
    return false;
}

void CompareTable::setFilter(Showing showing, const QString &text)
{
    rememberKey();
    m_model->setFilter(showing, text);
    returnToKey();
}

void CompareTable::dropSelection()
{
    m_collecting = false;
    selectionModel()->clearSelection();
}

void CompareTable::setColumnWidths(const QVariantMap &widths)
{
    m_widths = widths;
    fitColumns();
}

void CompareTable::rememberKey()
{
    finishEdit();
    if (const auto cell = currentCell())
        m_key = m_sheet.comparison().key(cell->row);
}

void CompareTable::returnToKey()
{
    const auto row = m_key ? m_sheet.comparison().rowOf(*m_key) : std::nullopt;
    goTo(std::max(row ? m_model->rowShowing(*row) : 0, 0), currentColumn());
    emit cursorChanged();
}

void CompareTable::rememberSelection()
{
    m_selected.clear();
    for (int column = 0; column < m_model->columnCount(); ++column)
        m_selected.push_back({m_sheet.column(column).spec(), {}});
    for (const SheetCell cell : selectedCells())
        m_selected[cell.column].second.push_back(m_sheet.comparison().key(cell.row));
}

void CompareTable::restoreSelection()
{
    QItemSelection selection;
    for (const auto &[spec, keys] : std::exchange(m_selected, {})) {
        const int column = m_sheet.indexOf(spec);
        for (const std::string &key : keys) {
            const auto row = m_sheet.comparison().rowOf(key);
            const QModelIndex index = m_model->index(row ? m_model->rowShowing(*row) : -1, column);
            if (!index.isValid())
                continue;
            if (!selection.isEmpty() && selection.back().bottomRight() == index.siblingAtRow(index.row() - 1))
                selection.back() = QItemSelectionRange(selection.back().topLeft(), index);
            else
                selection.append(QItemSelectionRange(index));
        }
    }
    if (!selection.isEmpty())
        selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

void CompareTable::refilter()
{
    const bool withDetails = m_sheet.comparison().comparesBy() == CompareBy::ValueCommentAndType;
    if (const int height = withDetails ? 2 * leto::rowHeight() - 6 : leto::rowHeight();
        height != m_keys->defaultSectionSize())
        m_keys->setDefaultSectionSize(height);
    // What the user is working on stays, and so does the row at the top, while others come and go.
    const int scrolled = verticalScrollBar()->value();
    const RowId top = m_model->idAt(scrolled);
    std::vector<std::size_t> kept = isVisible() ? selectedRows() : std::vector<std::size_t>();
    if (const auto edited = m_inline->cell())
        kept.push_back(edited->row);
    m_model->refilter(kept);
    if (const int row = m_model->rowOf(top); scrolled > 0 && row >= 0) {
        updateGeometries();
        verticalScrollBar()->setValue(row);
    }
    if (!currentIndex().isValid())
        goTo(0, currentColumn());
    else if (!selectionModel()->hasSelection())
        selectionModel()->select(currentIndex(), QItemSelectionModel::Select);
    updateEditorGeometries();
    emit cursorChanged();
}

void CompareTable::fitColumns()
{
    if (m_fitting)
        return;
    const QScopedValueRollback fitting(m_fitting, true);
    const int unit = fontMetrics().height();
    const int chosen = m_widths.value(QString()).toInt();
    const int keys = chosen > 0 ? std::min(chosen, width() * 2 / 3)
                                : std::min(std::max(m_keys->fittingWidth(), 10 * unit), width() * 2 / 5);
    m_keys->setFixedWidth(std::max(keys, 5 * unit));
    updateGeometries();

    int room = viewport()->width();
    std::vector<int> sharing;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        if (const int own = m_widths.value(m_sheet.column(column).spec().label()).toInt(); own > 0) {
            setColumnWidth(column, own);
            room -= own;
        } else {
            sharing.push_back(column);
        }
    }
    for (auto left = std::ssize(sharing); const int column : sharing) {
        setColumnWidth(column, std::max(static_cast<int>(room / left--), 11 * unit));
        room -= columnWidth(column);
    }
}

void CompareTable::selectKey(int row)
{
    setFocus();
    const Qt::KeyboardModifiers modifiers = QGuiApplication::keyboardModifiers();
    const QModelIndex index = m_model->index(row, currentColumn());
    if (modifiers.testFlag(Qt::ControlModifier))
        selectionModel()->setCurrentIndex(index, QItemSelectionModel::Toggle);
    else if (modifiers.testFlag(Qt::ShiftModifier) && currentIndex().isValid())
        selectionModel()->select(QItemSelection(currentIndex(), index), QItemSelectionModel::ClearAndSelect);
    else
        goTo(row, currentColumn());
}

void CompareTable::collect()
{
    const QModelIndex index = currentIndex();
    selectionModel()->select(
        index, std::exchange(m_collecting, true) ? QItemSelectionModel::Toggle : QItemSelectionModel::Select);
    if (const QModelIndex below = index.siblingAtRow(index.row() + 1); below.isValid())
        selectionModel()->setCurrentIndex(below, QItemSelectionModel::NoUpdate);
}

void CompareTable::mousePressEvent(QMouseEvent *event)
{
    m_collecting = false;
    QTableView::mousePressEvent(event);
}

QItemSelectionModel::SelectionFlags CompareTable::selectionCommand(const QModelIndex &index, const QEvent *event) const
{
    const bool isPlainKey = event && event->type() == QEvent::KeyPress
        && !static_cast<const QKeyEvent *>(event)->modifiers().testFlag(Qt::ShiftModifier);
    return m_collecting && isPlainKey ? QItemSelectionModel::NoUpdate : QTableView::selectionCommand(index, event);
}

void CompareTable::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTableView::currentChanged(current, previous);
    // QAbstractItemView turns it off on a cell that it would not edit itself.
    setAttribute(Qt::WA_InputMethodEnabled);
    if (current.isValid())
        m_column = m_sheet.column(current.column()).spec();
    emit cursorChanged();
}

void CompareTable::selectionChanged(const QItemSelection &selected, const QItemSelection &deselected)
{
    QTableView::selectionChanged(selected, deselected);
    m_keys->viewport()->update();
}

void CompareTable::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    fitColumns();
}

void CompareTable::updateGeometries()
{
    QTableView::updateGeometries();
    m_corner->setGeometry(0, 0, viewport()->x(), viewport()->y());
    m_corner->raise();
}

bool CompareTable::edit(const QModelIndex &index, EditTrigger trigger, QEvent * /*event*/)
{
    if (!index.isValid() || (trigger != DoubleClicked && trigger != EditKeyPressed && trigger != AllEditTriggers))
        return false;
    if (index != currentIndex())
        goTo(index.row(), index.column());
    beginEdit();
    return true;
}

void CompareTable::beginEdit()
{
    const auto cell = currentCell();
    if (!cell)
        return;
    const ItemPtr &item = m_sheet.item(*cell);
    if (m_sheet.isByText() || (item && !fitsCellEditor(item->value.shown()))) {
        emit largeEditorRequested();
        return;
    }
    const CompareColumn &column = m_sheet.column(cell->column);
    const std::vector<std::string> choices = column.isEditable() && !(item && item->isSecret())
        ? column.draft()->table().policy().rules.choicesFor(m_sheet.ownKey(*cell))
        : std::vector<std::string>();
    if (choices.empty()) {
        openEditor();
        return;
    }
    // The cells are known by their places, which a rebuild changes.
    QMenu *menu = offerChoices(
        this, viewport()->mapToGlobal(visualRect(currentIndex()).bottomLeft()), choices,
        item ? item->value.shown() : std::string(),
        [this, cells = selectedCells()](const std::string &choice) { m_sheetEditor.setValues(cells, choice); });
    connect(&m_sheet, &CompareSheet::aboutToBeRebuilt, menu, &QWidget::close);
}

bool CompareTable::openEditor()
{
    const auto cell = currentCell();
    if (m_inline->field() || !cell)
        return false;
    if (!m_sheet.column(cell->column).isEditable()) {
        emit readOnlyTouched(cell->column);
        return false;
    }
    if (m_sheet.isByText()) {
        emit largeEditorRequested();
        return false;
    }
    scrollTo(currentIndex());
    m_inline->open(*cell, selectionModel()->isSelected(currentIndex()) ? selectedCells() : std::vector<SheetCell>(),
                   visualRect(currentIndex()), m_sheet.labelOf(cell->column));
    return true;
}

void CompareTable::moveOn(int key, Qt::KeyboardModifiers modifiers)
{
    const bool isTab = key == Qt::Key_Tab || key == Qt::Key_Backtab;
    if (!isTab && modifiers.testFlag(Qt::ShiftModifier) && key != Qt::Key_Up && key != Qt::Key_Down) {
        emit largeEditorRequested();
        return;
    }
    const CursorAction step = key == Qt::Key_Tab ? MoveRight : isTab ? MoveLeft : key == Qt::Key_Up ? MoveUp : MoveDown;
    const QModelIndex next = moveCursor(step, {});
    goTo(next.row(), next.column());
}

void CompareTable::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const auto modifiers = event->modifiers() & ~Qt::KeypadModifier;
    if (isEnter && modifiers == Qt::ShiftModifier)
        emit largeEditorRequested();
    else if (isEnter && modifiers == Qt::NoModifier)
        beginEdit();
    else if (event->key() == Qt::Key_Space && modifiers == Qt::NoModifier)
        collect();
    else if (event->key() == Qt::Key_Escape)
        goTo(currentIndex().row(), currentColumn());
    else if (!isTyping(*event))
        QTableView::keyPressEvent(event);
    else if (openEditor())
        QCoreApplication::sendEvent(m_inline->field(), event);
}

void CompareTable::inputMethodEvent(QInputMethodEvent *event)
{
    if ((!event->commitString().isEmpty() || !event->preeditString().isEmpty()) && openEditor())
        QCoreApplication::sendEvent(m_inline->field(), event);
}

void CompareTable::updateEditorGeometries()
{
    if (const auto cell = m_inline->cell())
        m_inline->field()->setGeometry(visualRect(m_model->index(m_model->rowShowing(cell->row), cell->column)));
}

void CompareTable::scrollContentsBy(int dx, int dy)
{
    QTableView::scrollContentsBy(dx, dy);
    updateEditorGeometries();
}

} // namespace leto
