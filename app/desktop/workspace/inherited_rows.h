#pragma once

#include "app/desktop/workspace/row_list.h"

namespace leto {

/// Shows a public namespace's items among the rows of an override. Each of its keys has a row that does not exist, and
/// that an edit brings into being as an override.
class InheritedRows {
public:
    const Snapshot &items() const { return m_items; }
    /// Returns the rows that it reserved.
    std::vector<RowId> setItems(RowList &rows, Snapshot items);
    /// The row or, if it does not exist, the inherited item that it stands for, unless another row overrides that.
    const DraftRow &seen(const RowList &rows, RowId id) const;
    /// NoRow if the key is not inherited.
    RowId rowOf(std::string_view key) const;
    /// An override that is renamed leaves the inherited item to a new row.
    void followRename(RowList &rows, RowId id);

private:
    Snapshot m_items;
    std::unordered_map<RowId, DraftRow> m_standIns;
    /// By the inherited keys, past and present.
    std::unordered_map<std::string, RowId> m_ids;
};

} // namespace leto
