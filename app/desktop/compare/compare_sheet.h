#pragma once

#include "app/desktop/compare/compare_column.h"
#include "app/desktop/compare/list_lineup.h"
#include "core/compare/comparison.h"

namespace leto {

/// A row of the comparison, and one of the columns on show.
struct SheetCell {
    std::size_t row;
    int column;

    bool operator==(const SheetCell &) const = default;
};

/// Keeps a Comparison in step with its columns, their drafts and the team's marks. Between two rebuilds, rows keep
/// their numbers.
class CompareSheet : public QObject {
    Q_OBJECT

public:
    /// It starts with `home` in every environment, and follows those until setColumns() is called.
    CompareSheet(Workspace &workspace, Connections &connections, const Address &home, QObject *parent = nullptr);

    Workspace &workspace() const { return m_workspace; }
    Connections &connections() const { return m_connections; }
    const Address &home() const { return m_home; }
    const Comparison &comparison() const { return m_comparison; }
    /// The comparison has been made at least once.
    bool isReady() const { return m_ready; }

    /// The columns on show. One that could not be read is left out: it would pass for one that lacks every key.
    int columnCount() const { return static_cast<int>(m_shown.size()); }
    CompareColumn &column(int index) const { return *m_shown.at(index); }
    QString labelOf(int index) const { return column(index).spec().shortLabel(m_home); }
    /// -1 if it is not on show.
    int indexOf(const ColumnSpec &spec) const;
    /// The nearest column to the left (-1) or right (1) that can be edited; -1 if there is none.
    int editableBeside(int index, int direction) const;

    /// Also those that are loading or have failed to.
    const std::vector<ColumnPtr> &allColumns() const { return m_columns; }
    void setColumns(std::vector<ColumnPtr> columns);
    void followEnvironments();
    bool followsEnvironments() const { return m_followsEnvironments; }

    const ItemPtr &item(SheetCell cell) const { return m_comparison.item(cell.row, cell.column); }
    /// Some document has no keys, so each is the one row DocumentKey.
    bool isByText() const { return m_isByText; }
    /// Two columns or more are whole documents, and they are compared by key.
    bool hasTextsBehindKeys() const;
    /// What the cell's namespace calls it. That is the row's key, unless the column is a section or has a list's
    /// element at another index. Empty if the key can have no place there.
    std::string ownKey(SheetCell cell) const;
    /// item(), under that name.
    ItemPtr ownItem(SheetCell cell) const;
    /// What a cell of a draft's column holds in the release.
    ItemPtr released(SheetCell cell) const;
    /// For the screen, where a file's value for a secret is masked.
    ItemPtr shown(SheetCell cell) const;
    /// Its draft changes the key.
    bool isEdited(SheetCell cell) const;
    /// The keys of the rows that a column's draft changes.
    const std::unordered_set<std::string> &editedKeys(int column) const { return m_editedKeys.at(column); }
    /// Why what its draft does to the key blocks the submit; empty if it does not.
    QString faultOf(SheetCell cell) const;
    /// Null if the key is not marked. A mark explains a difference only if marksExplain().
    const Mark *markOf(std::size_t row) const;
    /// The number of rows whose key is marked.
    std::size_t markedCount() const;
    /// False where one namespace is compared only with files and its own past, of which marks say nothing.
    bool marksExplain() const;
    /// Why the marks could not be read; empty if they could.
    const QString &marksError() const { return m_marksError; }
    void setCompareBy(CompareBy by);
    /// Asks the service about the secrets that are not compared, as far as the user may.
    void matchSecrets();

signals:
    void aboutToBeRebuilt();
    void rebuilt();
    /// The user's own edits changed these rows, or added them.
    void rowsEdited(const std::vector<std::size_t> &rows);
    /// A release, a mark or another way to compare may have changed any row, or added some.
    void rowsOutdated();
    /// A column's state or description changed, or the marks' error.
    void statusChanged();

private:
    void followCatalog();
    void readMarks();
    void adopt(std::vector<ColumnPtr> columns);
    void rebuildIfDue();
    std::vector<ComparedColumn> comparedColumns(std::span<const ColumnPtr> columns) const;
    void rebuild(std::vector<ColumnPtr> columns);
    void takeKeys(const CompareColumn &source, const std::vector<std::string> &names, bool byRelease);
    /// Brings the cell for a name in a column's namespace up to date, and returns its row if it has one.
    std::optional<std::size_t> takeKey(int index, const std::string &name);

    Workspace &m_workspace;
    Connections &m_connections;
    const Address m_home;
    std::vector<ColumnPtr> m_columns;
    std::vector<ColumnPtr> m_shown;
    Comparison m_comparison;
    /// As the releases line up, and the same with what the drafts insert.
    ListLineup m_releasedLists;
    ListLineup m_lists;
    std::vector<std::unordered_set<std::string>> m_editedKeys;
    bool m_isByText = false;
    MarkedKeys m_marks;
    QString m_marksError;
    int m_marksRequest = 0;
    bool m_hasMarks = false;
    /// The service is being asked about secrets, and whether the cells have changed since.
    bool m_isMatching = false;
    bool m_matchAgain = false;
    bool m_followsEnvironments = true;
    /// The items of a column on show were replaced.
    bool m_stale = false;
    bool m_ready = false;
};

} // namespace leto
