#include "app/desktop/compare/compare_bar.h"
#include "app/desktop/compare/compare_page.h"
#include "app/desktop/compare/compare_table.h"
#include "app/desktop/compare/comparison_export.h"
#include "app/desktop/compare/promote_dialog.h"
#include "app/desktop/compare/value_pane.h"
#include "app/desktop/editor/rules_dialog.h"
#include "app/desktop/editor/secret_actions.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/file_dialogs.h"
#include "app/desktop/workspace/rights.h"
#include "core/formats/clipboard.h"
#include "core/model/secret_text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>

// The part of ComparePage that runs commands.
namespace leto {

bool ComparePage::supports(Command command) const
{
    using enum Command;
    switch (command) {
    case Undo:
    case Redo:
    case SelectAll:
    case Filter:
    case ChangedOnly:
    case AddColumn:
    case Export:
    case ExportReport:
    case Promote:
    case Rules:
    case AppOverview:
        return m_sheet.isReady();
    case Discard:
        return isModified();
    case MarkKeys:
        return m_table->currentCell() && m_workspace.backend().capabilities().has(Feature::Marks);
    case MarkSecret:
    case Reveal:
    case Copy:
    case Paste:
    case DeleteRows:
    case Revert:
    case PushLeft:
    case PushRight:
    case PushTo:
    case PreviousDifference:
    case NextDifference:
        return m_table->currentCell().has_value();
    default:
        return false;
    }
}

void ComparePage::run(Command command)
{
    if (runInTextField(command))
        return;
    commitEdits();
    m_notice->dismiss();
    using enum Command;
    switch (command) {
    case Undo:
        return m_editor.undo(m_table->currentColumn() < 0 ? nullptr : m_sheet.column(m_table->currentColumn()).draft());
    case Redo:
        return m_editor.redo();
    case Discard:
        return discard();
    case SelectAll:
        return m_table->selectColumn(m_table->currentColumn());
    case Filter:
        m_bar->filter().setFocus();
        return m_bar->filter().selectAll();
    case ChangedOnly:
        return m_bar->setShowing(m_bar->showing() == Showing::Differences ? Showing::All : Showing::Differences);
    case AddColumn:
        return askForColumn(ColumnKind::Namespace);
    case Export:
        return exportAs("csv");
    case ExportReport:
        return exportAs("html");
    case Promote:
        return promote();
    case Rules:
        return (new RulesDialog(m_workspace, *currentAddress(), currentKey(), this))->open();
    case AppOverview:
        emit overviewRequested();
        return;
    default:
        return runOnCells(command);
    }
}

void ComparePage::runOnCells(Command command)
{
    using enum Command;
    if ((command == Paste || command == DeleteRows || command == MarkSecret)
        && !m_sheet.column(m_table->currentColumn()).isEditable())
        return explainReadOnly(m_table->currentColumn());
    switch (command) {
    case Copy:
        return copy();
    case Paste:
        return paste();
    case DeleteRows:
        return m_editor.toggleDeleted(m_table->selectedCells());
    case Revert:
        return m_editor.revert(m_table->selectedCells());
    case PushLeft:
    case PushRight:
        return push([&](int from) { return m_sheet.editableBeside(from, command == PushLeft ? -1 : 1); });
    case PushTo: {
        QMenu *menu = newMenu();
        addPushTargets(*menu);
        return menu->popup(m_table->viewport()->mapToGlobal(m_table->visualRect(m_table->currentIndex()).bottomLeft()));
    }
    case MarkSecret:
    case Reveal:
        return runOnSecret(command);
    case MarkKeys:
        return toggleMarks();
    case PreviousDifference:
    case NextDifference:
        return goToDifference(command == NextDifference ? 1 : -1);
    default:
        return;
    }
}

void ComparePage::push(const std::function<int(int)> &targetOf)
{
    std::vector<int> targets(m_sheet.columnCount());
    for (int column = 0; column < m_sheet.columnCount(); ++column)
        targets[column] = targetOf(column);
    // Of several cells in one row, the one in the cursor's column is the source.
    std::vector<Push> asked;
    for (const SheetCell cell : m_table->selectedCells()) {
        if (asked.empty() || asked.back().from.row != cell.row)
            asked.push_back({cell, targets[cell.column]});
        else if (cell.column == m_table->currentColumn())
            asked.back() = {cell, targets[cell.column]};
    }
    if (asked.empty())
        return m_navigator.showStatus(tr("Select the values to push first."));
    if (std::ranges::all_of(asked, [](const Push &one) { return one.to < 0; }))
        return m_navigator.showStatus(tr("There is no column on that side that can be edited."));
    std::vector<Push> pushes = m_editor.effective(asked);
    if (pushes.empty())
        return m_navigator.showStatus(tr("There is nothing to push: the values are the same."));

    for (const Push &one : pushes) {
        if (const QString reason = whyNotPush(one); !reason.isEmpty())
            return m_notice->showError(fill(tr("Nothing was pushed, because %1 is a secret. %2"),
                                            inQuotes(m_sheet.comparison().key(one.from.row)), reason));
    }
    // A selection that sweeps over a host name is not a request for it.
    const auto marked = std::ranges::stable_partition(pushes, [&](const Push &one) {
        return asked.size() == 1 || !m_sheet.marksExplain() || !m_sheet.markOf(one.from.row);
    });
    const std::vector<Push> skipped(marked.begin(), marked.end());
    pushes.erase(marked.begin(), marked.end());
    m_editor.push(pushes);
    m_table->stopCollecting();
    if (skipped.empty())
        return;
    m_notice->showMessage(Banner::Kind::Notice,
                          skipped.size() == 1
                              ? fill(tr("%1 was skipped, as it is meant to differ."),
                                     inQuotes(m_sheet.comparison().key(skipped.front().from.row)))
                              : fill(tr("%1 keys were skipped, as they are meant to differ."), skipped.size()));
    m_notice->addButton(tr("Push anyway"), [this, skipped] { m_editor.push(m_editor.effective(skipped)); });
}

QString ComparePage::whyNotPush(const Push &push) const
{
    const ItemPtr &item = m_sheet.item(push.from);
    const ColumnSpec &source = m_sheet.column(push.from.column).spec();
    if (!item || !item->isSecret())
        return {};
    if (!source.location.isEmpty())
        return tr("Only the store that it comes from can open it.");
    const Scope scope = Scope::of(source.address);
    return m_workspace.catalog().allows(Role::Release, scope) ? QString() : whyNot(m_workspace, Role::Release, scope);
}

void ComparePage::runOnSecret(Command command)
{
    const SheetCell current = *m_table->currentCell();
    const CompareColumn &column = m_sheet.column(current.column);
    if (command == Command::Reveal && !column.spec().location.isEmpty())
        return m_notice->showMessage(Banner::Kind::Notice, tr("Only secrets of this connection can be revealed here."));
    if (command == Command::Reveal)
        return revealSecret(m_workspace, column.spec().address, m_sheet.item(current), *m_notice);
    std::vector<RowId> rows;
    for (const std::size_t row : m_table->selectedRows())
        rows.push_back(column.draft()->table().rowOf(m_sheet.comparison().key(row)));
    toggleSecret(m_workspace, column.draft(), std::move(rows), *m_notice);
}

std::vector<Mark> ComparePage::selectedMarks() const
{
    std::vector<Mark> marks;
    for (const std::size_t row : m_table->selectedRows()) {
        const Mark *known = m_sheet.markOf(row);
        marks.push_back(known ? *known : Mark{m_sheet.home().app, m_sheet.home().name, m_sheet.comparison().key(row)});
    }
    return marks;
}

void ComparePage::toggleMarks()
{
    const std::vector<std::size_t> rows = m_table->selectedRows();
    if (rows.empty())
        return;
    const auto isMarked = [this](std::size_t row) { return m_sheet.markOf(row) != nullptr; };
    if (!std::ranges::all_of(rows, isMarked)) {
        // Those that are marked keep their own reason and author.
        std::vector<Mark> marks = selectedMarks();
        std::erase_if(marks, [&](const Mark &mark) { return isMarked(*m_sheet.comparison().rowOf(mark.key)); });
        return askForReason(std::move(marks));
    }
    const std::vector<Mark> marks = selectedMarks();
    m_table->dropSelection();
    whenDone(m_workspace.backend().changeMarks(marks, Marking::Clear), this, [this, marks](const Result<> &cleared) {
        if (!cleared)
            return m_notice->showError(cleared.error().message);
        m_notice->showMessage(Banner::Kind::Notice,
                              marks.size() == 1 ? fill(tr("%1 is no longer marked."), inQuotes(marks.front().key))
                                                : fill(tr("%1 keys are no longer marked."), marks.size()));
        m_notice->addButton(tr("Mark again"), [this, marks] {
            whenDone(m_workspace.backend().changeMarks(marks, Marking::Set), this, [this](const Result<> &set) {
                if (set)
                    m_notice->dismiss();
                else
                    m_notice->showError(set.error().message);
            });
        });
    });
}

void ComparePage::askForReason(std::vector<Mark> marks)
{
    auto *dialog = new FormDialog(marks.size() == 1 ? fill(tr("%1 is meant to differ"), inQuotes(marks.front().key))
                                                    : fill(tr("%1 keys are meant to differ"), marks.size()),
                                  tr("Mark"), this);
    dialog->addNote(tr("The whole team sees the mark, with your name. A marked key leaves the differences and is "
                       "skipped by promotion. It still shows where it is missing."));
    QLineEdit *reason = dialog->addField("reason", tr("Reason"), tr("Each environment has its own database"));
    reason->setText(toQString(marks.front().reason));
    dialog->setAction([this, dialog, reason, marks = std::move(marks)]() mutable {
        for (Mark &mark : marks)
            mark.reason = toUtf8(reason->text().trimmed());
        m_table->dropSelection();
        whenDone(m_workspace.backend().changeMarks(marks, Marking::Set), dialog,
                 [dialog](const Result<> &result) { dialog->finish(result); });
    });
    dialog->open();
}

void ComparePage::promote()
{
    PromotionRequest start{*currentAddress()};
    if (!m_sheet.home().documentKind()) {
        for (const std::size_t row : m_table->selectedRows())
            start.keys.push_back(m_sheet.comparison().key(row));
    }
    (new PromoteDialog(m_workspace, m_navigator, std::move(start), window()))->open();
}

void ComparePage::copy()
{
    const std::vector<SheetCell> cells = m_table->selectedCells();
    const auto valueOf = [this](SheetCell cell) {
        return m_sheet.item(cell) ? m_sheet.item(cell)->value.exported() : std::string();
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

void ComparePage::paste()
{
    std::string text = toUtf8(QGuiApplication::clipboard()->text());
    if (text.empty())
        return;
    // A spreadsheet ends even a single cell with a line break.
    if (const Result<Cells> cells = readPastedCells(text); !m_sheet.home().documentKind() && cells && !cells->empty()) {
        if (cells->front().size() > 1)
            return m_notice->showError(
                tr("Nothing was pasted. One value can be pasted here; paste rows into the namespace's own tab."));
        if (cells->size() == 1 && text.ends_with('\n') && !cells->front().empty())
            text = cells->front().front();
    }
    m_editor.setValues(m_table->selectedCells(), text);
}

void ComparePage::discard()
{
    m_editor.discard();
    setFocus();
    m_notice->showMessage(Banner::Kind::Notice, tr("The changes to these namespaces were discarded."));
    m_notice->addButton(tr("Undo"), [this] { m_editor.undo(nullptr); });
}

void ComparePage::savePlan()
{
    if (Result<Change> change = m_workspace.change())
        m_navigator.savePlan(std::move(*change));
    else
        m_notice->showError(change.error().message);
}

void ComparePage::exportAs(const QString &suffix)
{
    const QString suggestion = toQString(m_sheet.home().app + '-' + m_sheet.home().name) + "-comparison." + suffix;
    askWhereToSave(this, tr("Export the comparison"), suggestion, [this](const QString &path) {
        whenDone(exportComparison(m_table->compareModel(), path), this, [this, path](const Result<> &written) {
            if (written)
                m_navigator.showStatus(fill(tr("The comparison is in %1."), path));
            else
                m_notice->showError(written.error().message);
        });
    });
}

void ComparePage::goToDifference(int direction)
{
    const bool isByLine = m_pane->isVisible() && (m_sheet.home().documentKind() || m_pane->isAncestorOf(focusWidget()));
    if (!(isByLine ? m_pane->goToDifference(direction) : m_table->goToDifference(direction)))
        m_navigator.showStatus(tr("There is no further difference."));
}

} // namespace leto
