#include "core/importer/reconcile.h"

#include "core/client/apollo/portal.h"
#include "core/model/change/compose.h"
#include "core/model/change/diff.h"
#include "core/model/change/merge.h"

namespace leto::importer {

Result<Imported> findImported(Backend &target, const NamespaceState &current)
{
    Imported imported;
    std::vector<ReleaseNumber> imports;
    for (HistoryQuery query{.namespaceId = current.info.id, .before = current.release.number + 1}; *query.before > 1;) {
        LETO_TRY(page, target.history(query).takeResult());
        for (const HistoryRecord &record : page) {
            if (record.release.changeId.starts_with(ImportMark))
                imports.push_back(record.release.number);
            else
                imported.ownReleases.insert(record.release.number);
        }
        query.before = page.empty() ? 0 : page.back().release.number;
    }
    if (imported.ownReleases.empty())
        return Imported{current.items};
    std::ranges::sort(imports);
    if (current.info.documentKind() && !imports.empty()) {
        // An import gives a document its whole text, so the last one says it all.
        LETO_TRY(last, target.read(current.info.id, imports.back()).takeResult());
        imported.items = std::move(last.items);
        return imported;
    }
    for (const ReleaseNumber number : imports) {
        LETO_TRY(set, target.changesOf(current.info.id, number).takeResult());
        imported.items.apply(set.entries);
    }
    return imported;
}

std::vector<Entry> reconcile(const Imported &imported, const NamespaceState &state, const Snapshot &apollo)
{
    const Snapshot &current = state.items;
    if (state.info.documentKind() && std::ranges::any_of(current.items(), &Item::isSecret))
        return {};
    ItemChangeSet set;
    set.entries = diff(imported.items, apollo);
    // Whole items, not fields or lines: a blend of both sides would pass for Apollo's in the next import.
    std::erase_if(set.entries, [&](const Entry &entry) {
        const ItemPtr mine = current.find(entry.key());
        const StampPtr stamp = current.stampOf(entry.key());
        return !sameItem(mine, entry.base) || (mine && mine->isSecret())
            || (stamp && imported.ownReleases.contains(stamp->release));
    });
    return current.isEmpty() ? std::move(set.entries) : merge(set, current).entries;
}

ItemChangeSet wholeTextCreationOf(const Address &address, std::vector<Entry> entries)
{
    ItemChangeSet set = creationOf(address, std::move(entries));
    set.form.layersByKey = false;
    return set;
}

std::optional<QString> findDifference(const Snapshot &leto, const Snapshot &apollo)
{
    if (leto == apollo)
        return std::nullopt;
    std::vector<std::string> keys;
    std::vector<std::string> secrets;
    for (const Entry &entry : diff(leto, apollo)) {
        if (!sameItem(entry.base, entry.wanted))
            (entry.base && entry.base->isSecret() ? secrets : keys).push_back(entry.key());
    }
    if (!keys.empty())
        return fill(QObject::tr("These keys are not as in Apollo: %1"), portal::nameKeys(keys));
    if (!secrets.empty())
        return fill(QObject::tr("These keys are secret in Leto, and were neither imported nor compared: %1"),
                    portal::nameKeys(secrets));
    return QObject::tr("Its keys are in another order than in Apollo");
}

} // namespace leto::importer
