// The part of DraftTable that says what blocks a submit.

#include "app/desktop/workspace/draft_table.h"

namespace leto {
namespace {

constexpr std::array CheckedFields{Field::Key, Field::Value, Field::Comment};

QString caselessKey(const Item &item)
{
    return toQString(item.key).toCaseFolded();
}

} // namespace

void DraftTable::setPolicy(DraftPolicy policy)
{
    const bool indexesAnew = policy.limits.keysIgnoreCase != m_policy.limits.keysIgnoreCase;
    m_policy = std::move(policy);
    if (indexesAnew) {
        m_caselessKeys.clear();
        m_caseTwins = 0;
    }
    for (RowId id = NoRow + 1; id < idLimit(); ++id) {
        if (indexesAnew)
            indexCase(id, 1);
        tally(id, -1);
        check(id);
        tally(id, 1);
    }
}

bool DraftTable::hasFaults() const
{
    return m_malformed > 0 || m_repeats > 0 || m_caseTwins > 0
        || std::ranges::any_of(m_requiredVacators, [this](RowId id) { return dropsRequiredKey(id); });
}

QString DraftTable::faultOf(RowId id, Field field) const
{
    if (field == Field::Key && isRepeated(id))
        return fill(QObject::tr("The key %1 appears more than once"), inQuotes(row(id).item->key));
    if (field == Field::Key && hasCaseTwin(id))
        return fill(QObject::tr("Another key differs from %1 only by case, which this server does not tell apart"),
                    inQuotes(row(id).item->key));
    if (field == Field::Key && dropsRequiredKey(id))
        return m_policy.rules.checkDeletion(row(id).base->key).error().message;
    return m_nodes[id].malformed ? faultOf(row(id), field) : QString();
}

QString DraftTable::faultOf(const RowContent &content, Field field) const
{
    const Item &item = *content.item;
    Result<> valid;
    if (field == Field::Key)
        valid = m_policy.checkKey(item.key);
    else if (field == Field::Comment)
        valid = m_policy.checkComment(item.comment);
    else if (field == Field::Value && item.isSecret())
        return sealedFaultOf(item);
    else if (field == Field::Value)
        valid = m_policy.checkValue(item, content.base);
    return valid ? QString() : valid.error().message;
}

std::optional<std::pair<RowId, Field>> DraftTable::firstFault() const
{
    if (!hasFaults())
        return {};
    for (const RowId id : order()) {
        // Of two rows with one key, the one that the user edited is the one to go to.
        if (row(id).state == RowState::Unchanged)
            continue;
        for (const Field field : CheckedFields) {
            if (!faultOf(id, field).isEmpty())
                return std::pair(id, field);
        }
    }
    return {};
}

void DraftTable::check(RowId id)
{
    Node &node = m_nodes[id];
    const DraftRow &checked = node.row;
    // What is released has been checked already, or is not the user's to fix.
    node.malformed = checked.isLive() && !checked.isBlank() && !sameItem(checked.base, checked.item)
        && std::ranges::any_of(CheckedFields, [&](Field field) { return !faultOf(checked, field).isEmpty(); });
    if ((checked.deleted || checked.isRenamed()) && !m_policy.rules.checkDeletion(checked.base->key))
        m_requiredVacators.insert(id);
    else
        m_requiredVacators.erase(id);
}

bool DraftTable::dropsRequiredKey(RowId id) const
{
    return m_requiredVacators.contains(id) && !find(row(id).base->key);
}

void DraftTable::indexCase(RowId id, int sign)
{
    if (!m_policy.limits.keysIgnoreCase || !row(id).isLive() || row(id).item->key.empty())
        return;
    const auto use = m_caselessKeys.try_emplace(caselessKey(*row(id).item)).first;
    m_caseTwins += use->second > (sign > 0 ? 0U : 1U) ? sign : 0;
    use->second += sign;
    if (use->second == 0)
        m_caselessKeys.erase(use);
}

bool DraftTable::hasCaseTwin(RowId id) const
{
    if (m_caseTwins == 0 || !row(id).isLive())
        return false;
    const auto found = m_caselessKeys.find(caselessKey(*row(id).item));
    return found != m_caselessKeys.end() && found->second > 1;
}

} // namespace leto
