#include "app/desktop/workspace/row_moves.h"

#include "core/model/change/diff.h"

namespace leto {
namespace {

/// A row that is deleted out of its released order must not return to that in a rebase, taking rows behind it along.
void flagStrayRows(RowList &rows)
{
    std::vector<RowId> deleted;
    int lastInOrder = -1;
    for (RowId id = rows.next(NoRow); id != NoRow; id = rows.next(id)) {
        const DraftRow &row = rows.row(id);
        if (!row.isAnchored())
            continue;
        if (row.canMove()) {
            for (; !deleted.empty() && rows.row(deleted.back()).position > row.position; deleted.pop_back())
                rows.setMoved(deleted.back(), true);
            lastInOrder = row.position;
        } else if (row.position < lastInOrder) {
            rows.setMoved(id, true);
        } else {
            deleted.push_back(id);
            lastInOrder = row.position;
        }
    }
}

} // namespace

void minimiseMoves(RowList &rows)
{
    std::vector<RowId> ids;
    std::vector<int> positions;
    std::ptrdiff_t flagged = 0;
    int lastUnflagged = -1;
    bool flagsSuffice = true;
    for (RowId id = rows.next(NoRow); id != NoRow; id = rows.next(id)) {
        const DraftRow &row = rows.row(id);
        if (!row.canMove()) {
            rows.setMoved(id, false);
            continue;
        }
        ids.push_back(id);
        positions.push_back(row.position);
        if (row.moved)
            ++flagged;
        else if (std::exchange(lastUnflagged, row.position) > row.position)
            flagsSuffice = false;
    }
    // Of two rows that swapped places either may count as moved. The user expects it to be the one they moved.
    const std::vector<bool> unmoved = findUnmoved(positions);
    if (!flagsSuffice || flagged != std::count(unmoved.begin(), unmoved.end(), false)) {
        for (std::size_t i = 0; i < ids.size(); ++i)
            rows.setMoved(ids[i], !unmoved[i]);
    }
    flagStrayRows(rows);
}

bool followOrder(RowList &rows, std::span<const RowId> released)
{
    std::vector<TableEdit::Place> floating;
    std::size_t firstTrailing = 0;
    bool isReordered = false;
    for (RowId id = rows.next(NoRow); id != NoRow; id = rows.next(id)) {
        if (const DraftRow &row = rows.row(id); row.isAnchored()) {
            firstTrailing = floating.size();
        } else {
            floating.push_back({id, rows.previous(id)});
            isReordered = isReordered || row.position >= 0 || row.moved;
        }
    }
    // This leaves the floating rows at the end, in their order.
    RowId last = NoRow;
    for (const RowId id : released) {
        if (rows.row(id).isAnchored())
            rows.place(id, std::exchange(last, id));
    }
    for (const auto &[id, after] : std::span(floating).first(firstTrailing))
        rows.place(id, after);
    if (isReordered)
        minimiseMoves(rows);
    return isReordered;
}

std::vector<TableEdit::Place> releasedPlaces(const RowList &rows, std::span<const RowId> ids)
{
    std::vector<bool> chosen(rows.idLimit());
    for (const RowId id : ids)
        chosen[id] = true;
    std::vector<RowId> released(rows.idLimit(), NoRow);
    for (RowId id = 1; id < rows.idLimit(); ++id) {
        if (rows.row(id).position >= 0)
            released[rows.row(id).position] = id;
    }
    std::vector<TableEdit::Place> places;
    RowId previous = NoRow;
    for (const RowId id : released) {
        const bool isInPlace = rows.row(id).canMove() && !rows.row(id).moved;
        if (!isInPlace && chosen[id])
            places.push_back({id, previous});
        if (isInPlace || chosen[id])
            previous = id;
    }
    return places;
}

} // namespace leto
