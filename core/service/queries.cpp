#include "core/service/queries.h"

#include "core/model/compose.h"
#include "core/store/audit_table.h"

namespace leto::service {
namespace {

Result<NamespaceInfo> findNamespace(Call &call, const std::string &id)
{
    const NamespaceInfo *info = call.ledger.findById(id);
    if (!info)
        return fail(ErrorKind::NotFound, QObject::tr("There is no namespace with the id %1"), inQuotes(id));
    return *info;
}

Result<> checkRelease(const NamespaceInfo &info, ReleaseNumber number, ReleaseNumber first)
{
    if (number >= first && number <= info.release)
        return {};
    if (info.release == 0)
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no release yet"), info.address.toString());
    return fail(ErrorKind::NotFound, QObject::tr("%1 has no release %2: its releases are 1 to %3"),
                info.address.toString(), number, info.release);
}

} // namespace

Result<Catalog> catalog(Call &call)
{
    LETO_TRY(environments, store::loadEnvironments(call.ledger.database()));
    Catalog result{.storeId = call.ledger.storeId(),
                   .user = call.user(),
                   .revision = call.ledger.revision(),
                   .environments = std::move(environments)};
    for (const auto &[id, info] : call.ledger.namespaces())
        result.namespaces.push_back(info);
    result.arrange();
    return result;
}

Result<NamespaceState> read(Call &call, const std::string &namespaceId, std::optional<ReleaseNumber> release)
{
    LETO_TRY(info, findNamespace(call, namespaceId));
    if (release)
        LETO_CHECK(checkRelease(info, *release, 0));
    LETO_TRY(position, release ? call.ledger.load(info, *release) : call.ledger.head(info));
    if (position.release.number > info.release) {
        info.release = position.release.number;
        info.itemCount = position.items.size();
    }
    return NamespaceState{std::move(info), std::move(position.release), std::move(position.items)};
}

Result<std::vector<HistoryRecord>> history(Call &call, const HistoryQuery &query)
{
    LETO_TRY(info, findNamespace(call, query.namespaceId));
    return store::loadHistory(call.ledger.database(), info, query);
}

Result<ItemChangeSet> changesOf(Call &call, const std::string &namespaceId, ReleaseNumber release)
{
    LETO_TRY(info, findNamespace(call, namespaceId));
    LETO_CHECK(checkRelease(info, release, 1));
    LETO_TRY(entries, store::loadEntries(call.ledger.database(), info, release));
    LETO_TRY(itemCount, store::countItemsAt(call.ledger.database(), info, release - 1));
    info.release = release - 1;
    info.itemCount = itemCount;
    return editOf(info, std::move(entries));
}

Result<std::vector<AuditRecord>> audit(Call &call, const AuditQuery &query)
{
    return store::loadAudit(call.ledger.database(), query, [](const AuditRecord &) { return true; });
}

} // namespace leto::service
