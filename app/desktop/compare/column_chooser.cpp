#include "app/desktop/compare/column_chooser.h"

#include "app/desktop/compare/column_dialog.h"
#include "app/desktop/connections/connection.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/page/page.h"

#include <QMenu>

namespace leto {

void ColumnChooser::addActionsFor(QMenu &menu, int index)
{
    const ColumnSpec spec = m_sheet.column(index).spec();
    const auto addMove = [&](const QString &text, int to) {
        menu.addAction(text, this, [=, this] { move(index, to); })
            ->setEnabled(to != index && to >= 0 && to < m_sheet.columnCount());
    };
    addMove(tr("Use as the baseline"), 0);
    addMove(tr("Move left"), index - 1);
    addMove(tr("Move right"), index + 1);
    if (spec.kind == ColumnKind::File)
        menu.addAction(tr("Read the file again"), &m_sheet.column(index), &CompareColumn::reload);
    menu.addAction(tr("Remove this column"), this, [this, spec] { remove(spec); })
        ->setEnabled(m_sheet.columnCount() > 1);
    menu.addSeparator();
}

void ColumnChooser::offerSections(QMenu &menu, const CompareColumn &column)
{
    const std::optional<Document> document = column.document();
    if (!document || !document->hasKeys() || !column.spec().section.empty() || document->sections().size() < 2)
        return;
    const QString text = fill(tr("The sections of %1"), column.spec().shortLabel(m_sheet.home()));
    menu.addAction(iconOf(Icon::Document), withoutMnemonics(text), this,
                   [this, whole = column.spec(), sections = document->sections()] {
                       std::vector<ColumnPtr> columns;
                       for (const std::string &section : sections) {
                           ColumnSpec spec = whole;
                           spec.section = section;
                           if (std::ranges::count(columns, spec, &CompareColumn::spec) == 0)
                               columns.push_back(CompareColumn::open(m_sheet.workspace(), m_sheet.connections(), spec));
                       }
                       m_sheet.setColumns(std::move(columns));
                   });
}

void ColumnChooser::fillMenu(QMenu &menu, int index)
{
    if (index >= 0)
        addActionsFor(menu, index);
    std::vector<ColumnSpec> specs;
    const auto offer = [&](const ColumnSpec &spec) {
        if (std::ranges::find(specs, spec) == specs.end())
            specs.push_back(spec);
    };
    for (const auto list : {acrossEnvironments, namesakesOf}) {
        for (const Address &address : list(m_sheet.workspace().catalog(), m_sheet.home()))
            offer({ColumnKind::Namespace, address});
    }
    for (const ColumnPtr &column : m_sheet.allColumns())
        offer(column->spec());
    for (const ColumnSpec &spec : specs) {
        QAction *action =
            menu.addAction(withoutMnemonics(spec.shortLabel(m_sheet.home())), this, [this, spec, specs](bool isOn) {
                if (!isOn)
                    return remove(spec);
                // It goes back before the first column that follows it in the menu.
                std::vector<ColumnPtr> columns = m_sheet.allColumns();
                const auto next = std::ranges::find_if(columns, [&](const ColumnPtr &column) {
                    return std::ranges::find(specs, column->spec()) > std::ranges::find(specs, spec);
                });
                columns.insert(next, CompareColumn::open(m_sheet.workspace(), m_sheet.connections(), spec));
                m_sheet.setColumns(std::move(columns));
            });
        action->setCheckable(true);
        action->setChecked(std::ranges::count(m_sheet.allColumns(), spec, &CompareColumn::spec) > 0);
        action->setEnabled(!action->isChecked() || m_sheet.allColumns().size() > 1);
    }
    menu.addSeparator();
    const auto addKind = [&](Icon icon, const QString &text, ColumnKind kind) {
        menu.addAction(iconOf(icon), text, this, [this, kind] { ask(kind); });
    };
    addKind(Icon::Namespace, tr("Another namespace…"), ColumnKind::Namespace);
    addKind(Icon::History, tr("A past release…"), ColumnKind::Release);
    addKind(Icon::Document, tr("A file…"), ColumnKind::File);
    addKind(Icon::Store, tr("Another connection…"), ColumnKind::Connection);
    if (const QString own = m_sheet.workspace().backend().location(); ConnectionSpec{own}.isGit()) {
        menu.addAction(iconOf(Icon::History), tr("Another branch or tag…"), this, [this, own] {
            (new ColumnDialog(m_sheet, {ColumnKind::Connection, *m_page.currentAddress(), 0, own}, {}, &m_page))
                ->open();
        });
    }
    for (int column = 0; column < m_sheet.columnCount(); ++column) {
        if (index < 0 || column == index)
            offerSections(menu, m_sheet.column(column));
    }
    menu.addSeparator();
    menu.addAction(tr("Back to all environments"), &m_sheet, &CompareSheet::followEnvironments)
        ->setEnabled(!m_sheet.followsEnvironments());
}

void ColumnChooser::ask(ColumnKind kind, const ColumnPtr &replaced)
{
    (new ColumnDialog(m_sheet, replaced ? replaced->spec() : ColumnSpec{kind, *m_page.currentAddress()}, replaced,
                      &m_page))
        ->open();
}

void ColumnChooser::remove(const ColumnSpec &spec)
{
    std::vector<ColumnPtr> columns = m_sheet.allColumns();
    std::erase_if(columns, [&](const ColumnPtr &column) { return column->spec() == spec; });
    m_sheet.setColumns(std::move(columns));
}

void ColumnChooser::move(int from, int to)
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
