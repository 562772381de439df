// The part of EditorPage that deals with secrets, rules and inherited rows.

#include "app/desktop/editor/editor_page.h"
#include "app/desktop/editor/grid_view.h"
#include "app/desktop/editor/rules_dialog.h"
#include "app/desktop/editor/secret_actions.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/workspace/draft_edits.h"

namespace leto {

void EditorPage::runGuardCommand(Command command)
{
    const DraftRow &row = m_draft->table().seen(m_grid->currentId());
    if (command == Command::MarkSecret)
        toggleSecret(m_workspace, m_draft, m_grid->selectedIds(), *m_notice);
    else if (command == Command::Reveal)
        revealSecret(m_workspace, row.inherited ? m_draft->inherited()->info.address : m_draft->address(),
                     row.deleted ? row.base : row.item, *m_notice);
    else
        (new RulesDialog(m_workspace, m_draft->address(), currentKey(), this))->open();
}

void EditorPage::toggleDeleted()
{
    const DraftTable &table = m_draft->table();
    std::vector<RowId> rows = m_grid->selectedIds();
    const auto inherited = std::erase_if(rows, [&](RowId id) { return table.seen(id).inherited; });
    editRows(tr("Delete or restore rows"), togglingDeleted(table, rows));
    if (inherited > 0)
        m_notice->showMessage(Banner::Kind::Notice,
                              fill(tr("An inherited key can be overridden here, but deleted only in %1."),
                                   m_draft->inherited()->info.address.toShortString()));
}

} // namespace leto
