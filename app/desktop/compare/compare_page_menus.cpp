#include "app/desktop/compare/column_dialog.h"
#include "app/desktop/compare/compare_page.h"
#include "app/desktop/compare/compare_table.h"
#include "app/desktop/editor/secret_actions.h"
#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/workspace/rights.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>

// The part of ComparePage that offers menus and arranges columns.
namespace leto {

QMenu *ComparePage::newMenu()
{
    commitEdits();
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Its lines name columns by their place.
    connect(&m_sheet, &CompareSheet::aboutToBeRebuilt, menu, &QWidget::close);
    return menu;
}

void ComparePage::showCellMenu(const QPoint &globalPosition)
{
    const auto cell = m_table->currentCell();
    if (!cell)
        return;
    QMenu *menu = newMenu();
    menu->setToolTipsVisible(true);
    const auto add = [&](Command command, const QString &text, bool applies, const QString &reason = {}) {
        QAction *action = menu->addAction(text + u'\t' + shortcutText(command), this, [this, command] {
            if (supports(command))
                run(command);
        });
        action->setEnabled(applies && reason.isEmpty() && supports(command));
        action->setToolTip(plainToolTip(reason));
    };
    const CompareColumn &column = m_sheet.column(cell->column);
    const Address address = column.spec().address;
    const std::string key = m_sheet.comparison().key(cell->row);
    const Mark *mark = m_sheet.markOf(cell->row);
    addPushTargets(*menu);
    menu->addSeparator();
    add(Command::Copy, tr("Copy"), true);
    menu->addAction(tr("Copy the key"), this, [key] { QGuiApplication::clipboard()->setText(toQString(key)); });
    add(Command::Paste, tr("Paste"), column.isEditable());
    add(Command::DeleteRows, tr("Delete here"), column.isEditable() && m_sheet.item(*cell));
    add(Command::Revert, tr("Revert"),
        std::ranges::any_of(m_table->selectedCells(), [this](SheetCell one) { return m_sheet.isEdited(one); }));
    menu->addSeparator();
    add(Command::MarkKeys, mark ? tr("Remove the mark") : tr("Mark as meant to differ…"), true,
        whyNot(m_workspace, Feature::Marks));
    if (mark)
        menu->addAction(tr("Change the reason…"), this, [this, marked = *mark] { askForReason({marked}); });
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

void ComparePage::addPushTargets(QMenu &menu)
{
    const int current = m_table->currentColumn();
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

void ComparePage::showHeaderMenu(const QPoint &position)
{
    QMenu *menu = newMenu();
    if (const int index = m_table->columnAt(position.x()); index >= 0) {
        const ColumnSpec spec = m_sheet.column(index).spec();
        const auto addMove = [&](const QString &text, int to) {
            menu->addAction(text, this, [=, this] { moveColumn(index, to); })
                ->setEnabled(to != index && to >= 0 && to < m_sheet.columnCount());
        };
        addMove(tr("Use as the baseline"), 0);
        addMove(tr("Move left"), index - 1);
        addMove(tr("Move right"), index + 1);
        if (spec.kind == ColumnKind::File)
            menu->addAction(tr("Read the file again"), &m_sheet.column(index), &CompareColumn::reload);
        menu->addAction(tr("Remove this column"), this, [this, spec] { removeColumn(spec); })
            ->setEnabled(m_sheet.columnCount() > 1);
        menu->addSeparator();
    }
    fillColumnsMenu(*menu);
    menu->popup(m_table->horizontalHeader()->mapToGlobal(position));
}

void ComparePage::fillColumnsMenu(QMenu &menu)
{
    std::vector<ColumnSpec> specs;
    const auto offer = [&](const ColumnSpec &spec) {
        if (std::ranges::find(specs, spec) == specs.end())
            specs.push_back(spec);
    };
    for (const auto list : {acrossEnvironments, namesakesOf}) {
        for (const Address &address : list(m_workspace.catalog(), m_sheet.home()))
            offer({ColumnKind::Namespace, address});
    }
    for (const ColumnPtr &column : m_sheet.allColumns())
        offer(column->spec());
    for (const ColumnSpec &spec : specs) {
        QAction *action =
            menu.addAction(withoutMnemonics(spec.shortLabel(m_sheet.home())), this, [this, spec, specs](bool isOn) {
                if (!isOn)
                    return removeColumn(spec);
                // It goes back before the first column that follows it in the menu.
                std::vector<ColumnPtr> columns = m_sheet.allColumns();
                const auto next = std::ranges::find_if(columns, [&](const ColumnPtr &column) {
                    return std::ranges::find(specs, column->spec()) > std::ranges::find(specs, spec);
                });
                columns.insert(next, CompareColumn::open(m_workspace, m_sheet.connections(), spec));
                m_sheet.setColumns(std::move(columns));
            });
        action->setCheckable(true);
        action->setChecked(std::ranges::count(m_sheet.allColumns(), spec, &CompareColumn::spec) > 0);
        action->setEnabled(!action->isChecked() || m_sheet.allColumns().size() > 1);
    }
    menu.addSeparator();
    const auto addKind = [&](Icon icon, const QString &text, ColumnKind kind) {
        menu.addAction(iconOf(icon), text, this, [this, kind] { askForColumn(kind); });
    };
    addKind(Icon::Namespace, tr("Another namespace…"), ColumnKind::Namespace);
    addKind(Icon::History, tr("A past release…"), ColumnKind::Release);
    addKind(Icon::Document, tr("A file…"), ColumnKind::File);
    addKind(Icon::Store, tr("Another connection…"), ColumnKind::Connection);
    menu.addSeparator();
    menu.addAction(tr("Back to all environments"), &m_sheet, &CompareSheet::followEnvironments)
        ->setEnabled(!m_sheet.followsEnvironments());
}

void ComparePage::askForColumn(ColumnKind kind, const ColumnPtr &replaced)
{
    (new ColumnDialog(m_sheet, replaced ? replaced->spec() : ColumnSpec{kind, *currentAddress()}, replaced, this))
        ->open();
}

void ComparePage::removeColumn(const ColumnSpec &spec)
{
    std::vector<ColumnPtr> columns = m_sheet.allColumns();
    std::erase_if(columns, [&](const ColumnPtr &column) { return column->spec() == spec; });
    m_sheet.setColumns(std::move(columns));
}

void ComparePage::moveColumn(int from, int to)
{
    std::vector<ColumnPtr> columns = m_sheet.allColumns();
    const auto placeOf = [&](int index) { return std::ranges::find(columns, &m_sheet.column(index), &ColumnPtr::get); };
    const auto moved = placeOf(from);
    const auto target = placeOf(to);
    if (moved == columns.end() || target == columns.end())
        return;
    if (to < from)
        std::rotate(target, moved, moved + 1);
    else
        std::rotate(moved, moved + 1, target + 1);
    m_sheet.setColumns(std::move(columns));
}

} // namespace leto
