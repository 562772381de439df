#include "app/desktop/history/history_model.h"

#include "app/desktop/look/counts.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "core/model/change/digest.h"
#include "core/model/items/secret_text.h"
#include "core/model/records/activity.h"

namespace leto {

HistoryModel::HistoryModel(Backend &backend, QObject *parent) : QAbstractTableModel(parent), m_backend(backend) {}

void HistoryModel::setQuery(std::string namespaceId, std::optional<std::string> key)
{
    ++m_generation;
    beginResetModel();
    m_query = {std::move(namespaceId), std::move(key)};
    m_records.clear();
    m_loading = m_behind = m_hasMore = false;
    endResetModel();
    catchUp();
}

void HistoryModel::catchUp()
{
    m_behind = m_loading;
    if (!m_loading && !m_query.namespaceId.empty())
        fetch({});
}

bool HistoryModel::hasPlainValues() const
{
    return std::ranges::any_of(m_records,
                               [](const HistoryRecord &record) { return record.entry && !holdsSecret(*record.entry); });
}

bool HistoryModel::canFetchMore(const QModelIndex &parent) const
{
    return !parent.isValid() && m_hasMore && !m_loading;
}

void HistoryModel::fetchMore(const QModelIndex &parent)
{
    if (canFetchMore(parent))
        fetch(m_records.back().release.number);
}

void HistoryModel::fetch(std::optional<ReleaseNumber> before)
{
    m_loading = true;
    HistoryQuery query = m_query;
    query.before = before;
    whenDone(m_backend.history(std::move(query)), this,
             [this, generation = m_generation, before](Result<std::vector<HistoryRecord>> page) {
                 if (generation != m_generation)
                     return;
                 if (page)
                     takePage(std::move(*page), !before);
                 m_loading = false;
                 if (page)
                     emit loaded();
                 else
                     emit failed(page.error().message);
                 if (m_behind)
                     catchUp();
             });
}

void HistoryModel::takePage(std::vector<HistoryRecord> page, bool isNewest)
{
    const bool isFull = page.size() == m_query.limit || (!page.empty() && page.back().endsPageEarly);
    if (isNewest && !m_records.empty()) {
        const ReleaseNumber top = m_records.front().release.number;
        const auto isKnown = [top](const HistoryRecord &record) { return record.release.number <= top; };
        if (std::erase_if(page, isKnown) == 0 && isFull) {
            // More has happened than one page holds, so the old rows do not join on.
            beginResetModel();
            m_records.clear();
            endResetModel();
        }
    }
    if (!isNewest || m_records.empty())
        m_hasMore = isFull;
    if (page.empty())
        return;
    const int first = isNewest ? 0 : rowCount();
    beginInsertRows({}, first, first + static_cast<int>(page.size()) - 1);
    m_records.insert(m_records.begin() + first, std::move_iterator(page.begin()), std::move_iterator(page.end()));
    endInsertRows();
}

int HistoryModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_records.size());
}

int HistoryModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QString HistoryModel::authorsOf(const Release &release)
{
    return (QStringList{printable(release.author)} + describeHelpers(recordOf(release, 0, {}))).join(u", ");
}

QString HistoryModel::textOf(const HistoryRecord &record, int column) const
{
    const Release &release = record.release;
    switch (column) {
    case NumberColumn:
        return QString::number(release.number);
    case TitleColumn:
        return release.emergency.empty() ? printable(release.title)
                                         : fill(tr("Emergency (%1): %2"), release.emergency, release.title);
    case ValueColumn:
        return record.entry && record.entry->wanted ? inQuotes(masked(*record.entry).wanted->value.shown()) : QString();
    case AuthorColumn:
        return authorsOf(release);
    case TimeColumn:
        return relativeTime(release.time);
    case CountsColumn:
        return countsText(release.counts);
    default:
        return shortFingerprint(release.fingerprint);
    }
}

QVariant HistoryModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const HistoryRecord &record = recordAt(index.row());
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole:
        return textOf(record, column);
    case Qt::ToolTipRole:
        return plainToolTip(column == TimeColumn ? absoluteTime(record.release.time) : textOf(record, column));
    case Qt::FontRole:
        return column == NumberColumn || column == FingerprintColumn ? monoFont() : QVariant();
    case Qt::ForegroundRole:
        if (column == TitleColumn && !record.release.emergency.empty())
            return tintOf(Tone::Delete).text;
        return column == TimeColumn || column == FingerprintColumn ? themeColours().mutedText : QVariant();
    default:
        return {};
    }
}

QVariant HistoryModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Release"), tr("Title"),   tr("Value"),      tr("Author"),
                       tr("Time"),    tr("Changes"), tr("Fingerprint")}
        .value(section);
}

} // namespace leto
