#include "core/client/apollo/document_planning.h"

#include "core/document/difference.h"
#include "core/document/edit.h"

namespace leto::portal {
namespace {

Snapshot holding(const ItemPtr &item)
{
    return item ? Snapshot(std::array{item}) : Snapshot();
}

} // namespace

Result<> planDocument(Step &step, const ItemChangeSet &set)
{
    const DocumentKind kind = *set.documentKind();
    const Document released(kind, holding(step.found.released().find(DocumentKey)));
    const ItemPtr saved = step.found.saved(DocumentKey);
    std::vector<Entry> theirs = entriesBetween(set.address, released.stored(), holding(saved));

    // Whoever knew the current release, and yet based an entry on an unreleased edit, has read that edit.
    std::vector<Entry> mine = set.entries;
    for (Entry &entry : set.baseRelease == step.found.published.release.number ? std::span(mine) : std::span<Entry>()) {
        const auto read = std::ranges::find(theirs, entry.key(), &Entry::key);
        if (entry.key() == DocumentKey && !theirs.empty() && agree(entry.base, saved)) {
            entry.base = released.stored().find(DocumentKey);
            theirs.clear();
        } else if (read != theirs.end() && agree(entry.base, read->wanted)) {
            entry.base = read->base;
            theirs.erase(read);
        }
    }
    std::erase_if(mine, [](const Entry &entry) { return !entry.base && !entry.wanted; });
    LETO_TRY(merge, mergeDocument(set.address, released, mine));
    if (const std::optional<SyntaxFault> &fault = merge.merged.fault(); fault && !merge.entries.empty())
        return failAt(*fault);
    step.entries = std::move(merge.entries);
    step.conflicts = std::move(merge.conflicts);
    step.target = merge.merged.stored();
    step.releases = !step.entries.empty() || (set.releasesEmpty() && step.found.published.release.number == 0);

    const ItemPtr wanted = step.target.find(DocumentKey);
    const bool overrules = !agree(saved, wanted) && theirs.empty() && !set.entries.empty();
    step.releases = step.releases || overrules;
    if (!step.releases || agree(saved, wanted))
        return {};
    step.writes.push_back(
        {step.found.working.items.find(DocumentKey), wanted && saved ? withValue(*saved, wanted->value) : wanted});
    for (const Entry &entry : theirs) {
        const auto own = std::ranges::find(mine, entry.key(), &Entry::key);
        if (own == mine.end())
            step.unreleased.push_back(entry);
        else if (!agree(own->wanted, entry.wanted))
            step.conflicts.push_back({set.address, entry.key(), own->base, entry.wanted, own->wanted});
    }
    // A whole text can have been made from the working copy, and then holds its edits already.
    if (const Result<DocumentMerge> rest = mergeDocument(set.address, merge.merged, step.unreleased);
        rest && rest->entries.empty() && rest->conflicts.empty())
        step.unreleased.clear();
    return {};
}

std::vector<Entry> entriesBetween(const Address &address, const Snapshot &before, const Snapshot &after)
{
    std::vector<Entry> entries;
    for (const std::string &key : differingKeys(before, after))
        entries.push_back({before.find(key), after.find(key)});
    const std::optional<DocumentKind> kind = address.documentKind();
    if (!kind || entries.empty())
        return entries;
    Result<DocumentDiff> byKey = diffDocuments(Document(*kind, before), Document(*kind, after));
    return byKey ? std::move(byKey->entries) : entries;
}

} // namespace leto::portal
