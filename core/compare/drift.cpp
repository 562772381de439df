#include "core/compare/drift.h"

#include "core/compare/document_edits.h"
#include "core/compare/given_lists.h"
#include "core/model/change/compose.h"
#include "core/model/items/secret_text.h"
#include "core/secrets/whole_text.h"

namespace leto {

std::vector<Entry> findDrift(const Snapshot &actual, std::vector<SourceItem> desired)
{
    std::vector<Entry> entries = diffSource(actual, std::move(desired), Prune::Yes);
    std::erase_if(entries, [](const Entry &entry) { return sameItem(entry.base, entry.wanted); });
    for (Entry &entry : entries) {
        // A missing key goes back to its place, and the keys that are there stay where they are.
        if (entry.base)
            entry.after.reset();
    }
    return entries;
}

void addQuestions(SecretQuestions &questions, const Address &address, std::span<const Entry> drift)
{
    for (const Entry &entry : drift) {
        if (entry.base && entry.wanted && SecretMatches().of(entry.base, entry.wanted) == Match::NotCompared)
            questions.add({entry.base, address}, {entry.wanted, address});
    }
}

std::vector<std::string> applyMatches(std::vector<Entry> &drift, const SecretMatches &matches)
{
    std::vector<std::string> notCompared;
    for (Entry &entry : drift) {
        if (!entry.base || !entry.wanted || !entry.base->isSecret())
            continue;
        const Match match = matches.of(entry.base, entry.wanted);
        if (match == Match::Same) {
            entry.wanted = withValue(*entry.wanted, entry.base->value);
        } else if (match == Match::NotCompared) {
            notCompared.push_back(entry.key());
            // The file's type is that of the file's value, and may not suit the secret.
            entry.wanted =
                makeItem({entry.key(), entry.base->value, entry.wanted->comment, entry.base->type, entry.wanted->path});
        }
    }
    std::erase_if(drift, [](const Entry &entry) { return sameItem(entry.base, entry.wanted) && !entry.after; });
    return notCompared;
}

DriftKind driftKindOf(const Entry &entry)
{
    return static_cast<DriftKind>(entry.kind());
}

std::vector<Entry> repairOf(const Snapshot &actual, std::vector<Entry> drift, Prune prune)
{
    if (prune == Prune::Yes)
        return drift;
    std::unordered_set<std::string> desired;
    for (const Row &row : actual)
        desired.insert(row.item->key);
    for (const Entry &entry : drift) {
        if (entry.wanted)
            desired.insert(entry.key());
        else
            desired.erase(entry.key());
    }
    const GivenLists lists(actual, desired, std::identity());
    std::erase_if(drift, [&](const Entry &entry) { return !entry.wanted && !lists.drop(entry.key()); });
    return drift;
}

Result<> findDocumentDrift(NamespaceDrift &drift, DocumentKind kind, std::string text)
{
    const Document actual(kind, drift.actual ? drift.actual->items : Snapshot());
    LETO_TRY(found, diffText(actual, std::move(text), drift.secretKeys));
    drift.kind = kind;
    drift.entries = std::move(found.entries);
    drift.toSeal = std::move(found.toSeal);
    if (actual.stored().isEmpty() && !std::ranges::binary_search(drift.secretKeys, DocumentKey)) {
        const Document first = Document::ofText(kind, drift.entries.front().wanted->value.shown());
        if (first.fault() && !drift.secretKeys.empty())
            return refuseUnquoted(*first.fault());
        if (first.hasKeys() && !first.keys().isEmpty())
            drift.firstText = std::exchange(drift.entries, diff({}, first.keys()));
    }
    std::ranges::sort(drift.toSeal);
    return {};
}

Result<ItemChangeSet> documentRepairOf(const NamespaceDrift &drift, std::string_view publicKey)
{
    const std::vector<Entry> &entries = drift.firstText.empty() ? drift.entries : drift.firstText;
    ItemChangeSet set = drift.actual ? editOfKeys(*drift.actual, entries) : creationOf(drift.address, entries, true);
    LETO_CHECK(sealDifference(set, drift.toSeal, drift.secretKeys, publicKey));
    return set;
}

Entry shownEntry(const NamespaceDrift &drift, std::size_t index)
{
    const Entry &entry = drift.entries[index];
    const bool isDocument = drift.kind || (drift.actual && drift.actual->info.documentKind());
    const bool isNewSecret = !entry.base
        && (isDocument ? isSecretIn({}, drift.secretKeys, entry.key())
                       : std::ranges::binary_search(drift.secretKeys, entry.key()));
    if (isNewSecret || (entry.wanted && std::ranges::binary_search(drift.toSeal, entry.key())))
        return {entry.base, withSealedValue(*entry.wanted, std::string(SecretMask))};
    return {entry.base, entry.wanted};
}

} // namespace leto
