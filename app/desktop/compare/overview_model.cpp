#include "app/desktop/compare/overview_model.h"

#include "app/desktop/compare/column_header.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/workspace/natural_order.h"
#include "core/client/comparing.h"
#include "core/model/palette.h"

#include <QtConcurrentRun>

namespace leto {
namespace {

const OverviewCell &baselineOf(const OverviewRow &row)
{
    return *std::ranges::find_if(row.cells, &OverviewCell::exists);
}

bool needsALook(const OverviewCell &cell)
{
    return cell.unexplained && (!cell.exists || *cell.unexplained > 0);
}

QString describeOverviewCell(const OverviewRow &row, const OverviewCell &cell)
{
    if (!cell.unexplained)
        return {};
    if (!cell.exists)
        return OverviewModel::tr("missing");
    QStringList parts;
    if (*cell.unexplained > 0)
        parts += *cell.unexplained == 1 ? OverviewModel::tr("1 difference")
                                        : fill(OverviewModel::tr("%1 differences"), *cell.unexplained);
    if (cell.notCompared > 0)
        parts += fill(OverviewModel::tr("%1 not compared"), cell.notCompared);
    if (!parts.isEmpty())
        return parts.join(u", ");
    const bool isInStep = row.agrees() && row.isFullyCompared();
    return &cell == &baselineOf(row) && !isInStep ? OverviewModel::tr("baseline") : OverviewModel::tr("in sync");
}

} // namespace

OverviewModel::OverviewModel(Workspace &workspace, std::string app, QObject *parent)
    : QAbstractTableModel(parent), m_workspace(workspace), m_app(std::move(app))
{
}

Address OverviewModel::addressAt(const QModelIndex &index) const
{
    const OverviewRow &row = m_overview.rows.at(index.row());
    const bool isOwn = index.column() > 0 && row.cells.at(index.column() - 1).unexplained;
    return (isOwn ? row.cells.at(index.column() - 1) : baselineOf(row)).address;
}

void OverviewModel::reload()
{
    m_outdated = m_loading;
    if (std::exchange(m_loading, true))
        return;
    Backend &backend = m_workspace.backend();
    const auto earlier = std::exchange(m_reads, {});
    std::vector<Reply<NamespaceState>> replies;
    for (const NamespaceInfo &info : m_workspace.catalog().within({{m_app}})) {
        const auto known = earlier.find(info.id);
        const bool isCurrent = known != earlier.end() && known->second.first == info.revision;
        replies.push_back(isCurrent ? known->second.second : backend.readValues(info.id));
        m_reads[info.id] = {info.revision, replies.back()};
    }
    const auto open = std::make_shared<SecretQuestions>(m_workspace.catalog());
    const auto count = [replies, pendingMarks = marksOf(backend, m_app)](
                           const SecretMatches &matches, SecretQuestions *questions) -> Result<Overview> {
        LETO_TRY(marks, pendingMarks.result());
        std::vector<NamespaceState> states;
        for (const Reply<NamespaceState> &reply : replies) {
            LETO_TRY(state, reply.result());
            states.push_back(std::move(state));
        }
        return overviewOf(states, marks, CompareBy::Value, matches, questions);
    };
    const auto finish = [this](Result<Overview> overview) {
        m_loading = false;
        if (overview)
            take(std::move(*overview));
        else
            m_reads.clear();
        emit reloaded(overview ? QString() : overview.error().message);
        if (m_outdated)
            reload();
    };
    whenDone(QtConcurrent::run([=] { return count({}, open.get()); }), this, [=, this](Result<Overview> first) {
        if (open->isEmpty())
            return finish(std::move(first));
        const PendingMatches matches(m_workspace.backend(), std::move(*open));
        whenDone(QtConcurrent::run([=] { return count(matches.wait(), nullptr); }), this, finish);
    });
}

void OverviewModel::take(Overview overview)
{
    m_loaded = true;
    sortByKey(overview.rows,
              [](const OverviewRow &row) { return std::pair(naturalClusterKey(row.cluster), naturalKey(row.name)); });
    // What the user may not view is not in the catalog, and must not pass for missing.
    for (OverviewRow &row : overview.rows) {
        for (OverviewCell &cell : row.cells) {
            if (!cell.exists && !m_workspace.catalog().allows(Role::View, Scope::of(cell.address)))
                cell.unexplained.reset();
        }
    }
    if (overview.rows.empty() || overview.environments != m_overview.environments
        || !std::ranges::equal(overview.rows, m_overview.rows, {}, &OverviewRow::label, &OverviewRow::label)) {
        beginResetModel();
        m_overview = std::move(overview);
        endResetModel();
        return;
    }
    m_overview = std::move(overview);
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

int OverviewModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_overview.rows.size());
}

int OverviewModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_overview.environments.size()) + 1;
}

QVariant OverviewModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const OverviewRow &row = m_overview.rows.at(index.row());
    if (role == AgreesRole)
        return row.agrees() && row.isFullyCompared();
    if (index.column() == 0)
        return role == Qt::DisplayRole ? toQString(row.label()) : QVariant();
    const OverviewCell &cell = row.cells.at(index.column() - 1);
    if (role == ToneRole && needsALook(cell))
        return QVariant::fromValue(cell.exists ? Tone::Update : Tone::Delete);
    if (role == Qt::ToolTipRole && cell.exists && needsALook(cell))
        return plainToolTip(fill(tr("Keys that are missing in %1, or differ from the baseline"), cell.address.env));
    if (role == Qt::ToolTipRole && cell.notCompared > 0)
        return plainToolTip(whyNotCompared());
    return role == Qt::DisplayRole ? describeOverviewCell(row, cell) : QVariant();
}

QVariant OverviewModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (section == 0)
        return role == Qt::DisplayRole || role == ColumnHeader::DescriptionRole ? tr("Namespace") : QVariant();
    const std::string &environment = m_overview.environments.at(section - 1);
    if (role == Qt::DisplayRole || role == ColumnHeader::EnvironmentRole)
        return toQString(environment);
    if (role == ColumnHeader::ProtectedRole)
        return m_workspace.catalog().isProtected(environment);
    if (role != ColumnHeader::DescriptionRole)
        return {};
    const auto count = std::ranges::count_if(
        m_overview.rows, [&](const OverviewRow &row) { return needsALook(row.cells.at(section - 1)); });
    return count == 0 ? tr("no differences") : fill(tr("%1 to check"), count);
}

} // namespace leto
