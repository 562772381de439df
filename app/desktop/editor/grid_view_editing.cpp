#include "app/desktop/editor/cell_editor.h"
#include "app/desktop/editor/grid_view.h"
#include "app/desktop/workspace/draft_edits.h"

#include <QApplication>
#include <QKeyEvent>
#include <QToolTip>

namespace leto {

bool GridView::edit(const QModelIndex &index, EditTrigger trigger, QEvent *)
{
    const bool opensByClick =
        trigger == SelectedClicked && (index.row() == m_model->addRow() || !m_model->choicesAt(index).empty());
    if (!index.isValid()
        || (trigger != DoubleClicked && trigger != EditKeyPressed && trigger != AllEditTriggers && !opensByClick))
        return false;
    if (index != currentIndex())
        goToRow(index.row(), index.column());
    beginEdit();
    return true;
}

void GridView::beginEdit()
{
    if (currentId() == NoRow)
        goToRow(m_model->addRow(), GridModel::KeyColumn);
    const auto field = GridModel::fieldIn(currentIndex().column());
    if (!field || !draft().isLoaded())
        return;
    const DraftRow &row = m_model->rowAt(currentIndex().row());
    const std::string_view text = row.item ? fieldOf(row.shown(), *field) : std::string_view();
    const std::vector<std::string> choices = m_model->choicesAt(currentIndex());
    if (*field == Field::Type)
        choose(*field,
               std::vector<std::string>(EnumNames<ValueType>::values.begin(), EnumNames<ValueType>::values.end()));
    else if (!choices.empty())
        choose(*field, choices);
    else if (*field != Field::Key && !fitsCellEditor(text))
        emit fullEditorRequested(*field);
    else
        openEditor();
}

void GridView::choose(Field field, const std::vector<std::string> &choices)
{
    std::vector<Cell> cells = selectedCells();
    std::erase_if(cells, [field](const Cell &cell) { return cell.field != field; });
    offerChoices(this, viewport()->mapToGlobal(visualRect(currentIndex()).bottomLeft()), choices,
                 fieldOf(m_model->rowAt(currentIndex().row()).shown(), field),
                 [this, cells, field](const std::string &choice) {
                     fillCells(field == Field::Type ? tr("Set type") : tr("Edit"), cells, choice);
                 });
}

void GridView::openEditor()
{
    const auto field = GridModel::fieldIn(currentIndex().column());
    if (m_editor || !field || !draft().isLoaded())
        return;
    const RowId id = currentId();
    m_filled = *field == Field::Key || id == NoRow ? std::vector<Cell>() : selectedCells();
    std::erase_if(m_filled, [&](const Cell &cell) {
        return cell.field != *field || cell.row == id || draft().table().seen(cell.row).deleted;
    });
    scrollTo(currentIndex());
    m_editor = new CellEditor(draft(), id, draft().table().seen(id), *field, viewport());
    m_editor->setAccessibleName(
        m_model->headerData(currentIndex().column(), Qt::Horizontal, Qt::DisplayRole).toString());
    m_model->setEditedRow(id);
    connect(m_editor, &QLineEdit::textChanged, this, &GridView::noteTyping);
    connect(m_editor, &CellEditor::leaveRequested, this, &GridView::leaveEditor);
    connect(m_editor, &CellEditor::focusLost, this, &GridView::finishEdit);
    connect(m_editor, &CellEditor::rowsPasted, this, [this] {
        closeCellEditor();
        emit pasteRequested();
    });
    updateEditorGeometries();
    m_editor->show();
    m_editor->setFocus();
}

void GridView::noteTyping()
{
    const auto content = m_editor->content();
    draft().setTypedRow(content ? std::optional(TableEdit::Content{m_editor->rowId(), *content}) : std::nullopt);
}

void GridView::finishEdit()
{
    if (!m_editor)
        return;
    if (m_editor->hasFocus())
        QGuiApplication::inputMethod()->commit();
    const Cell cell{m_editor->rowId(), m_editor->field()};
    const auto content = m_editor->content();
    const auto text = m_editor->isEdited() ? m_editor->typed() : std::nullopt;
    const std::vector<Cell> filled = std::move(m_filled);
    const bool staysOnRow = currentId() == cell.row;
    closeCellEditor();
    if (!text)
        return;
    RowId id = cell.row;
    draft().edit(id == NoRow ? tr("Add row") : tr("Edit"), [&](DraftTable &table) {
        TableEdit edit;
        if (content) {
            id = id == NoRow ? table.reserveRow() : id;
            edit.contents.push_back({id, *content});
        }
        for (const Cell &other : filled) {
            if (table.seen(other.row).item)
                edit.contents.push_back({other.row, withField(table.seen(other.row), cell.field, *text)});
        }
        return edit;
    });
    if (id != cell.row && staysOnRow)
        goTo(id, GridModel::columnOf(cell.field));
}

void GridView::closeCellEditor()
{
    CellEditor *editor = std::exchange(m_editor, nullptr);
    if (!editor)
        return;
    editor->disconnect(this);
    if (focusWidget() == editor && window()->focusWidget() == editor)
        setFocus();
    editor->hide();
    editor->setObjectName({});
    editor->deleteLater();
    m_model->setEditedRow(NoRow);
    draft().setTypedRow({});
}

void GridView::leaveEditor(int key, Qt::KeyboardModifiers modifiers)
{
    if (key == Qt::Key_Escape) {
        closeCellEditor();
        return;
    }
    // Text that names no type would be dropped without a word.
    if (!m_editor->typed())
        return QToolTip::showText(m_editor->mapToGlobal(m_editor->rect().bottomLeft()),
                                  tr("Write string, number, boolean or json, or press Esc."), m_editor);
    finishEdit();
    QKeyEvent press(QEvent::KeyPress, key, modifiers);
    if ((key == Qt::Key_Return || key == Qt::Key_Enter) && !modifiers.testFlag(Qt::ShiftModifier))
        stepDown();
    else
        keyPressEvent(&press);
}

void GridView::stepDown()
{
    const int row = std::min(currentIndex().row() + 1, m_model->addRow());
    goToRow(row, row == m_model->addRow() ? GridModel::KeyColumn : currentIndex().column());
}

void GridView::fillCells(const QString &label, std::span<const Cell> cells, const std::string &text)
{
    fillCells(label, cells, [text](Field) { return text; });
}

void GridView::fillCells(const QString &label, std::span<const Cell> cells, std::function<std::string(Field)> textFor)
{
    draft().edit(label,
                 [cells = std::vector(cells.begin(), cells.end()), textFor = std::move(textFor)](DraftTable &table) {
                     TableEdit edit;
                     for (const auto &[id, field] : cells) {
                         if (!table.seen(id).isLive())
                             continue;
                         if (edit.contents.empty() || edit.contents.back().row != id)
                             edit.contents.push_back({id, table.seen(id)});
                         edit.contents.back().content = withField(edit.contents.back().content, field, textFor(field));
                     }
                     return edit;
                 });
}

void GridView::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const auto modifiers = event->modifiers() & ~Qt::KeypadModifier;
    if (isEnter && modifiers == Qt::ShiftModifier) {
        if (currentId() != NoRow)
            emit fullEditorRequested(currentIndex().column() == GridModel::CommentColumn ? Field::Comment
                                                                                         : Field::Value);
    } else if (isEnter && modifiers == Qt::NoModifier) {
        beginEdit();
    } else if (event->key() == Qt::Key_Backspace) {
        std::vector<Cell> cells = selectedCells();
        std::erase_if(cells, [](const Cell &cell) { return cell.field == Field::Key; });
        fillCells(tr("Clear"), cells, std::string());
    } else if (isTyping(*event)) {
        openEditor();
        if (m_editor)
            QCoreApplication::sendEvent(m_editor, event);
    } else {
        QTableView::keyPressEvent(event);
    }
}

void GridView::inputMethodEvent(QInputMethodEvent *event)
{
    if (m_editor || (event->commitString().isEmpty() && event->preeditString().isEmpty()))
        return;
    openEditor();
    if (m_editor)
        QCoreApplication::sendEvent(m_editor, event);
}

void GridView::updateEditorGeometries()
{
    if (!m_editor)
        return;
    const int row = m_editor->rowId() == NoRow ? m_model->addRow() : m_model->rowOf(m_editor->rowId());
    m_editor->setGeometry(visualRect(m_model->index(row, GridModel::columnOf(m_editor->field()))));
}

void GridView::scrollContentsBy(int dx, int dy)
{
    QTableView::scrollContentsBy(dx, dy);
    updateEditorGeometries();
}

} // namespace leto
