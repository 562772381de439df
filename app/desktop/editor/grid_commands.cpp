#include "app/desktop/editor/grid_commands.h"

#include "app/desktop/editor/grid_clipboard.h"
#include "app/desktop/editor/secret_actions.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/workspace/list_elements.h"
#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>

namespace leto {

GridCommands::GridCommands(Workspace &workspace, Navigator &navigator, Page &page, GridView &grid, Banner &notice)
    : QObject(&grid), m_workspace(workspace), m_navigator(navigator), m_page(page), m_grid(grid), m_draft(grid.draft()),
      m_notice(notice)
{
    connect(&grid.editor(), &GridEditor::pasteRequested, this, &GridCommands::paste);
    connect(&grid, &QWidget::customContextMenuRequested, this, &GridCommands::showMenu);
}

void GridCommands::run(Command command)
{
    using enum Command;
    const DraftRow &row = m_draft.table().seen(m_grid.currentId());
    switch (command) {
    case Cut:
        return cut();
    case Copy:
        return copy();
    case Paste:
        return paste();
    case SelectAll:
        return m_grid.selectAll();
    case AddRow:
        m_grid.setFocus();
        m_grid.goToRow(m_grid.gridModel().addRow(), GridModel::KeyColumn);
        return m_grid.editor().begin();
    case InsertElement:
        return insertElement(true);
    case Fold:
        return m_grid.toggleFold();
    case DeleteRows:
        return toggleDeleted();
    case Reveal:
        return revealSecret(m_workspace, row.inherited ? m_draft.inherited()->info.address : m_draft.address(),
                            row.deleted ? row.base : row.item, m_notice);
    case Revert:
        return m_draft.edit(tr("Revert"), reverting(m_draft.table(), m_grid.selectedIds()));
    case FillDown:
        if (const Result<> filled = fillDown(m_grid); !filled)
            m_notice.showError(filled.error().message);
        return;
    case MoveUp:
    case MoveDown:
        return moveRows(command == MoveUp);
    case PreviousDifference:
    case NextDifference:
        return goToNext(command == NextDifference, false);
    default:
        return;
    }
}

void GridCommands::toggleDeleted()
{
    const DraftTable &table = m_draft.table();
    std::vector<RowId> rows = m_grid.selectedIds();
    const auto inherited = std::erase_if(rows, [&](RowId id) { return table.seen(id).inherited; });
    m_draft.edit(tr("Delete or restore rows"), togglingDeleted(table, rows));
    if (inherited > 0)
        m_notice.showMessage(Banner::Kind::Notice,
                             fill(tr("An inherited key can be overridden here, but deleted only in %1."),
                                  m_draft.inherited()->info.address.toShortString()));
}

void GridCommands::insertRow(bool below)
{
    const RowId after = below ? m_grid.currentId() : m_draft.table().rows().previous(m_grid.currentId());
    RowId id = NoRow;
    m_draft.edit(tr("Insert row"), [&](DraftTable &table) {
        id = table.reserveRow(after);
        return TableEdit{{{id, {nullptr, makeItem({})}}}};
    });
    m_grid.goTo(id, GridModel::KeyColumn);
    m_grid.editor().begin();
}

void GridCommands::insertElement(bool below)
{
    if (!isOfList(m_draft.table(), m_grid.currentId()))
        return m_notice.showMessage(
            Banner::Kind::Notice,
            tr("Select an element of a list first. To start a list, add a key such as hosts[0]."));
    RowId first = NoRow;
    m_draft.edit(tr("Insert a list element"), [&](DraftTable &table) {
        TableEdit edit = insertingElement(table, m_grid.currentId(), below ? Direction::Down : Direction::Up);
        first = edit.isEmpty() ? NoRow : edit.contents.front().row;
        return edit;
    });
    m_grid.setFocus();
    if (m_grid.goTo(first, GridModel::ValueColumn))
        m_grid.editor().begin();
}

void GridCommands::moveRows(bool up)
{
    if (m_draft.isDocument())
        return m_notice.showMessage(
            Banner::Kind::Notice,
            fill(tr("To move a document's keys, edit its text (%1)."), shortcutText(Command::TextView)));
    if (m_grid.gridModel().isSorted() || m_grid.gridModel().isFiltered()) {
        m_notice.showMessage(Banner::Kind::Notice, tr("To move rows, clear the sort and the filter."));
        return;
    }
    m_draft.edit(tr("Move rows"),
                 shifting(m_draft.table(), m_grid.selectedIds(), up ? Direction::Up : Direction::Down));
    m_grid.scrollTo(m_grid.currentIndex());
}

void GridCommands::goToNext(bool forwards, bool conflictsOnly)
{
    const GridModel &model = m_grid.gridModel();
    const int rows = model.rowCount();
    for (int step = 1; step <= rows; ++step) {
        const int row = (m_grid.currentIndex().row() + (forwards ? step : rows - step)) % rows;
        const RowGroups::Heading *heading = model.headingAt(row);
        const RowId own = model.idAt(row);
        const auto ids = heading && heading->isFolded ? model.groups().rowsOf(*heading) : std::span(&own, 1);
        const auto found = std::ranges::find_if(ids, [&](RowId id) {
            const RowState state = m_draft.table().seen(id).state;
            return conflictsOnly ? state == RowState::Conflict : state != RowState::Unchanged;
        });
        if (found != ids.end()) {
            m_grid.goTo(*found, GridModel::ValueColumn);
            m_grid.setFocus();
            return;
        }
    }
    m_navigator.showStatus(tr("No changed rows are shown."));
}

void GridCommands::copy()
{
    if (auto data = copySelection(m_grid))
        QGuiApplication::clipboard()->setMimeData(data.release());
}

void GridCommands::cut()
{
    copy();
    const std::vector<Cell> cells = m_grid.selectedCells();
    if (std::ranges::any_of(cells, [this](const Cell &cell) {
            return cell.field == Field::Value && m_draft.table().seen(cell.row).shown().isSecret();
        }))
        return m_notice.showMessage(Banner::Kind::Notice, tr("Nothing was cut. Secrets cannot be copied."));
    const auto keys = std::ranges::count(cells, Field::Key, &Cell::field);
    if (keys == 0) {
        m_grid.fillCells(tr("Cut"), cells, std::string());
    } else if (keys < std::ssize(cells)) {
        // Keys alone are only copied: their values would be neither in the table nor on the clipboard.
        std::vector<RowId> rows = m_grid.selectedIds();
        std::erase_if(rows, [this](RowId id) { return m_draft.table().seen(id).deleted; });
        m_draft.edit(tr("Cut"), togglingDeleted(m_draft.table(), rows));
    }
}

void GridCommands::paste()
{
    const QMimeData *data = QGuiApplication::clipboard()->mimeData();
    if (!data)
        return;
    const Result<QString> pasted = pasteInto(m_grid, *data);
    if (!pasted)
        m_notice.showError(fill(tr("Nothing was pasted. %1"), pasted.error().message));
    else if (!pasted->isEmpty())
        m_notice.showMessage(Banner::Kind::Notice, *pasted);
}

void GridCommands::showMenu(const QPoint &position)
{
    m_draft.finishEditing();
    auto *menu = new QMenu(&m_page);
    menu->setObjectName(QStringLiteral("gridMenu"));
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const DraftTable &table = m_draft.table();
    const std::vector<RowId> rows = m_grid.selectedIds();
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
        enable(menu->addAction(label, this, [this, command] { m_page.run(command); }),
               applies && m_page.supports(command), whyNot);
    };
    const bool isOnRow = m_grid.currentId() != NoRow;
    const bool isInOrder = !m_grid.gridModel().isSorted() && !m_grid.gridModel().isFiltered();

    if (anyRow([](const DraftRow &row) { return row.state == RowState::Conflict; })) {
        for (const Resolution resolution : {Resolution::KeepMine, Resolution::TakeTheirs}) {
            const QString label = resolution == Resolution::KeepMine ? tr("Keep mine") : tr("Take theirs");
            menu->addAction(label, this,
                            [=, this] { m_draft.edit(label, resolving(m_draft.table(), rows, resolution)); });
        }
        menu->addSeparator();
    }
    addCommand(Command::Cut, !rows.empty());
    addCommand(Command::Copy, !rows.empty());
    addCommand(Command::Paste, true);
    addCommand(Command::FillDown, !rows.empty());
    menu->addSeparator();
    const QString unordered = m_draft.isDocument() ? QString() : whyNot(m_workspace, Feature::Ordering);
    enable(menu->addAction(tr("Insert a row above"), this, [this] { insertRow(false); }), isOnRow && isInOrder,
           unordered);
    enable(menu->addAction(tr("Insert a row below"), this, [this] { insertRow(true); }), isOnRow && isInOrder,
           unordered);
    if (isOfList(table, m_grid.currentId())) {
        menu->addAction(tr("Insert a list element above"), this, [this] { insertElement(false); });
        addCommand(Command::InsertElement, true, tr("Insert a list element below"));
    }
    if (!m_draft.isDocument()) {
        addCommand(Command::MoveUp, !rows.empty() && isInOrder, {}, unordered);
        addCommand(Command::MoveDown, !rows.empty() && isInOrder, {}, unordered);
    }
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
               whyNotReveal(m_workspace, m_draft.address(), table.seen(m_grid.currentId()).item));
    addCommand(Command::Rules, true, {}, whyNot(m_workspace, Feature::Rules));
    enable(menu->addAction(tr("History of this key"), this,
                           [this] { m_navigator.openHistory(m_draft.address(), m_page.currentKey()); }),
           isOnRow && !m_draft.isNew(), whyNot(m_workspace, Feature::History));
    menu->popup(m_grid.viewport()->mapToGlobal(position));
}

} // namespace leto
