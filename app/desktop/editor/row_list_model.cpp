#include "app/desktop/editor/row_list_model.h"

namespace leto {
namespace {

/// Each signal costs a view time in proportion to all rows. Past this many, rows are gathered into one block instead.
constexpr std::size_t MostRuns = 8;

struct Run {
    int first;
    int count;
};

std::vector<bool> membersOf(const std::vector<RowId> &ids)
{
    std::vector<bool> members(ids.empty() ? 0 : *std::ranges::max_element(ids) + 1);
    for (const RowId id : ids)
        members[id] = true;
    return members;
}

auto isAmong(const std::vector<bool> &members)
{
    return [&members](RowId id) { return id < members.size() && members[id]; };
}

std::vector<Run> runsOutside(const std::vector<RowId> &ids, const std::vector<bool> &members)
{
    std::vector<Run> runs;
    const auto isMember = isAmong(members);
    for (int row = 0; row < std::ssize(ids); ++row) {
        if (isMember(ids[row]))
            continue;
        if (runs.empty() || runs.back().first + runs.back().count != row)
            runs.push_back({row, 0});
        ++runs.back().count;
    }
    return runs;
}

std::vector<RowId> membersFirst(std::vector<RowId> ids, const std::vector<bool> &members)
{
    std::ranges::stable_partition(ids, isAmong(members));
    return ids;
}

} // namespace

int RowListModel::rowOf(RowId id) const
{
    if (m_rows.empty() && !m_ids.empty()) {
        m_rows.assign(*std::ranges::max_element(m_ids) + 1, -1);
        for (int row = 0; row < std::ssize(m_ids); ++row)
            m_rows[m_ids[row]] = row;
    }
    return id < m_rows.size() ? m_rows[id] : -1;
}

void RowListModel::changeTo(std::vector<RowId> ids)
{
    if (ids == m_ids)
        return;
    removeAllBut(membersOf(ids));

    const std::vector<bool> present = membersOf(m_ids);
    const std::vector<RowId> gathered = membersFirst(ids, present);
    permuteTo({gathered.begin(), gathered.begin() + std::ssize(m_ids)});
    std::vector<Run> runs = runsOutside(ids, present);
    const bool isScattered = runs.size() > MostRuns;
    if (isScattered)
        runs = runsOutside(gathered, present);
    for (const auto [first, count] : runs) {
        const auto added = (isScattered ? gathered : ids).begin() + first;
        beginInsertRows({}, first, first + count - 1);
        m_ids.insert(m_ids.begin() + first, added, added + count);
        m_rows.clear();
        endInsertRows();
    }
    permuteTo(std::move(ids));
}

void RowListModel::resetTo(std::vector<RowId> ids)
{
    beginResetModel();
    m_ids = std::move(ids);
    m_rows.clear();
    endResetModel();
}

void RowListModel::removeAllBut(const std::vector<bool> &kept)
{
    std::vector<Run> runs = runsOutside(m_ids, kept);
    if (runs.size() > MostRuns) {
        permuteTo(membersFirst(m_ids, kept));
        runs = runsOutside(m_ids, kept);
    }
    std::ranges::reverse(runs);
    for (const auto [first, count] : runs) {
        beginRemoveRows({}, first, first + count - 1);
        m_ids.erase(m_ids.begin() + first, m_ids.begin() + first + count);
        m_rows.clear();
        endRemoveRows();
    }
}

void RowListModel::permuteTo(std::vector<RowId> ids)
{
    if (ids == m_ids)
        return;
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    const std::vector<RowId> old = std::exchange(m_ids, std::move(ids));
    m_rows.clear();
    const QModelIndexList from = persistentIndexList();
    QModelIndexList to = from;
    for (QModelIndex &moved : to) {
        if (moved.row() < std::ssize(old))
            moved = index(rowOf(old[moved.row()]), moved.column());
    }
    changePersistentIndexList(from, to);
    emit layoutChanged({}, VerticalSortHint);
}

} // namespace leto
