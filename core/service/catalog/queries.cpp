#include "core/document/document.h"
#include "core/model/change/compose.h"
#include "core/service/handlers.h"
#include "core/store/log/key_record.h"
#include "core/store/tables/audit_table.h"

namespace leto::service {
namespace {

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

Result<NamespaceInfo> findNamespace(Call &call, const std::string &id)
{
    const NamespaceInfo *info = call.ledger.findById(id);
    if (!info)
        return fail(ErrorKind::NotFound, QObject::tr("There is no namespace with the id %1"), inQuotes(id));
    if (!call.may(Role::View, *info))
        return fail(ErrorKind::Forbidden, QObject::tr("%1 may not view the namespace with the id %2"), call.user(), id);
    return *info;
}

Result<NamespaceState> handle(Call &call, const request::ReadNamespace &request)
{
    LETO_TRY(info, findNamespace(call, request.namespaceId));
    return readState(call.ledger, std::move(info), request.release);
}

Result<NamespaceState> readState(Ledger &ledger, NamespaceInfo info, std::optional<ReleaseNumber> release)
{
    if (release)
        LETO_CHECK(checkRelease(info, *release, 0));
    LETO_TRY(position, release ? ledger.load(info, *release) : ledger.head(info));
    const std::optional<DocumentKind> kind = info.documentKind();
    if (position.release.number > info.release) {
        info.release = position.release.number;
        info.itemCount = keysOf(kind, position.items).size();
    }
    auto keyStamps = kind ? store::keyStampsOf(*kind, position) : nullptr;
    return NamespaceState{std::move(info), std::move(position.release), std::move(position.items),
                          std::move(keyStamps)};
}

Result<std::vector<HistoryRecord>> handle(Call &call, const request::ListHistory &request)
{
    LETO_TRY(info, findNamespace(call, request.namespaceId));
    return store::loadHistory(call.ledger.database(), info, request);
}

Result<ItemChangeSet> handle(Call &call, const request::GetChanges &request)
{
    const auto &[namespaceId, release] = request;
    LETO_TRY(info, findNamespace(call, namespaceId));
    LETO_CHECK(checkRelease(info, release, 1));
    LETO_TRY(entries, store::loadEntries(call.ledger.database(), info, release));
    LETO_TRY(itemCount, store::countItemsAt(call.ledger.database(), info, release - 1));
    info.release = release - 1;
    info.itemCount = itemCount;
    return editOf(info, std::move(entries));
}

Result<std::vector<AuditRecord>> handle(Call &call, const request::ListAudit &request)
{
    const bool seesAll = call.may(Role::Audit, Scope{});
    if (!call.mayAnywhere(Role::Audit))
        LETO_CHECK(call.require(Role::Audit, Scope{}));
    const auto isVisible = [&](const AuditRecord &record, Revision appEpoch) {
        if (seesAll)
            return true;
        const Result<Scope> scope = Scope::parse(record.target);
        if (!scope || !call.may(Role::Audit, *scope))
            return false;
        // Others are about an earlier app of the same name. An epoch is the time at which its app was created.
        const Revision live = liveEpochOf(call.ledger, *scope);
        return appEpoch == 0 ? record.time.time_since_epoch().count() >= live : appEpoch == live;
    };
    return store::loadAudit(call.ledger.database(), request, isVisible, call.appsWith(Role::Audit));
}

Result<std::vector<LockHolder>> handle(Call &call, const request::ListLocks &)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    LETO_TRY(holder, call.ledger.store().lockHolder());
    return holder ? std::vector{*holder} : std::vector<LockHolder>();
}

} // namespace leto::service
