#include "app/desktop/workspace/draft_table.h"

#include "app/desktop/workspace/row_moves.h"
#include "core/document/key_names.h"
#include "core/model/change/merge.h"

namespace leto {
namespace {

bool isSealed(const ItemPtr &item)
{
    return item && item->isSecret();
}

} // namespace

ItemPtr reopenedBase(const ItemPtr &base, ReleaseNumber seenIn, const Row &released)
{
    const bool opens =
        isSealed(base) && released.stamp && released.stamp->release <= seenIn && !isSealed(released.item);
    return opens ? withValue(*base, released.item->value) : base;
}

DraftTable::DraftTable(Address address, std::span<const SavedRow> saved, DocumentForm form)
    : m_address(std::move(address)), m_form(form)
{
    // Until the first rebase, the bases stand in for the release.
    for (const auto &[content, moved, sealedFault, baseRelease, followed] : saved) {
        const bool isText = documentKind() && hunkLineOf(content.item->key);
        const RowId id = isText ? reserveText({content.base, nullptr}) : reserveRow();
        if (isText) {
            TableDelta delta;
            apply({{{id, content}}}, delta);
            continue;
        }
        if (followed)
            setFollowedKey(id, *followed);
        if (content.base)
            m_released.put({content.base, nullptr});
        if (!sealedFault.isEmpty())
            setSealedFault(*content.item, sealedFault);
        store(id, {content, {content.base, nullptr}, baseRelease, content.base ? static_cast<int>(id - 1) : -1, moved});
    }
}

std::vector<Conflict> DraftTable::conflicts() const
{
    std::vector<Conflict> found;
    for (RowId id = next(NoRow); found.size() < conflictCount(); id = next(id)) {
        const DraftRow &mine = row(id);
        if (mine.state == RowState::Conflict) {
            found.push_back(
                {m_address, (mine.base ? mine.base : mine.item)->key, mine.base, mine.released.item,
                 mine.isLive() && !mine.isRenamed() ? mine.item : nullptr,
                 mine.released.item && mine.released.stamp ? std::optional(*mine.released.stamp) : std::nullopt});
        }
    }
    return found;
}

RowId DraftTable::reserveText(Row released)
{
    const RowId id = reserveRow();
    const ReleaseNumber changedIn = released.stamp ? released.stamp->release : 0;
    store(id, {{}, std::move(released), changedIn, -1, false, RowState::Unchanged, false, true});
    return id;
}

FollowedKey DraftTable::followedKey(RowId id) const
{
    const auto found = m_followedKeys.find(id);
    return found == m_followedKeys.end() ? FollowedKey() : FollowedKey(std::in_place, found->second);
}

Result<> DraftTable::checkSecret(const Item &clear) const
{
    LETO_CHECK(policy().checkSecret(clear));
    if (!documentKind() || clear.key != DocumentKey)
        return {};
    const Document document = Document::ofText(*documentKind(), clear.value.plainOrEmpty());
    if (document.fault())
        return fail(ErrorKind::Invalid, QObject::tr("The document's syntax is wrong in line %1"),
                    document.fault()->line);
    return {};
}

TableDelta DraftTable::setInherited(Snapshot inherited)
{
    for (const Row &row : inherited)
        m_hasHeldSecrets = m_hasHeldSecrets || row.item->isSecret();
    return {m_inherited.setItems(*this, std::move(inherited)), true, true};
}

std::vector<RowId> DraftTable::seenOrder() const
{
    std::vector<RowId> ids;
    ids.reserve(idLimit());
    for (RowId id = next(NoRow); id != NoRow; id = next(id)) {
        if (const DraftRow &shown = seen(id); shown.item && !shown.isText)
            ids.push_back(id);
    }
    return ids;
}

RowId DraftTable::seenRowOf(std::string_view key) const
{
    const RowId own = rowOf(key);
    return own != NoRow ? own : m_inherited.rowOf(key);
}

bool DraftTable::isSecret(std::string_view key) const
{
    if (!mayHaveSecrets())
        return false;
    if (documentKind() && key != DocumentKey
        && (policy().listsSecret(DocumentKey) || isSealed(m_released.find(DocumentKey))))
        return true;
    if (documentKind() && !isTextKey(key) && !m_released.find(key) && policy().wouldListSecret(key))
        return true;
    // A plain key that is renamed and marked holds the secret's value in its history.
    const DraftRow &own = seen(seenRowOf(key));
    const DraftRow &vacator = row(vacatorOf(key));
    return policy().listsSecret(key) || isSealed(own.item) || isSealed(vacator.released.item)
        || (isSealed(own.released.item) && !own.isRenamed())
        || (isSealed(vacator.item) && !vacator.item->value.isUnmarking());
}

TableEdit DraftTable::apply(const TableEdit &edit, TableDelta &delta)
{
    TableEdit inverse;
    bool mayMove = !edit.places.empty();
    for (const auto &[id, content] : edit.contents) {
        DraftRow changed = row(id);
        const std::pair standing(changed.canMove(), changed.isAnchored());
        const RowContent &before = inverse.contents.emplace_back(TableEdit::Content{id, changed}).content;
        static_cast<RowContent &>(changed) = reconciled(content, changed.released.item, changed.isText);
        if (content.item && !m_touchedPositions && documentKind())
            m_touchedPositions = isPositional(content.item->key) || (content.base && isPositional(content.base->key));
        // An inherited row comes or goes with the key that overrides it.
        delta.reshaped = delta.reshaped || !before.item != !changed.item
            || (!inherited().isEmpty() && before.item && before.shown().key != changed.shown().key);
        mayMove = mayMove || (m_reordered && standing != std::pair(changed.canMove(), changed.isAnchored()));
        store(id, std::move(changed));
        m_inherited.followRename(*this, id);
        delta.rows.push_back(id);
    }
    for (const auto &[id, after] : edit.places) {
        if (id == after)
            continue;
        inverse.places.push_back({id, previous(id)});
        place(id, after);
        setMoved(id, true);
        m_reordered = delta.reshaped = true;
    }
    if (mayMove)
        minimiseMoves(*this);
    std::ranges::reverse(inverse.contents);
    std::ranges::reverse(inverse.places);
    return inverse;
}

RowContent DraftTable::reconciled(RowContent content, const ItemPtr &theirs, bool isText) const
{
    const bool isEdited =
        content.deleted ? content.base && theirs : content.item && !sameItem(content.base, content.item);
    if (!isEdited || (isText && !content.deleted && sameItem(content.item, theirs)))
        return isText ? RowContent() : RowContent{theirs, theirs};
    if (sameItem(content.base, theirs) || (content.isRenamed() && !theirs))
        return {theirs, std::move(content.item), content.deleted};
    if (content.deleted || content.isRenamed() || (theirs && theirs->key != content.item->key))
        return content;
    if (auto merged = mergeItem(m_address, {content.base, content.item}, theirs))
        return {theirs, std::move(*merged)};
    return content;
}

bool DraftTable::store(RowId id, DraftRow next)
{
    m_hasHeldSecrets = m_hasHeldSecrets || isSealed(next.item) || isSealed(next.released.item);
    if (!swapRow(id, next))
        return false;
    m_faults.check(id, row(id), next);
    return true;
}

TableDelta DraftTable::rebase(Snapshot released)
{
    TableDelta delta{.reshaped = true, .rebased = true};

    // Each released key gets one row. Those that claim a key which has arrived come first.
    std::vector<RowId> candidates = claimArrivedKeys(released, delta);
    std::vector<ItemPtr> keys;
    std::vector<bool> isClaimant(idLimit());
    for (const RowId id : candidates) {
        keys.push_back(row(id).item);
        isClaimant[id] = true;
    }
    for (const RowId id : order()) {
        const ItemPtr &key = row(id).released.item ? row(id).released.item : row(id).base;
        if (key && !isClaimant[id] && !row(id).isText) {
            candidates.push_back(id);
            keys.push_back(key);
        }
    }

    std::vector<const Row *> rows;
    rows.reserve(released.size());
    for (const Row &row : released)
        rows.push_back(&row);
    std::vector<RowId> owners(rows.size(), NoRow);
    const auto give = [&](RowId id, int position) {
        if (position >= 0)
            owners[position] = id;
        if (rebaseRow(id, position >= 0 ? *rows[position] : Row(), position))
            delta.rows.push_back(id);
    };
    const std::vector<int> positions = released.positionsOf(keys);
    for (std::size_t i = 0; i < candidates.size(); ++i)
        give(candidates[i], positions[i] >= 0 && owners[positions[i]] == NoRow ? positions[i] : -1);

    // The rows of new keys start just before a released row, where they part none of the user's rows from its place.
    makeRoom(rows.size());
    RowId anchor = previous(NoRow);
    while (anchor != NoRow && !row(anchor).isAnchored())
        anchor = previous(anchor);
    RowId added = anchor == NoRow ? NoRow : previous(anchor);
    for (int position = 0; position < std::ssize(rows); ++position) {
        if (owners[position] == NoRow)
            give(added = reserveRow(added), position);
    }
    m_reordered = followOrder(*this, owners);
    m_released = std::move(released);
    m_hasRelease = true;
    return delta;
}

bool DraftTable::rebaseRow(RowId id, const Row &theirs, int position)
{
    RowContent content = row(id);
    if (isSealed(content.base) && content.base == row(id).released.item) {
        ItemPtr base = reopenedBase(content.base, row(id).changedIn, theirs);
        if (base != content.base && sameValue(*content.item, *content.base))
            content.item = withValue(*content.item, base->value);
        content.base = std::move(base);
    }
    return store(id,
                 {reconciled(std::move(content), theirs.item, false), theirs, theirs.stamp ? theirs.stamp->release : 0,
                  position, row(id).moved});
}

/// Finds the rows whose new key the release has now, because it was submitted or because someone else added it.
std::vector<RowId> DraftTable::claimArrivedKeys(const Snapshot &released, TableDelta &delta)
{
    std::vector<RowId> claimants;
    for (const RowId id : order()) {
        const bool addsKey = row(id).isRenamed() || (!row(id).base && !row(id).released.item);
        if (!addsKey || isRepeated(id) || row(id).isText)
            continue;
        const DraftRow mine = row(id);
        const ItemPtr theirs = released.find(mine.item->key);
        const bool wasReleased = m_released.find(mine.item->key) != nullptr;
        if (!theirs || (wasReleased && !sameItem(theirs, mine.item)))
            continue;
        store(id, {{nullptr, mine.item}, {}, 0, -1, wasReleased});
        claimants.push_back(id);
        if (mine.base) {
            // The other half of the rename goes on as a row of its own.
            const RowId rest = reserveRow(previous(id));
            store(rest, {{mine.base, mine.base, true}, mine.released, mine.changedIn, -1, true});
            delta.rows.push_back(rest);
        }
    }
    return claimants;
}

} // namespace leto
