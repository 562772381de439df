#pragma once

#include "app/desktop/editor/row_groups.h"
#include "app/desktop/editor/row_list_model.h"
#include "app/desktop/editor/text_pattern.h"
#include "app/desktop/workspace/draft.h"
#include "core/model/palette.h"

namespace leto {

/// Nothing for an unchanged row.
std::optional<Tone> toneOf(RowState state);
QString signOf(RowState state);
/// The row is plain, and its key looks like that of a password or token.
bool suggestsSecret(const Draft &draft, const DraftRow &row);
/// For a key that is borrowed.
QString describeAlias(const KeyPlace &place);
/// The type's name or, for a document's null, [] and {}, what that is.
QString typeNameOf(const Draft &draft, const Item &item);
/// The released value is not shown while either side is secret.
bool hidesReleased(const DraftRow &row, Field field);

/// A draft's rows, sorted and filtered for one view, and then the row in which a key is added.
///
/// Sorting and filtering happen when they are asked for. An edit never makes its row jump or vanish under the cursor,
/// and a row that an edit changes is shown whatever the filter.
class GridModel : public RowListModel {
    Q_OBJECT

public:
    enum Column { SignColumn, KeyColumn, ValueColumn, TypeColumn, CommentColumn, ChangedColumn, ColumnCount };

    /// Nothing for a column that cannot be edited.
    static std::optional<Field> fieldIn(int column);
    static int columnOf(Field field);

    explicit GridModel(Draft &draft, QObject *parent = nullptr);

    Draft &draft() const { return m_draft; }
    /// For the last row, one that does not exist.
    const DraftRow &rowAt(int row) const { return m_draft.table().seen(idAt(row)); }
    int addRow() const { return static_cast<int>(ids().size()); }

    /// The values that the rules allow in the cell; empty if they list none.
    std::vector<std::string> choicesAt(const QModelIndex &index) const;
    /// What the public namespace has for the key of a row that overrides it; else null.
    ItemPtr overriddenBy(const DraftRow &row) const;

    /// Where a document's key stands, if it comes through an alias and is not edited; else null.
    const KeyPlace *borrowedPlaceOf(const DraftRow &row) const;

    /// Rows are grouped only while they are not sorted.
    void setGrouped(bool grouped);
    bool isGrouped() const { return m_isGrouped && !isSorted(); }
    const RowGroups &groups() const { return m_groups; }
    /// Null if the row is no heading.
    const RowGroups::Heading *headingAt(int row) const { return m_groups.headingOf(idAt(row)); }
    void setFolded(int row, bool folded);
    void unfoldTo(RowId id);
    /// The rows that pass the filter, with the folded ones and without headings.
    const std::vector<RowId> &listedIds() const { return isGrouped() ? m_groups.rows() : ids(); }

    /// Shows one section of a document, as Document::sections() numbers them, or all.
    void setSection(std::optional<std::size_t> section);
    /// The name of a new key in the section that is shown.
    std::string keyInSection(std::string key) const;

    /// The text is looked for in keys, values and comments.
    void setFilter(const QString &text, bool changedOnly);
    const TextPattern &filter() const { return m_filter; }
    bool isFiltered() const { return m_changedOnly || !m_filter.isEmpty() || m_section; }
    bool isSorted() const { return m_sortColumn >= 0; }
    /// A row with an open editor stays in view through a rebase.
    void setEditedRow(RowId id) { m_editedRow = id; }

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    /// Column -1 gives the draft's own order.
    void sort(int column, Qt::SortOrder order) override;

private:
    void follow(const TableDelta &delta);
    bool passes(RowId id) const;
    bool isInSection(const std::string &key) const;
    bool isListed(RowId id) const { return isGrouped() ? m_groups.contains(id) : rowOf(id) >= 0; }
    std::vector<RowId> arranged(std::vector<RowId> rows);
    void refilter();
    std::vector<RowId> sorted(std::vector<RowId> ids) const;
    QString standingOf(const DraftRow &row) const;
    QString notesAt(const QModelIndex &index) const;
    QString textAt(const QModelIndex &index) const;
    QString toolTipAt(const QModelIndex &index) const;

    Draft &m_draft;
    RowGroups m_groups;
    bool m_isGrouped = false;
    std::optional<std::size_t> m_section;
    /// Of that section.
    std::string m_sectionName;
    TextPattern m_filter;
    bool m_changedOnly = false;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    RowId m_editedRow = NoRow;
};

} // namespace leto
