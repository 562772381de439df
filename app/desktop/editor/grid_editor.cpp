#include "app/desktop/editor/grid_editor.h"

#include "app/desktop/editor/cell_editor.h"
#include "app/desktop/editor/grid_view.h"

#include <QApplication>
#include <QKeyEvent>
#include <QToolTip>

namespace leto {

GridEditor::GridEditor(GridView &grid) : QObject(&grid), m_grid(grid)
{
    connect(&grid.draft(), &Draft::finishRequested, this, &GridEditor::finish);
    connect(&grid.draft(), &Draft::aboutToBeReplaced, this, &GridEditor::close);
}

void GridEditor::begin()
{
    if (m_grid.currentId() == NoRow)
        m_grid.goToRow(m_grid.gridModel().addRow(), GridModel::KeyColumn);
    const auto field = GridModel::fieldIn(m_grid.currentIndex().column());
    if (!field || !m_grid.draft().isLoaded())
        return;
    const DraftRow &row = m_grid.gridModel().rowAt(m_grid.currentIndex().row());
    const std::string_view text = row.item ? fieldOf(row.shown(), *field) : std::string_view();
    const std::vector<std::string> choices = m_grid.gridModel().choicesAt(m_grid.currentIndex());
    if (*field == Field::Type)
        choose(*field, typeNamesOf(m_grid.draft()));
    else if (!choices.empty())
        choose(*field, choices);
    else if (*field != Field::Key && !fitsCellEditor(text))
        emit fullEditorRequested(*field);
    else
        beginWith(nullptr);
}

void GridEditor::choose(Field field, const std::vector<std::string> &choices)
{
    std::vector<Cell> cells = m_grid.selectedCells();
    std::erase_if(cells, [field](const Cell &cell) { return cell.field != field; });
    offerChoices(&m_grid, m_grid.viewport()->mapToGlobal(m_grid.visualRect(m_grid.currentIndex()).bottomLeft()),
                 choices, fieldOf(m_grid.gridModel().rowAt(m_grid.currentIndex().row()).shown(), field),
                 [this, cells, field](const std::string &choice) {
                     m_grid.fillCells(field == Field::Type ? tr("Set type") : tr("Edit"), cells, choice);
                 });
}

void GridEditor::beginWith(QEvent *typing)
{
    const auto field = GridModel::fieldIn(m_grid.currentIndex().column());
    if (m_editor || !field || !m_grid.draft().isLoaded() || m_grid.isOnHeading())
        return;
    const RowId id = m_grid.currentId();
    m_filled = *field == Field::Key || id == NoRow ? std::vector<Cell>() : m_grid.selectedCells();
    std::erase_if(m_filled, [&](const Cell &cell) {
        return cell.field != *field || cell.row == id || m_grid.draft().table().seen(cell.row).deleted;
    });
    m_grid.scrollTo(m_grid.currentIndex());
    m_editor = new CellEditor(m_grid.draft(), id, m_grid.draft().table().seen(id), *field, m_grid.viewport());
    m_editor->setAccessibleName(
        m_grid.gridModel().headerData(m_grid.currentIndex().column(), Qt::Horizontal, Qt::DisplayRole).toString());
    m_grid.gridModel().setEditedRow(id);
    connect(m_editor, &QLineEdit::textChanged, this, [this, id] {
        const auto content = m_editor->content();
        m_grid.draft().setTypedRow(content ? std::optional(TableEdit::Content{id, *content}) : std::nullopt);
    });
    connect(m_editor, &CellEditor::leaveRequested, this, &GridEditor::leave);
    connect(m_editor, &CellEditor::focusLost, this, &GridEditor::finish);
    connect(m_editor, &CellEditor::rowsPasted, this, [this] {
        close();
        emit pasteRequested();
    });
    followRow();
    m_editor->show();
    m_editor->setFocus();
    if (typing)
        QCoreApplication::sendEvent(m_editor, typing);
}

void GridEditor::finish()
{
    if (!m_editor)
        return;
    if (m_editor->hasFocus())
        QGuiApplication::inputMethod()->commit();
    const Cell cell{m_editor->rowId(), m_editor->field()};
    auto content = m_editor->content();
    if (content && cell.field == Field::Key)
        content = withField(*content, Field::Key, m_grid.gridModel().keyInSection(content->item->key));
    const auto text = m_editor->isEdited() ? m_editor->typed() : std::nullopt;
    const std::vector<Cell> filled = std::move(m_filled);
    const bool staysOnRow = m_grid.currentId() == cell.row;
    close();
    if (!text)
        return;
    RowId id = cell.row;
    m_grid.draft().edit(id == NoRow ? tr("Add row") : tr("Edit"), [&](DraftTable &table) {
        TableEdit edit = filling(table, filled, [&](Field) { return *text; });
        if (content) {
            id = id == NoRow ? table.reserveRow() : id;
            edit.contents.push_back({id, *content});
        }
        return edit;
    });
    if (id != cell.row && staysOnRow)
        m_grid.goTo(id, GridModel::columnOf(cell.field));
}

void GridEditor::close()
{
    CellEditor *editor = std::exchange(m_editor, nullptr);
    if (!editor)
        return;
    editor->disconnect(this);
    if (m_grid.focusWidget() == editor && m_grid.window()->focusWidget() == editor)
        m_grid.setFocus();
    editor->hide();
    editor->setObjectName({});
    editor->deleteLater();
    m_grid.gridModel().setEditedRow(NoRow);
    m_grid.draft().setTypedRow({});
}

void GridEditor::leave(int key, Qt::KeyboardModifiers modifiers)
{
    if (key == Qt::Key_Escape)
        return close();
    // Text that names no type would be dropped without a word.
    if (!m_editor->typed())
        return QToolTip::showText(m_editor->mapToGlobal(m_editor->rect().bottomLeft()),
                                  tr("Write string, number, boolean or json, or press Esc."), m_editor);
    finish();
    QKeyEvent press(QEvent::KeyPress, key, modifiers);
    if ((key != Qt::Key_Return && key != Qt::Key_Enter) || modifiers.testFlag(Qt::ShiftModifier))
        return m_grid.keyPressEvent(&press);
    const int last = m_grid.gridModel().addRow();
    const int row = std::min(m_grid.currentIndex().row() + 1, last);
    m_grid.goToRow(row, row == last ? GridModel::KeyColumn : m_grid.currentIndex().column());
}

void GridEditor::followRow()
{
    if (m_editor && m_editor->rowId() != NoRow && !m_grid.draft().table().seen(m_editor->rowId()).item)
        close();
    if (!m_editor)
        return;
    const GridModel &model = m_grid.gridModel();
    const int row = m_editor->rowId() == NoRow ? model.addRow() : model.rowOf(m_editor->rowId());
    m_editor->setGeometry(m_grid.visualRect(model.index(row, GridModel::columnOf(m_editor->field()))));
}

} // namespace leto
