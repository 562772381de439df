#pragma once

#include "app/desktop/workspace/row_list.h"
#include "app/desktop/workspace/text_edits.h"

#include <set>

namespace leto {

/// What blocks the submit of a list of rows under a policy. It is told of each row that changes.
class RowFaults {
public:
    const DraftPolicy &policy() const { return m_policy; }
    void setPolicy(const RowList &rows, DraftPolicy policy);
    void check(RowId id, const DraftRow &row, const RowContent &before);
    /// What was wrong with a secret's value, which cannot be checked once it is sealed.
    void setSealedFault(const Item &secret, const QString &fault);
    /// Returns whether they differ from the last.
    bool setRefusals(const Refusals &refusals) { return std::exchange(m_refusals, refusals) != refusals; }

    QString refusalOf(const DraftRow &row) const;
    QString of(const RowList &rows, RowId id, Field field) const;
    QString of(const RowContent &content, Field field) const;
    std::optional<std::pair<RowId, Field>> first(const RowList &rows) const;

private:
    void indexCase(const RowContent &row, int sign);

    DraftPolicy m_policy;
    std::set<RowId> m_malformed;
    /// The rows that give up a key which a rule requires. Another row may have taken it over.
    std::set<RowId> m_requiredVacators;
    /// The live rows of each key in folded case, where the backend ignores case.
    std::unordered_map<QString, std::uint32_t> m_caselessKeys;
    std::size_t m_caseTwins = 0;
    Refusals m_refusals;
    /// By the nonce of the sealed value.
    std::unordered_map<std::string, QString> m_sealedFaults;
};

} // namespace leto
