#include "core/client/importing.h"

#include "core/client/comparing.h"
#include "core/compare/document_edits.h"
#include "core/compare/given_lists.h"
#include "core/model/change/compose.h"

namespace leto {

PendingImport::PendingImport(Backend &backend, const Catalog &catalog, std::vector<DesiredNamespace> files)
    : m_settings{.storeId = catalog.storeId, .user = catalog.user, .publicKey = catalog.publicKey}
{
    for (DesiredNamespace &file : files) {
        const NamespaceInfo *info = catalog.find(file.address);
        auto secretKeys = secretKeysAt(backend, catalog, file.address);
        m_files.push_back({std::move(file), info ? std::optional(backend.readValues(info->id)) : std::nullopt,
                           std::move(secretKeys)});
    }
}

Result<ItemChangeSet> PendingImport::setOf(const File &file) const
{
    const DesiredNamespace &desired = file.desired;
    LETO_TRY(target, file.target ? file.target->result() : NamespaceState());
    ItemChangeSet set = file.target ? editOfKeys(target, {}) : creationOf(desired.address, {}, desired.form.isChosen);
    const std::optional<DocumentKind> kind = set.documentKind();
    if (!kind) {
        set.entries = diffFile(target.items, desired.items, Prune::No);
        return set;
    }
    LETO_TRY(secretKeys, file.secretKeys.result());
    LETO_TRY(found, diffText(Document(*kind, target.items), desired.items.at(0).value, secretKeys));
    set.entries = std::move(found.entries);
    LETO_CHECK(sealDifference(set, found.toSeal, secretKeys, m_settings.publicKey));
    return set;
}

Result<Change> PendingImport::wait() const
{
    Change change = makeChange(m_settings, {}, {}, Origin::Import);
    for (const File &file : m_files) {
        Result<ItemChangeSet> set = setOf(file);
        if (!set)
            return failAt(printable(file.desired.address.toShortString()), set.error());
        if (!set->isIdle())
            change.sets.push_back(std::move(*set));
    }
    return change;
}

} // namespace leto
