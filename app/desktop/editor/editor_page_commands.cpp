#include "app/desktop/editor/editor_page.h"
#include "app/desktop/editor/grid_clipboard.h"
#include "app/desktop/editor/replace_bar.h"
#include "app/desktop/editor/secret_actions.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/workspace/draft_edits.h"
#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QToolButton>
#include <QUndoStack>

namespace leto {

bool EditorPage::supports(Command command) const
{
    using enum Command;
    switch (command) {
    case Undo:
        return isText() || isModified() || m_draft->undoStack()->canUndo();
    case Redo:
        return isText() || m_draft->undoStack()->canRedo();
    case Discard:
    case Review:
    case SavePlan:
        // The text view tells the draft of a keystroke only after a moment.
        return isModified() || isText();
    case Cut:
    case Copy:
    case Paste:
    case SelectAll:
    case Filter:
    case Replace:
    case TextView:
        return m_draft->isLoaded();
    case AddRow:
    case DeleteRows:
    case Revert:
    case FillDown:
    case MoveUp:
    case MoveDown:
    case MarkSecret:
    case Reveal:
    case Rules:
    case ChangedOnly:
    case PreviousDifference:
    case NextDifference:
        return m_draft->isLoaded() && !isText();
    default:
        return false;
    }
}

void EditorPage::run(Command command)
{
    if (runInTextField(command))
        return;
    m_notice->dismiss();
    m_draft->finishEditing();
    using enum Command;
    switch (command) {
    case Undo:
        return m_draft->undoStack()->undo();
    case Redo:
        return m_draft->undoStack()->redo();
    case Discard:
        return discard();
    case SavePlan:
        return savePlan();
    case Review:
        if (!showFirstFault())
            m_navigator.reviewDrafts();
        else if (!isText())
            m_notice->showError(tr("Put the marked cells right before you review the draft."));
        return;
    case TextView:
        return showText(!isText());
    default:
        showText(false);
        if (!isText())
            runInGrid(command);
    }
}

void EditorPage::runInGrid(Command command)
{
    using enum Command;
    switch (command) {
    case Cut:
        return cut();
    case Copy:
        return copy();
    case Paste:
        return paste();
    case SelectAll:
        return m_grid->selectAll();
    case AddRow:
        m_grid->setFocus();
        m_grid->goToRow(m_grid->gridModel().addRow(), GridModel::KeyColumn);
        return m_grid->beginEdit();
    case DeleteRows:
        return toggleDeleted();
    case MarkSecret:
    case Reveal:
    case Rules:
        return runGuardCommand(command);
    case Revert:
        return editRows(tr("Revert"), reverting(m_draft->table(), m_grid->selectedIds()));
    case FillDown:
        if (const Result<> filled = fillDown(*m_grid); !filled)
            m_notice->showError(filled.error().message);
        return;
    case MoveUp:
    case MoveDown:
        return moveRows(command == MoveUp);
    case Filter:
        m_filter->setFocus();
        return m_filter->selectAll();
    case Replace:
        return m_replaceBar->open();
    case ChangedOnly:
        return m_changedOnly->toggle();
    case PreviousDifference:
    case NextDifference:
        return goToNext(command == NextDifference, false);
    default:
        return;
    }
}

void EditorPage::editRows(const QString &label, TableEdit edit)
{
    m_draft->edit(label, [edit = std::move(edit)](DraftTable &) mutable { return std::move(edit); });
}

void EditorPage::insertRow(bool below)
{
    const GridModel &model = m_grid->gridModel();
    const RowId after = model.idAt(m_grid->currentIndex().row() - (below ? 0 : 1));
    RowId id = NoRow;
    m_draft->edit(tr("Insert row"), [&](DraftTable &table) {
        id = table.reserveRow(after);
        return TableEdit{{{id, {nullptr, makeItem({})}}}};
    });
    m_grid->goTo(id, GridModel::KeyColumn);
    m_grid->beginEdit();
}

void EditorPage::moveRows(bool up)
{
    if (m_grid->gridModel().isSorted() || m_grid->gridModel().isFiltered()) {
        m_notice->showMessage(Banner::Kind::Notice,
                              tr("Rows can be moved only while they are not sorted or filtered."));
        return;
    }
    editRows(tr("Move rows"), shifting(m_draft->table(), m_grid->selectedIds(), up ? Direction::Up : Direction::Down));
    m_grid->scrollTo(m_grid->currentIndex());
}

void EditorPage::goToNext(bool forwards, bool conflictsOnly)
{
    const GridModel &model = m_grid->gridModel();
    const int rows = model.rowCount();
    for (int step = 1; step <= rows; ++step) {
        const int row = (m_grid->currentIndex().row() + (forwards ? step : rows - step)) % rows;
        const RowState state = model.rowAt(row).state;
        if (conflictsOnly ? state == RowState::Conflict : state != RowState::Unchanged) {
            m_grid->goToRow(row, GridModel::ValueColumn);
            m_grid->setFocus();
            return;
        }
    }
    m_navigator.showStatus(tr("None of the rows shown is changed"));
}

void EditorPage::copy()
{
    if (auto data = copySelection(*m_grid))
        QGuiApplication::clipboard()->setMimeData(data.release());
}

void EditorPage::cut()
{
    copy();
    const std::vector<Cell> cells = m_grid->selectedCells();
    if (std::ranges::any_of(cells, [this](const Cell &cell) {
            return cell.field == Field::Value && m_draft->table().seen(cell.row).shown().isSecret();
        }))
        return m_notice->showMessage(Banner::Kind::Notice,
                                     tr("Nothing was cut, because the clipboard does not get the value of a secret."));
    const auto keys = std::ranges::count(cells, Field::Key, &Cell::field);
    if (keys == 0) {
        m_grid->fillCells(tr("Cut"), cells, std::string());
    } else if (keys < std::ssize(cells)) {
        // Keys alone are only copied: their values would be neither in the table nor on the clipboard.
        std::vector<RowId> rows = m_grid->selectedIds();
        std::erase_if(rows, [this](RowId id) { return m_draft->table().seen(id).deleted; });
        editRows(tr("Cut"), togglingDeleted(m_draft->table(), rows));
    }
}

void EditorPage::paste()
{
    const QMimeData *data = QGuiApplication::clipboard()->mimeData();
    if (!data)
        return;
    const Result<QString> pasted = pasteInto(*m_grid, *data);
    if (!pasted)
        m_notice->showError(fill(tr("Nothing was pasted. %1"), pasted.error().message));
    else if (!pasted->isEmpty())
        m_notice->showMessage(Banner::Kind::Notice, *pasted);
}

void EditorPage::discard()
{
    m_draft->finishEditing();
    const bool hadRows = m_draft->isLoaded() && m_draft->counts().total() > 0;
    m_draft->discard();
    setFocus();
    if (!hadRows)
        return;
    m_notice->showMessage(Banner::Kind::Notice, tr("The changes to this namespace were discarded."));
    m_notice->addButton(tr("Undo"), [this] { m_draft->undoStack()->undo(); });
}

void EditorPage::savePlan()
{
    Result<Change> change = m_workspace.change();
    if (!change) {
        showFirstFault();
        m_notice->showError(change.error().message);
    } else if (change->sets.empty()) {
        m_navigator.showStatus(tr("There are no changes to save"));
    } else {
        m_navigator.savePlan(std::move(*change));
    }
}

void EditorPage::showContextMenu(const QPoint &position)
{
    m_draft->finishEditing();
    auto *menu = new QMenu(this);
    menu->setObjectName(QStringLiteral("gridMenu"));
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const DraftTable &table = m_draft->table();
    const std::vector<RowId> rows = m_grid->selectedIds();
    const auto anyRow = [&](auto test) {
        return std::ranges::any_of(rows, [&](RowId id) { return test(table.seen(id)); });
    };
    menu->setToolTipsVisible(true);
    const auto enable = [](QAction *action, bool applies, const QString &whyNot) {
        action->setEnabled(applies && whyNot.isEmpty());
        action->setToolTip(plainToolTip(whyNot));
    };
    const auto addCommand = [&](Command command, bool applies, const QString &text = {}, const QString &whyNot = {}) {
        const QString label = (text.isEmpty() ? infoOf(command).text : text) + u'\t' + shortcutText(command);
        enable(menu->addAction(label, this, [this, command] { run(command); }), applies && supports(command), whyNot);
    };
    const bool isOnRow = m_grid->currentId() != NoRow;
    const bool isInOrder = !m_grid->gridModel().isSorted() && !m_grid->gridModel().isFiltered();

    if (anyRow([](const DraftRow &row) { return row.state == RowState::Conflict; })) {
        for (const Resolution resolution : {Resolution::KeepMine, Resolution::TakeTheirs}) {
            const QString label = resolution == Resolution::KeepMine ? tr("Keep mine") : tr("Take theirs");
            menu->addAction(label, this, [=, this] { editRows(label, resolving(m_draft->table(), rows, resolution)); });
        }
        menu->addSeparator();
    }
    addCommand(Command::Cut, !rows.empty());
    addCommand(Command::Copy, !rows.empty());
    addCommand(Command::Paste, true);
    addCommand(Command::FillDown, !rows.empty());
    menu->addSeparator();
    const QString unordered = whyNot(m_workspace, Feature::Ordering);
    enable(menu->addAction(tr("Insert a row above"), this, [this] { insertRow(false); }), isOnRow && isInOrder,
           unordered);
    enable(menu->addAction(tr("Insert a row below"), this, [this] { insertRow(true); }), isOnRow && isInOrder,
           unordered);
    addCommand(Command::MoveUp, !rows.empty() && isInOrder, {}, unordered);
    addCommand(Command::MoveDown, !rows.empty() && isInOrder, {}, unordered);
    menu->addSeparator();
    addCommand(Command::DeleteRows, !rows.empty(),
               rows.empty() || anyRow([](const DraftRow &row) { return !row.deleted; }) ? tr("Delete rows")
                                                                                        : tr("Restore rows"));
    addCommand(Command::Revert, anyRow([](const DraftRow &row) { return row.state != RowState::Unchanged; }));
    menu->addSeparator();
    addCommand(Command::MarkSecret, !rows.empty(),
               rows.empty() || anyRow([](const DraftRow &row) { return !staysSecret(*row.item); })
                   ? tr("Mark as secret")
                   : tr("Unmark the secret"),
               whyNot(m_workspace, Feature::Secrets));
    addCommand(Command::Reveal, true, {},
               whyNotReveal(m_workspace, m_draft->address(), table.seen(m_grid->currentId()).item));
    addCommand(Command::Rules, true, {}, whyNot(m_workspace, Feature::Rules));
    enable(menu->addAction(tr("History of this key"), this,
                           [this] { m_navigator.openHistory(m_draft->address(), currentKey()); }),
           isOnRow && !m_draft->isNew(), whyNot(m_workspace, Feature::History));
    menu->popup(m_grid->viewport()->mapToGlobal(position));
}

} // namespace leto
