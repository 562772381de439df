#include "app/desktop/compare/compare_table.h"
#include "app/desktop/editor/cell_editor.h"
#include "core/model/secret_text.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>

// The part of CompareTable that edits a cell in place.
namespace leto {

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
    if (m_sheet.home().documentKind() || (item && !fitsCellEditor(item->value.shown()))) {
        emit largeEditorRequested();
        return;
    }
    const CompareColumn &column = m_sheet.column(cell->column);
    const std::vector<std::string> choices = column.isEditable() && !(item && item->isSecret())
        ? column.draft()->table().policy().rules.choicesFor(m_sheet.comparison().key(cell->row))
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
    if (m_editor || !cell)
        return false;
    if (!m_sheet.column(cell->column).isEditable()) {
        emit readOnlyTouched(cell->column);
        return false;
    }
    if (m_sheet.home().documentKind()) {
        emit largeEditorRequested();
        return false;
    }
    scrollTo(currentIndex());
    m_filled = selectionModel()->isSelected(currentIndex()) ? selectedCells() : std::vector<SheetCell>();
    m_edit = m_sheetEditor.beginEdit(*cell);
    m_editor = new CellEditor(*m_edit->draft, m_edit->id, m_edit->seen, Field::Value, viewport());
    m_editor->setAccessibleName(fill(tr("Value in %1"), m_sheet.labelOf(cell->column)));
    connect(m_editor, &QLineEdit::textChanged, this, [this] { m_edit->noteTyping(*m_editor->typed()); });
    connect(m_editor, &CellEditor::leaveRequested, this, &CompareTable::leaveEditor);
    connect(m_editor, &CellEditor::focusLost, this, &CompareTable::finishEdit);
    connect(m_edit->draft.get(), &Draft::finishRequested, m_editor, [this] { finishEdit(); });
    updateEditorGeometries();
    m_editor->show();
    m_editor->setFocus();
    return true;
}

void CompareTable::finishEdit()
{
    if (!m_editor)
        return;
    if (m_editor->hasFocus())
        QGuiApplication::inputMethod()->commit();
    const ValueEdit finished = *m_edit;
    const auto text = m_editor->isEdited() ? m_editor->typed() : std::nullopt;
    closeCellEditor();
    if (text)
        m_sheetEditor.finishEdit(finished, *text, m_filled);
}

void CompareTable::closeCellEditor()
{
    CellEditor *editor = std::exchange(m_editor, nullptr);
    editor->disconnect(this);
    m_edit->draft->disconnect(editor);
    if (window()->focusWidget() == editor)
        setFocus();
    editor->hide();
    editor->deleteLater();
    std::exchange(m_edit, {})->stop();
}

void CompareTable::leaveEditor(int key, Qt::KeyboardModifiers modifiers)
{
    if (key == Qt::Key_Escape)
        return closeCellEditor();
    finishEdit();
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
        QCoreApplication::sendEvent(m_editor, event);
}

void CompareTable::inputMethodEvent(QInputMethodEvent *event)
{
    if ((!event->commitString().isEmpty() || !event->preeditString().isEmpty()) && openEditor())
        QCoreApplication::sendEvent(m_editor, event);
}

void CompareTable::updateEditorGeometries()
{
    if (m_editor)
        m_editor->setGeometry(visualRect(m_model->index(m_model->rowShowing(m_edit->cell.row), m_edit->cell.column)));
}

void CompareTable::scrollContentsBy(int dx, int dy)
{
    QTableView::scrollContentsBy(dx, dy);
    updateEditorGeometries();
}

} // namespace leto
