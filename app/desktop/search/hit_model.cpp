#include "app/desktop/search/hit_model.h"

#include "app/desktop/look/cells.h"
#include "app/desktop/look/labels.h"
#include "core/model/items/secret_text.h"

namespace leto {

void HitModel::setResults(SearchResults results, std::optional<TextMatcher> matcher)
{
    beginResetModel();
    m_results = std::move(results);
    m_matcher = std::move(matcher);
    m_rows.clear();
    for (const NamespaceHits &found : m_results.namespaces) {
        for (const SearchHit &hit : found.hits)
            m_rows.emplace_back(&found, &hit);
    }
    endResetModel();
}

int HitModel::rowOf(const Place &place) const
{
    for (int row = 0; row < rowCount(); ++row) {
        if (placeAt(row) == place)
            return row;
    }
    return -1;
}

std::string_view HitModel::textAt(const QModelIndex &index) const
{
    const Item &item = *hitAt(index.row()).item;
    if (index.column() == KeyColumn)
        return item.key;
    return index.column() == ValueColumn ? item.value.shown() : item.comment;
}

bool HitModel::isMatch(const QModelIndex &index) const
{
    const SearchHit &hit = hitAt(index.row());
    return m_matcher && std::array{false, false, hit.inKey, hit.inValue, hit.inComment}.at(index.column());
}

std::vector<TextMatcher::Span> HitModel::matchesIn(const QModelIndex &index, std::string_view part) const
{
    return isMatch(index) ? m_matcher->spans(part) : std::vector<TextMatcher::Span>();
}

void HitModel::setReplacement(std::string replacement)
{
    m_replacement = std::move(replacement);
    if (!m_rows.empty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
}

std::optional<std::string> HitModel::replacedAt(const QModelIndex &index) const
{
    if (m_replacement.empty() || !isMatch(index) || !isTicked(index.row())
        || !m_matcher->checkReplacement(m_replacement))
        return {};
    Result<std::string> replaced = m_matcher->replace(visiblePart(textAt(index)), m_replacement);
    return replaced ? std::optional(std::move(*replaced)) : std::nullopt;
}

void HitModel::toggle(int row)
{
    if (!canTick(row))
        return;
    if (m_leftOut.erase(placeAt(row)) == 0)
        m_leftOut.insert(placeAt(row));
    emit dataChanged(index(row, 0), index(row, ColumnCount - 1));
}

int HitModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int HitModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant HitModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    if (index.column() == TickColumn) {
        if (role == Qt::ToolTipRole)
            return canTick(index.row()) ? tr("Include in the replacement (Space)")
                                        : tr("A replacement skips secrets and gray changes");
        return role == Qt::CheckStateRole ? (isTicked(index.row()) ? Qt::Checked : Qt::Unchecked) : QVariant();
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    const QString address = toQString(namespaceAt(index.row()).address.toShortString());
    const QString place = isInGray(index.row()) ? fill(tr("%1 (gray)"), address) : address;
    const QString text = index.column() == NamespaceColumn ? place : toQString(visiblePart(textAt(index)));
    return role == Qt::DisplayRole ? text : plainToolTip(text);
}

QVariant HitModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{QString(), tr("Namespace"), tr("Key"), tr("Value"), tr("Comment")}.value(section);
}

} // namespace leto
