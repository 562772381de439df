#include "app/desktop/workspace/text_edits.h"

#include "core/document/difference.h"
#include "core/document/key_names.h"
#include "core/formats/report/document_entries.h"
#include "core/model/change/merge.h"
#include "core/secrets/sealing.h"

#include <set>

namespace leto {
namespace {

/// Each try reads the whole text. Past this many, the entries that are left share the blame.
constexpr int MostTries = 100;

/// Finds the entries that cannot be merged, by halves.
class Sieve {
public:
    Sieve(const Address &address, const Document &current, bool allowsConflicts)
        : merge{{}, {}, current}, m_address(address), m_current(current), m_allowsConflicts(allowsConflicts)
    {
    }

    void add(std::span<const Entry> entries)
    {
        if (entries.empty())
            return;
        m_accepted.insert(m_accepted.end(), entries.begin(), entries.end());
        Result<DocumentMerge> tried = mergeDocument(m_address, m_current, m_accepted);
        if (tried && (m_allowsConflicts || tried->conflicts.empty())) {
            merge = std::move(*tried);
            return;
        }
        m_accepted.resize(m_accepted.size() - entries.size());
        if (entries.size() > 1 && ++m_tries < MostTries) {
            add(entries.first(entries.size() / 2));
            add(entries.subspan(entries.size() / 2));
            return;
        }
        for (const Entry &entry : entries)
            refusals[entry.key()] =
                tried ? QObject::tr("This conflicts with the text at that place") : tried.error().message;
    }

    DocumentMerge merge;
    Refusals refusals;

private:
    const Address &m_address;
    const Document &m_current;
    const bool m_allowsConflicts;
    std::vector<Entry> m_accepted;
    int m_tries = 0;
};

/// The entry with which the user's side wins, under the name that its key has now.
std::optional<Entry> winningEntry(const Document &current, const Conflict &conflict)
{
    const std::string &key = conflict.key;
    std::optional<Entry> entry = overrule({conflict.base, conflict.mine}, conflict.theirs);
    if (entry && conflict.theirs && hunkLineOf(key)) {
        const std::string moved = hunkKeyOfPath(conflict.theirs->path);
        return Entry{withKey(entry->base, moved), withKey(entry->wanted, moved)};
    }
    if (!entry || outerListOf(key).empty())
        return entry;
    if (conflict.theirs) {
        for (const Row &row : current.keys()) {
            if (row.item->path == conflict.theirs->path && withoutIndexes(row.item->key) == withoutIndexes(key))
                return Entry{row.item, withKey(entry->wanted, row.item->key)};
        }
        return entry;
    }
    if (Result<DocumentMerge> alone = mergeDocument(conflict.address, current, {&*entry, 1});
        alone && !alone->entries.empty())
        return std::move(alone->entries.front());
    // They removed the element, whose index is now another's.
    const Item &mine = *conflict.mine;
    if (key.find("[+") == std::string::npos)
        entry->wanted =
            makeItem({std::string(key).insert(key.rfind('[') + 1, "+"), mine.value, mine.comment, mine.type});
    return entry;
}

/// A key that only follows an alias needs no row, and with one it would stop following.
void dropFollowers(std::vector<Entry> &entries, const Document &released, const Document &edited)
{
    std::erase_if(entries, [&](const Entry &entry) {
        const KeyPlace *before = entry.base && entry.wanted ? released.placeOf(entry.key()) : nullptr;
        const KeyPlace *after = before && before->isBorrowed ? edited.placeOf(entry.key()) : nullptr;
        return after && after->isBorrowed && !after->via.empty() && after->via == before->via;
    });
}

void notePredecessors(DocumentRows &rows, const Document &released, const Document &edited)
{
    std::set<std::string_view> created;
    for (const Entry &entry : rows.entries) {
        if (!entry.base && !isTextKey(entry.key()))
            created.insert(entry.key());
    }
    if (created.empty() || !released.hasKeys() || !edited.hasKeys())
        return;
    const Snapshot keys = alignedKeys(released, edited);
    std::string_view previous;
    for (const Row &row : keys) {
        if (created.contains(row.item->key))
            rows.predecessors.emplace(row.item->key, previous);
        previous = row.item->key;
    }
}

tl::unexpected<SyntaxFault> withoutLine(const Error &error)
{
    return tl::unexpected(SyntaxFault{0, 0, error.message});
}

KeyFilter secretsOf(const DocumentState &state)
{
    return [&state](const std::string &key) {
        const ItemPtr released = state.released.keys().find(key);
        const ItemPtr inherited = state.inherited.find(key);
        return state.policy.listsSecret(key) || (!released && key != DocumentKey && state.policy.wouldListSecret(key))
            || (released && released->isSecret()) || (inherited && inherited->isSecret());
    };
}

Result<> sealEntries(const DocumentState &state, DocumentDiff &diff, TextEdit &result)
{
    const std::set<std::string_view> toSeal(diff.toSeal.begin(), diff.toSeal.end());
    for (Entry &entry : diff.entries) {
        if (!entry.wanted || entry.wanted->isSecret() || !toSeal.contains(entry.key()))
            continue;
        const ItemPtr clear = entry.wanted;
        LETO_TRY(sealed, sealItem({clear->key, clear->value}, state.policy.publicKey, state.address));
        result.hasSealed = true;
        const bool isUnmarking = entry.base && entry.base->value.isUnmarking();
        entry.wanted = withValue(*clear, sealed->value.withUnmarking(isUnmarking));
        if (const Result<> valid = state.policy.checkSecret(*clear); !valid)
            result.sealedFaults.emplace_back(sealed, valid.error().message);
    }
    return {};
}

/// Makes `result.document` the draft's.
Result<> deriveRows(const DocumentState &state, TextEdit &result)
{
    if (state.released.stored().isEmpty() && result.document.text().empty())
        return {};
    LETO_TRY(diff, diffDocuments(state.released, result.document));
    result.rows.entries = std::move(diff.entries);
    dropFollowers(result.rows.entries, state.released, result.document);
    notePredecessors(result.rows, state.released, result.document);
    return {};
}

/// An entry wins over an earlier edit of the draft, and is in conflict with someone else's release.
Result<> mergeIntoDraft(const DocumentState &state, const Document &edited, std::span<const Entry> entries,
                        TextEdit &result)
{
    LETO_TRY(merge, mergeDocument(state.address, edited, entries));
    result.document = merge.merged;
    if (merge.conflicts.empty())
        return deriveRows(state, result);
    for (const Conflict &conflict : merge.conflicts) {
        if (std::optional<Entry> entry = winningEntry(edited, conflict))
            merge.entries.push_back(std::move(*entry));
    }
    LETO_TRY(won, edit(edited, merge.entries));
    result.document = std::move(won);
    LETO_CHECK(deriveRows(state, result));
    for (const Entry &entry : result.rows.entries) {
        const auto clash = std::ranges::find_if(merge.conflicts, [&](const Conflict &conflict) {
            return entry.base ? conflict.theirs && sameValue(*conflict.theirs, *entry.base)
                    && (isTextKey(entry.key()) || withoutIndexes(conflict.theirs->key) == withoutIndexes(entry.key()))
                              : !conflict.theirs && conflict.key == entry.key();
        });
        if (clash != merge.conflicts.end())
            result.rows.seenBases[entry.key()] = withKey(clash->base, entry.key());
    }
    return {};
}

/// A text of the draft or the release, with the secrets that its placeholders stand for.
Document documentOfText(const DocumentState &state, const Document &edited, const std::string &text)
{
    if (text == edited.text())
        return edited;
    if (text == state.released.text())
        return state.released;
    Snapshot stored = edited.stored();
    stored.put({makeItem({std::string(DocumentKey), text}), nullptr});
    return {edited.kind(), std::move(stored)};
}

} // namespace

bool isTextKey(std::string_view key)
{
    return key == DocumentKey || hunkLineOf(key);
}

bool isPositional(std::string_view key)
{
    return isTextKey(key) || !outerListOf(key).empty();
}

EditedDocument editWhatFits(const Address &address, const Document &released, std::span<const Entry> entries)
{
    Sieve sieve(address, released, false);
    sieve.add(entries);
    return {std::move(sieve.merge.merged), std::move(sieve.refusals)};
}

DocumentRows mergeOntoRelease(const Address &address, const Document &released, std::span<const Entry> entries)
{
    Sieve sieve(address, released, true);
    sieve.add(entries);
    DocumentRows rows{std::move(sieve.merge.entries)};
    // The merge lists the keys of a whole text beside it, and rows are one or the other.
    if (std::ranges::count(rows.entries, DocumentKey, &Entry::key) > 0) {
        if (Result<DocumentDiff> parts = diffDocuments(released, sieve.merge.merged))
            rows.entries = std::move(parts->entries);
    }
    dropFollowers(rows.entries, released, sieve.merge.merged);
    notePredecessors(rows, released, sieve.merge.merged);
    for (const Conflict &conflict : sieve.merge.conflicts) {
        if (std::optional<Entry> entry = winningEntry(released, conflict)) {
            rows.seenBases[entry->key()] = withKey(conflict.base, entry->key());
            rows.entries.push_back(std::move(*entry));
        }
    }
    std::ranges::copy_if(entries, std::back_inserter(rows.refused),
                         [&](const Entry &entry) { return sieve.refusals.contains(entry.key()); });
    return rows;
}

QString describeFault(const SyntaxFault &fault)
{
    return fault.line > 0 ? failAt(fault).value().message : fault.message;
}

TextReading readText(const DocumentState &state, const std::string &seen, std::string typed,
                     std::span<const ItemPtr> sealed)
{
    const DocumentKind kind = state.released.kind();
    Snapshot stored(sealed);
    stored.put({makeItem({std::string(DocumentKey), std::move(typed)}), nullptr});
    const Document after(kind, std::move(stored));
    if (after.fault() && syntaxHasKeys(kind))
        return tl::unexpected(*after.fault());
    EditedDocument edited = state.edited();
    TextEdit result{.refusals = std::move(edited.refusals)};
    const auto read = [&]() -> Result<> {
        result.isMerged = seen != edited.document.text();
        const bool isPlain = state.policy.secretKeys.empty() && state.inherited.isEmpty()
            && edited.document.stored().size() <= 1 && state.released.stored().size() <= 1 && sealed.empty();
        if (!result.isMerged && isPlain) {
            result.document = after;
            return deriveRows(state, result);
        }
        LETO_TRY(diff, diffDocuments(documentOfText(state, edited.document, seen), after, secretsOf(state)));
        LETO_CHECK(sealEntries(state, diff, result));
        return mergeIntoDraft(state, edited.document, diff.entries, result);
    };
    if (const Result<> done = read(); !done)
        return withoutLine(done.error());
    return result;
}

TextReading readEntries(const DocumentState &state, std::vector<Entry> entries)
{
    EditedDocument edited = state.edited();
    TextEdit result{.refusals = std::move(edited.refusals)};
    DocumentDiff diff{std::move(entries)};
    const KeyFilter isSecret = secretsOf(state);
    for (const Entry &entry : diff.entries) {
        if (isSecret(entry.key()) || (entry.base && entry.base->isSecret()))
            diff.toSeal.push_back(entry.key());
    }
    Result<> done = sealEntries(state, diff, result);
    if (done)
        done = mergeIntoDraft(state, edited.document, diff.entries, result);
    if (!done)
        return withoutLine(done.error());
    return result;
}

} // namespace leto
