#pragma once

#include "core/model/records/search.h"
#include "core/search/text_matcher.h"

#include <QAbstractTableModel>

#include <set>

namespace leto {

/// The items that a search found, one a row. Each is ticked until the user leaves it out of a replacement.
class HitModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { TickColumn, NamespaceColumn, KeyColumn, ValueColumn, CommentColumn, ColumnCount };
    /// A namespace's id, a key, and whether it is in the gray change.
    using Place = std::tuple<std::string, std::string, bool>;

    using QAbstractTableModel::QAbstractTableModel;

    void setResults(SearchResults results, std::optional<TextMatcher> matcher);
    const SearchResults &results() const { return m_results; }
    const NamespaceInfo &namespaceAt(int row) const { return m_rows.at(row).first->info; }
    const SearchHit &hitAt(int row) const { return *m_rows.at(row).second; }
    bool isInGray(int row) const { return m_rows.at(row).first->inGray; }
    Place placeAt(int row) const { return {namespaceAt(row).id, hitAt(row).item->key, isInGray(row)}; }
    /// -1 if it is not listed.
    int rowOf(const Place &place) const;

    /// A secret's value is its mask.
    std::string_view textAt(const QModelIndex &index) const;
    std::vector<TextMatcher::Span> matchesIn(const QModelIndex &index, std::string_view part) const;

    void setReplacement(std::string replacement);
    /// What the cell would become; nothing if it stays, or no replacement is typed.
    std::optional<std::string> replacedAt(const QModelIndex &index) const;

    bool canTick(int row) const { return !hitAt(row).item->isSecret() && !isInGray(row); }
    bool isTicked(int row) const { return canTick(row) && !m_leftOut.contains(placeAt(row)); }
    void toggle(int row);
    const std::set<Place> &leftOut() const { return m_leftOut; }
    void tickAll() { m_leftOut.clear(); }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    bool isMatch(const QModelIndex &index) const;

    SearchResults m_results;
    std::vector<std::pair<const NamespaceHits *, const SearchHit *>> m_rows;
    std::optional<TextMatcher> m_matcher;
    std::string m_replacement;
    std::set<Place> m_leftOut;
};

} // namespace leto
