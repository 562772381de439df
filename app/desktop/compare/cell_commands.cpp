#include "app/desktop/compare/cell_commands.h"

#include "app/desktop/compare/compare_table.h"
#include "app/desktop/editor/secret_actions.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/environment.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/workspace/rights.h"
#include "core/formats/table/clipboard.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace leto {

CellCommands::CellCommands(Page &page, CompareTable &table, SheetEditor &editor, Navigator &navigator, Banner &notice)
    : m_page(page), m_table(table), m_sheet(table.compareModel().sheet()), m_workspace(m_sheet.workspace()),
      m_editor(editor), m_navigator(navigator), m_notice(notice), m_marker(m_sheet, table, notice)
{
}

bool CellCommands::supports(Command command) const
{
    using enum Command;
    static constexpr std::array Always{MarkSecret, Reveal,   Copy,      Paste, DeleteRows,
                                       Revert,     PushLeft, PushRight, PushTo};
    return m_table.currentCell()
        && (std::ranges::count(Always, command) > 0
            || (command == MarkKeys && m_workspace.backend().capabilities().has(Feature::Marks)));
}

void CellCommands::run(Command command)
{
    using enum Command;
    if ((command == Paste || command == DeleteRows || command == MarkSecret)
        && !m_sheet.column(m_table.currentColumn()).isEditable())
        return explainReadOnly(m_table.currentColumn());
    switch (command) {
    case Copy:
        return copy();
    case Paste:
        return paste();
    case DeleteRows:
        return m_editor.toggleDeleted(m_table.selectedCells());
    case Revert:
        return m_editor.revert(m_table.selectedCells());
    case PushLeft:
    case PushRight:
        return push([&](int from) { return m_sheet.editableBeside(from, command == PushLeft ? -1 : 1); });
    case PushTo: {
        QMenu *menu = newMenu();
        addPushTargets(*menu);
        return menu->popup(m_table.viewport()->mapToGlobal(m_table.visualRect(m_table.currentIndex()).bottomLeft()));
    }
    case MarkSecret:
    case Reveal:
        return runOnSecret(command);
    case MarkKeys:
        return m_marker.toggleSelected();
    default:
        return;
    }
}

void CellCommands::push(const std::function<int(int)> &targetOf)
{
    std::vector<int> targets(m_sheet.columnCount());
    for (int column = 0; column < m_sheet.columnCount(); ++column)
        targets[column] = targetOf(column);
    // Of several cells in one row, the one in the cursor's column is the source.
    std::vector<Push> asked;
    for (const SheetCell cell : m_table.selectedCells()) {
        if (asked.empty() || asked.back().from.row != cell.row)
            asked.push_back({cell, targets[cell.column]});
        else if (cell.column == m_table.currentColumn())
            asked.back() = {cell, targets[cell.column]};
    }
    if (asked.empty())
        return m_navigator.showStatus(tr("Select the values to push first."));
    if (std::ranges::all_of(asked, [](const Push &one) { return one.to < 0; }))
        return m_navigator.showStatus(tr("No editable column on that side."));
    std::vector<Push> pushes = m_editor.effective(asked);
    if (pushes.empty())
        return m_navigator.showStatus(tr("The values are the same already."));

    for (const Push &one : pushes) {
        if (const QString reason = whyNotPush(one); !reason.isEmpty())
            return m_notice.showError(fill(tr("Nothing was pushed, because %1 is a secret. %2"),
                                           inQuotes(m_sheet.comparison().key(one.from.row)), reason));
    }
    // A selection that sweeps over a host name is not a request for it.
    const auto marked = std::ranges::stable_partition(pushes, [&](const Push &one) {
        return asked.size() == 1 || !m_sheet.marksExplain() || !m_sheet.markOf(one.from.row);
    });
    const std::vector<Push> skipped(marked.begin(), marked.end());
    pushes.erase(marked.begin(), marked.end());
    m_editor.push(pushes);
    m_table.stopCollecting();
    if (skipped.empty())
        return;
    m_notice.showMessage(Banner::Kind::Notice,
                         skipped.size() == 1
                             ? fill(tr("%1 was skipped, as it is meant to differ."),
                                    inQuotes(m_sheet.comparison().key(skipped.front().from.row)))
                             : fill(tr("%1 keys were skipped, as they are meant to differ."), skipped.size()));
    m_notice.addButton(tr("Push anyway"), [this, skipped] { m_editor.push(m_editor.effective(skipped)); });
}

QString CellCommands::whyNotPush(const Push &push) const
{
    const ItemPtr &item = m_sheet.item(push.from);
    const ColumnSpec &source = m_sheet.column(push.from.column).spec();
    if (!item || !item->isSecret())
        return {};
    if (!source.location.isEmpty())
        return tr("Only the store that it comes from can open it.");
    const Scope scope = Scope::of(source.address);
    return m_workspace.catalog().allowsRevealing(scope) ? QString() : whyNotRevealing(m_workspace, scope);
}

void CellCommands::runOnSecret(Command command)
{
    const SheetCell current = *m_table.currentCell();
    const CompareColumn &column = m_sheet.column(current.column);
    if (command == Command::Reveal && !column.spec().location.isEmpty())
        return m_notice.showMessage(Banner::Kind::Notice, tr("Only secrets of this connection can be revealed here."));
    if (command == Command::Reveal)
        return revealSecret(m_workspace, column.spec().address, m_sheet.ownItem(current), m_notice);
    std::vector<RowId> rows;
    for (const std::size_t row : m_table.selectedRows())
        rows.push_back(column.draft()->table().rowOf(m_sheet.ownKey({row, current.column})));
    toggleSecret(m_workspace, column.draft(), std::move(rows), m_notice);
}

void CellCommands::copy()
{
    const std::vector<SheetCell> cells = m_table.selectedCells();
    const auto valueOf = [this](SheetCell cell) {
        return m_sheet.item(cell) ? m_sheet.shown(cell)->value.exported() : std::string();
    };
    Cells rows;
    for (const SheetCell *previous = nullptr; const SheetCell &cell : cells) {
        if (!previous || previous->row != cell.row)
            rows.push_back({m_sheet.comparison().key(cell.row)});
        rows.back().push_back(valueOf(cell));
        previous = &cell;
    }
    if (!cells.empty())
        QGuiApplication::clipboard()->setText(
            toQString(cells.size() == 1 ? valueOf(cells.front()) : writeCopiedCells(rows)));
}

void CellCommands::paste()
{
    std::string text = toUtf8(QGuiApplication::clipboard()->text());
    if (text.empty())
        return;
    // A spreadsheet ends even a single cell with a line break.
    if (const Result<Cells> cells = readPastedCells(text); !m_sheet.isByText() && cells && !cells->empty()) {
        if (cells->front().size() > 1)
            return m_notice.showError(
                tr("Nothing was pasted. One value can be pasted here; paste rows into the namespace's own tab."));
        if (cells->size() == 1 && text.ends_with('\n') && !cells->front().empty())
            text = cells->front().front();
    }
    m_editor.setValues(m_table.selectedCells(), text);
}

void CellCommands::explainReadOnly(int column)
{
    m_notice.showMessage(
        Banner::Kind::Notice,
        fill(tr("%1 is read-only here. Its values can be pushed to another column."), m_sheet.labelOf(column)));
}

QMenu *CellCommands::newMenu()
{
    m_page.commitEdits();
    auto *menu = new QMenu(&m_page);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Its lines name columns by their place.
    connect(&m_sheet, &CompareSheet::aboutToBeRebuilt, menu, &QWidget::close);
    return menu;
}

void CellCommands::showMenu(const QPoint &globalPosition)
{
    const auto cell = m_table.currentCell();
    if (!cell)
        return;
    QMenu *menu = newMenu();
    menu->setToolTipsVisible(true);
    const auto add = [&](Command command, const QString &text, bool applies, const QString &reason = {}) {
        QAction *action = menu->addAction(text + u'\t' + shortcutText(command), this, [this, command] {
            if (m_page.supports(command))
                m_page.run(command);
        });
        action->setEnabled(applies && reason.isEmpty() && m_page.supports(command));
        action->setToolTip(plainToolTip(reason));
    };
    const CompareColumn &column = m_sheet.column(cell->column);
    const Address address = column.spec().address;
    const std::string key = m_sheet.ownKey(*cell);
    const Mark *mark = m_sheet.markOf(cell->row);
    addPushTargets(*menu);
    menu->addSeparator();
    add(Command::Copy, tr("Copy"), true);
    menu->addAction(tr("Copy the key"), this, [key] { QGuiApplication::clipboard()->setText(toQString(key)); });
    add(Command::Paste, tr("Paste"), column.isEditable());
    add(Command::DeleteRows, tr("Delete here"), column.isEditable() && m_sheet.item(*cell));
    add(Command::Revert, tr("Revert"),
        std::ranges::any_of(m_table.selectedCells(), [this](SheetCell one) { return m_sheet.isEdited(one); }));
    menu->addSeparator();
    add(Command::MarkKeys, mark ? tr("Remove the mark") : tr("Mark as meant to differ…"), true,
        whyNot(m_workspace, Feature::Marks));
    if (mark)
        menu->addAction(tr("Change the reason…"), this, [this, marked = *mark] { m_marker.askForReason({marked}); });
    add(Command::MarkSecret, infoOf(Command::MarkSecret).text, column.isEditable() && m_sheet.item(*cell),
        whyNot(m_workspace, Feature::Secrets));
    add(Command::Reveal, infoOf(Command::Reveal).text, true, whyNotReveal(m_workspace, address, m_sheet.item(*cell)));
    add(Command::Promote, tr("Promote…"), true);
    if (column.spec().location.isEmpty() && m_workspace.catalog().find(address)) {
        menu->addSeparator();
        menu->addAction(fill(tr("Open in %1"), address.toShortString()), this,
                        [=, this] { m_navigator.openNamespace(address, key); });
        QAction *history =
            menu->addAction(tr("History of this key"), this, [=, this] { m_navigator.openHistory(address, key); });
        history->setToolTip(plainToolTip(whyNot(m_workspace, Feature::History)));
        history->setEnabled(whyNot(m_workspace, Feature::History).isEmpty());
    }
    menu->popup(globalPosition);
}

void CellCommands::addPushTargets(QMenu &menu)
{
    const int current = m_table.currentColumn();
    for (int column = 0, number = 0; column < m_sheet.columnCount(); ++column) {
        if (column == current || !m_sheet.column(column).isEditable())
            continue;
        QString text = QStringLiteral("&%1  ").arg(++number) + fill(tr("Push to %1"), m_sheet.labelOf(column));
        if (column == m_sheet.editableBeside(current, -1) || column == m_sheet.editableBeside(current, 1))
            text += u'\t' + shortcutText(column < current ? Command::PushLeft : Command::PushRight);
        const std::string &environment = m_sheet.column(column).spec().address.env;
        menu.addAction(environmentIcon(environment, m_workspace.catalog().isProtected(environment)), text, this,
                       [this, column] { push([column](int) { return column; }); });
    }
    if (menu.isEmpty())
        menu.addAction(tr("No other column can be edited"))->setEnabled(false);
}

} // namespace leto
