// The part of Draft that marks secrets, and keeps them out of its file.

#include "app/desktop/workspace/draft.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/model/secret_text.h"

namespace leto {

Result<> Draft::setSecret(std::span<const RowId> rows, bool secret)
{
    TableEdit step;
    for (const RowId id : rows) {
        const DraftRow &row = m_table.seen(id);
        if (!row.isLive() || row.isBlank() || staysSecret(*row.item) == secret)
            continue;
        LETO_TRY(item, secret ? marked(*row.item) : Result<ItemPtr>(madePlain(*row.item)));
        step.contents.push_back({id, {row.base, item}});
    }
    push(secret ? tr("Mark as secret") : tr("Unmark the secret"), std::move(step), Origin::Edit);
    return {};
}

Result<ItemPtr> Draft::marked(const Item &item)
{
    if (item.isSecret())
        return withValue(item, item.value.withUnmarking(false));
    LETO_TRY(sealed, m_table.seal(item));
    m_markedValues[sealed->value.encoded()] = *item.value.plain();
    return sealed;
}

ItemPtr Draft::madePlain(const Item &secret) const
{
    const auto known = m_markedValues.find(secret.value.encoded());
    const ItemPtr released = m_state.items.find(secret.key);
    if (known == m_markedValues.end() || (released && released->isSecret()))
        return unmarked(secret);
    return makeItem({secret.key, known->second, secret.comment, secret.type});
}

/// Someone else may have marked a key that this draft gives a plain value.
void Draft::sealOvertakenRows(std::span<const RowId> rows)
{
    TableEdit step;
    for (const RowId id : rows) {
        const DraftRow &row = m_table.row(id);
        if (row.state != RowState::Unchanged && row.isLive() && !row.item->isSecret()
            && m_table.isSecret(row.item->key))
            step.contents.push_back({id, row});
    }
    TableDelta delta;
    if (!step.isEmpty() && m_table.seal(step))
        m_table.apply(step, delta);
}

/// The store seals a secret anew, so a rebase cannot tell that the draft's has become true.
void Draft::dropSentSecrets(TableDelta &delta)
{
    TableEdit step;
    for (const ItemPtr &sent : std::exchange(m_sentSecrets, {})) {
        if (sameItem(m_table.find(sent->key), sent))
            step.contents.push_back({m_table.rowOf(sent->key), {}});
    }
    m_table.apply(step, delta);
}

bool Draft::keepsTextOffDisk() const
{
    return !m_typedText.isEmpty() && m_table.hasSecrets();
}

/// The rows as they would be with the typed text in them or, while that cannot be read, with the last that could.
std::vector<SavedRow> Draft::rowsWithTypedText() const
{
    auto entries = entriesOf(m_table, m_typedText);
    if (entries)
        m_readableText = m_typedText;
    else
        entries = entriesOf(m_table, m_readableText);
    DraftTable trial = m_table;
    TableEdit step = taking(trial, entries.value_or(std::vector<Entry>()));
    TableDelta delta;
    if (trial.seal(step))
        trial.apply(step, delta);
    return trial.savedRows();
}

} // namespace leto
