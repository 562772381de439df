#pragma once

#include "app/desktop/workspace/draft_file.h"

#include <map>

namespace leto {

/// The value is checked first, since it cannot be afterwards. What is wrong with it is then a fault of its row.
Result<ItemPtr> sealValue(DraftTable &table, const Item &clear);
/// Seals the plain values that the edit gives to secrets.
Result<> sealEdit(DraftTable &table, TableEdit &edit);
/// The file with the plain values of the policy's secret keys sealed; nothing if it has none.
std::optional<DraftFile> withSecretsSealed(DraftFile file, DraftPolicy policy);

/// Marks the rows of a table as secret, and keeps their plain values out of whatever is saved or sent.
class DraftSecrets {
public:
    /// `saved` is what the table was made from.
    explicit DraftSecrets(std::span<const SavedRow> saved = {});

    /// A secret that the store knows of stays sealed until its unmarking is released.
    Result<TableEdit> marking(DraftTable &table, std::span<const RowId> rows, bool secret);
    /// Seals one item, so that unmarking gives its value straight back.
    Result<ItemPtr> mark(DraftTable &table, const Item &clear);
    /// Seals these rows if their keys have become secret since they were edited.
    void sealExposed(DraftTable &table, std::span<const RowId> rows) const;
    /// entriesOf() and savedRowsOf(), with the plain bases of secret keys sealed too.
    std::vector<Entry> entries(const DraftTable &table) const;
    std::vector<SavedRow> savedRows(const DraftTable &table, const std::optional<TableEdit::Content> &typed = {}) const;

private:
    void conceal(const DraftTable &table, RowContent &content) const;

    /// The plain values that the user has marked, by their sealed form, so that unmarking gives them straight back.
    std::unordered_map<std::string, Value> m_marked;
    /// The sealed bases of released items, by key and the release that last changed it. Sealing gives another text
    /// each time, and a change that is sent again must have the same fingerprint.
    mutable std::map<std::pair<std::string, ReleaseNumber>, Value> m_bases;
};

} // namespace leto
