#include "app/desktop/workspace/row_faults.h"

namespace leto {
namespace {

constexpr std::array CheckedFields{Field::Key, Field::Value, Field::Comment};

QString caselessKey(const Item &item)
{
    return toQString(item.key).toCaseFolded();
}

/// Short, and the same also once the item is being unmarked.
std::string sealIdOf(const Item &secret)
{
    return std::string(secret.value.sealedParts().value_or(SealedParts()).nonce);
}

} // namespace

void RowFaults::setPolicy(const RowList &rows, DraftPolicy policy)
{
    m_policy = std::move(policy);
    m_caselessKeys.clear();
    m_caseTwins = 0;
    for (RowId id = NoRow + 1; id < rows.idLimit(); ++id)
        check(id, rows.row(id), {});
}

void RowFaults::check(RowId id, const DraftRow &row, const RowContent &before)
{
    indexCase(before, -1);
    indexCase(row, 1);
    m_malformed.erase(id);
    m_requiredVacators.erase(id);
    // What is released has been checked already, or is not the user's to fix.
    if (row.isLive() && (!row.isText || row.item->isSecret()) && !row.isBlank() && !sameItem(row.base, row.item)
        && std::ranges::any_of(CheckedFields, [&](Field field) { return !of(row, field).isEmpty(); }))
        m_malformed.insert(id);
    if ((row.deleted || row.isRenamed()) && !row.isText && !m_policy.rules.checkDeletion(row.base->key))
        m_requiredVacators.insert(id);
}

void RowFaults::setSealedFault(const Item &secret, const QString &fault)
{
    m_sealedFaults[sealIdOf(secret)] = fault;
}

QString RowFaults::of(const RowList &rows, RowId id, Field field) const
{
    const DraftRow &row = rows.row(id);
    if (field == Field::Key && rows.isRepeated(id))
        return fill(QObject::tr("The key %1 appears more than once"), inQuotes(row.item->key));
    if (field == Field::Key && m_caseTwins > 0 && row.isLive() && !row.item->key.empty()
        && m_caselessKeys.at(caselessKey(*row.item)) > 1)
        return fill(QObject::tr("Another key differs from %1 only by case, which this server does not tell apart"),
                    inQuotes(row.item->key));
    if (field == Field::Key && m_requiredVacators.contains(id) && !rows.find(row.base->key))
        return m_policy.rules.checkDeletion(row.base->key).error().message;
    if (m_malformed.contains(id))
        return of(row, field);
    return field == (row.base && !row.isRenamed() ? Field::Value : Field::Key) ? refusalOf(row) : QString();
}

QString RowFaults::refusalOf(const DraftRow &row) const
{
    if (m_refusals.empty() || row.state == RowState::Unchanged)
        return {};
    auto found = m_refusals.find(row.item->key);
    if (found == m_refusals.end() && row.base)
        found = m_refusals.find(row.base->key);
    return found == m_refusals.end() ? QString() : found->second;
}

QString RowFaults::of(const RowContent &content, Field field) const
{
    const Item &item = *content.item;
    if (field == Field::Value && item.isSecret()) {
        const auto found = m_sealedFaults.find(sealIdOf(item));
        return found == m_sealedFaults.end() ? QString() : found->second;
    }
    const Result<> valid = field == Field::Key ? m_policy.checkKey(item.key)
        : field == Field::Comment              ? m_policy.checkComment(item.comment)
        : field == Field::Value                ? m_policy.checkValue(item, content.base)
                                               : Result<>();
    return valid ? QString() : valid.error().message;
}

std::optional<std::pair<RowId, Field>> RowFaults::first(const RowList &rows) const
{
    if (m_malformed.empty() && !rows.hasRepeats() && m_caseTwins == 0 && m_requiredVacators.empty()
        && m_refusals.empty())
        return {};
    for (RowId id = rows.next(NoRow); id != NoRow; id = rows.next(id)) {
        for (const Field field : CheckedFields) {
            // Of two rows with one key, the one that the user edited is the one to go to.
            if (rows.row(id).state != RowState::Unchanged && !of(rows, id, field).isEmpty())
                return std::pair(id, field);
        }
    }
    return {};
}

void RowFaults::indexCase(const RowContent &row, int sign)
{
    if (!m_policy.limits.keysIgnoreCase || !row.isLive() || row.item->key.empty())
        return;
    const auto use = m_caselessKeys.try_emplace(caselessKey(*row.item)).first;
    m_caseTwins += use->second > (sign > 0 ? 0U : 1U) ? sign : 0;
    use->second += sign;
    if (use->second == 0)
        m_caselessKeys.erase(use);
}

} // namespace leto
