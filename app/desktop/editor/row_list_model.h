#pragma once

#include "app/desktop/workspace/draft_row.h"

#include <QAbstractTableModel>

namespace leto {

/// A table model over a list of row ids. It turns a new list into the exact signals that keep a view's selection and
/// open editor on their rows. Rows that a subclass adds after the list stay where they are.
class RowListModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    const std::vector<RowId> &ids() const { return m_ids; }
    /// NoRow outside the list.
    RowId idAt(int row) const { return row >= 0 && row < std::ssize(m_ids) ? m_ids[row] : NoRow; }
    /// -1 if it is not in the list.
    int rowOf(RowId id) const;

protected:
    void changeTo(std::vector<RowId> ids);
    void resetTo(std::vector<RowId> ids);

private:
    void removeAllBut(const std::vector<bool> &kept);
    void permuteTo(std::vector<RowId> ids);

    std::vector<RowId> m_ids;
    /// By id. Built when it is needed.
    mutable std::vector<int> m_rows;
};

} // namespace leto
