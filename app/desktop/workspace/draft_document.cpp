#include "app/desktop/workspace/draft_document.h"

#include "app/desktop/workspace/draft_changes.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/client/backend.h"

#include <QtConcurrentRun>

namespace leto {

DraftDocument::DraftDocument(DraftTable &table) : m_table(table)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(80);
    connect(&m_pause, &QTimer::timeout, this, &DraftDocument::computeLater);
}

const EditedDocument &DraftDocument::edited() const
{
    if (!m_edited)
        m_edited = editWhatFits(m_table.address(), m_released, ownEntriesOf(m_table, m_released));
    return *m_edited;
}

const EditedDocument &DraftDocument::settle()
{
    if (m_table.setRefusals(edited().refusals))
        emit refusalsChanged();
    return edited();
}

void DraftDocument::invalidate()
{
    ++m_version;
    m_edited.reset();
    m_pause.start();
}

void DraftDocument::computeLater()
{
    whenDone(QtConcurrent::run([state = state()] { return state.edited(); }), this,
             [this, version = m_version](EditedDocument edited) {
                 if (version != m_version)
                     return;
                 m_edited = std::move(edited);
                 settle();
                 emit computed();
             });
}

DocumentState DraftDocument::state() const
{
    return {.address = m_table.address(),
            .released = m_released,
            .entries = m_edited ? std::vector<Entry>() : ownEntriesOf(m_table, m_released),
            .known = m_edited,
            .policy = m_table.policy(),
            .inherited = m_table.inherited(),
            .version = m_version};
}

bool DraftDocument::hasKeyRows() const
{
    return m_released.hasKeys() && !isSecret() && m_table.rowOf(DocumentKey) == NoRow;
}

bool DraftDocument::isSecret() const
{
    const ItemPtr whole = m_table.find(DocumentKey);
    return (whole && whole->isSecret()) || m_table.policy().listsSecret(DocumentKey);
}

bool DraftDocument::rebase(DocumentKind kind, const NamespaceState &state, TableDelta &delta)
{
    const Document released(kind, state.items);
    const bool isSame =
        m_table.hasRelease() && released.kind() == m_released.kind() && released.stored() == m_released.stored();
    const auto canShift = [&](RowId id) {
        const DraftRow &row = m_table.row(id);
        return isPositional(row.item->key) || (row.base && isPositional(row.base->key));
    };
    const DraftRow &whole = m_table.row(m_table.rowOf(DocumentKey));
    const bool staysWhole =
        whole.item && !whole.isText && !released.hasKeys() && (whole.item->isSecret() || released.isSecret());
    // The table merges a row by its name. Where a release can shift names, the text has to say where the row belongs.
    const bool shifts =
        !isSame && !staysWhole && (!released.hasKeys() || std::ranges::any_of(changedRows(m_table), canShift));
    const std::vector<Entry> entries = shifts ? lift(state, delta) : std::vector<Entry>();
    m_released = released;
    m_edited.reset();
    std::ranges::copy(m_table.rebase(keysOf(state)).rows, std::back_inserter(delta.rows));
    delta.reshaped = delta.rebased = true;
    const bool touchedPositions = !isSame && m_table.takeTouchedPositions();
    if (!entries.empty())
        m_table.apply(placing(m_table, m_released, mergeOntoRelease(m_table.address(), m_released, entries), {}),
                      delta);
    return touchedPositions || !entries.empty();
}

std::vector<Entry> DraftDocument::lift(const NamespaceState &state, TableDelta &delta)
{
    std::vector<RowId> rows;
    TableEdit aside;
    for (const RowId id : changedRows(m_table)) {
        if (lacksOwnKey(m_table, id))
            aside.contents.push_back({id, {}});
        else
            rows.push_back(id);
    }
    const TableEdit back = m_table.apply(aside, delta);
    std::vector<Entry> entries = entriesOf(m_table);
    m_table.apply(back, delta);
    addPaths(m_released, entries);
    const Snapshot keys = keysOf(state);
    for (Entry &entry : entries) {
        const ReleaseNumber seenIn = m_table.row(m_table.rowOf(entry.key())).changedIn;
        const Snapshot &now = entry.key() == DocumentKey ? state.items : keys;
        const ItemPtr base = reopenedBase(entry.base, seenIn, {now.find(entry.key()), now.stampOf(entry.key())});
        if (base != entry.base && entry.wanted && sameValue(*entry.wanted, *entry.base))
            entry.wanted = withValue(*entry.wanted, base->value);
        entry.base = base;
    }
    // Someone has released this very text, and an insertion must not be made twice.
    if (m_edited && m_edited->refusals.empty() && m_edited->document.stored() == state.items)
        entries.clear();
    m_table.apply(reverting(m_table, rows), delta);
    return entries;
}

TableEdit DraftDocument::taking(const TextEdit &edit)
{
    for (const auto &[secret, fault] : edit.sealedFaults)
        m_table.setSealedFault(*secret, fault);
    std::vector<RowId> replaced = changedRows(m_table);
    // The text did not show these, so it does not revert them.
    std::erase_if(replaced, [&](RowId id) {
        const DraftRow &row = m_table.row(id);
        return !row.isText && (lacksOwnKey(m_table, id) || edit.refusals.contains(row.item->key));
    });
    return placing(m_table, m_released, edit.rows, replaced);
}

TableEdit DraftDocument::replacingText(ItemPtr seen, ItemPtr text)
{
    DocumentRows rows;
    rows.seenBases[std::string(DocumentKey)] = std::move(seen);
    rows.entries.push_back({m_released.stored().find(DocumentKey), std::move(text)});
    return placing(m_table, m_released, rows, changedRows(m_table));
}

} // namespace leto
