#include "core/compare/drift.h"

#include "core/model/items/secret_text.h"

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
            entry.wanted = makeItem({entry.key(), entry.base->value, entry.wanted->comment, entry.base->type});
        }
    }
    std::erase_if(drift, [](const Entry &entry) { return sameItem(entry.base, entry.wanted); });
    return notCompared;
}

DriftKind driftKindOf(const Entry &entry)
{
    return static_cast<DriftKind>(entry.kind());
}

std::vector<Entry> repairOf(std::vector<Entry> drift, Prune prune)
{
    if (prune == Prune::No)
        std::erase_if(drift, [](const Entry &entry) { return !entry.wanted; });
    return drift;
}

Entry shownEntry(const NamespaceDrift &drift, std::size_t index)
{
    const Entry &entry = drift.entries[index];
    if (!entry.base && std::ranges::binary_search(drift.secretKeys, entry.key()))
        return {nullptr, withSealedValue(*entry.wanted, std::string(SecretMask))};
    return {entry.base, entry.wanted};
}

} // namespace leto
