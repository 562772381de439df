#include "app/desktop/admin/locks_pane.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/workspace/rights.h"

namespace leto {

LocksPane::LocksPane(Workspace &workspace)
    : AdminPane(workspace, tr("A write holds the lock until it commits, and others wait for it."),
                new TextTable("locks", tr("Held locks"), {{tr("Holder")}, {tr("Since"), 180}}))
{
    // Taking a lock is not a write, so the feed says nothing of it.
    poll();
}

void LocksPane::reload()
{
    if (isBarredBy(whyNot(workspace(), Role::Admin, Scope())))
        return;
    read(request::ListLocks{}, [this](const std::vector<LockHolder> &holders) {
        std::vector<TextTable::Row> rows;
        rows.reserve(holders.size());
        for (const LockHolder &holder : holders)
            rows.push_back(
                {toQString(holder.description), {printable(holder.description), absoluteTime(holder.since)}});
        table().setPlaceholder(tr("No lock is held."));
        table().setRows(std::move(rows));
    });
}

} // namespace leto
