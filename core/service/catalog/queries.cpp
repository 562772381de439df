#include "core/document/document.h"
#include "core/model/change/compose.h"
#include "core/model/change/digest.h"
#include "core/service/access/accounts.h"
#include "core/service/handlers.h"
#include "core/service/rules/rules.h"
#include "core/service/secrets/secrets.h"
#include "core/service/served/public_namespaces.h"
#include "core/store/log/key_record.h"
#include "core/store/tables/audit_table.h"

#include <set>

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

/// Whoever overrides a public namespace sees its releases, even with no role on its owner.
Revision newestPublicRevision(const Ledger &ledger, const Catalog &catalog)
{
    Revision newest = 0;
    for (const auto &[id, info] : ledger.namespaces()) {
        if (const PublicNamespace *shared = catalog.findPublic(info.address.name);
            shared && sameName(shared->app, info.address.app))
            newest = std::max(newest, info.revision);
    }
    return newest;
}

/// Settings name environments and apps, which are not for everyone to know.
void hideUnrelatedSettings(Catalog &catalog)
{
    if (catalog.allows(Role::View, {}))
        return;
    const auto isUnrelated = [&catalog](const Scope &scope) {
        return !catalog.allows(Role::View, scope)
            && std::ranges::none_of(*catalog.grants, [&](const Grant &grant) { return scope.covers(grant.scope); })
            && std::ranges::none_of(catalog.namespaces,
                                    [&](const NamespaceInfo &info) { return scope.contains(info.address); });
    };
    std::erase_if(catalog.approvalRules, isUnrelated);
    std::erase_if(catalog.environments, [&](const Environment &environment) {
        return isUnrelated({{"*", environment.name}});
    });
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

Result<Catalog> handle(Call &call, const request::GetCatalog &)
{
    LETO_TRY(environments, store::loadEnvironments(call.ledger.database()));
    Catalog result{.storeId = call.ledger.storeId(),
                   .user = call.user(),
                   .revision = call.ledger.revision(),
                   .environments = std::move(environments)};
    for (const auto &[id, info] : call.ledger.namespaces()) {
        if (call.may(Role::View, info))
            result.namespaces.push_back(info);
    }
    result.approvalRules = call.access().approvalRules;
    if (const store::Account *account = call.account()) {
        for (std::vector<Grant> &grants = result.grants.emplace(); const store::StoredGrant &grant : account->grants)
            grants.push_back(describeGrant(call.ledger, grant));
        hideUnrelatedSettings(result);
    }
    LETO_TRY(proposals, handle(call, request::ListProposals{ProposalState::Open, {}, SIZE_MAX}));
    result.proposals = std::move(proposals);
    LETO_TRY(shared, livePublicNamespaces(call.ledger));
    result.publicNamespaces = std::move(shared);
    LETO_TRY(publicKey, publicKeyOf(call.ledger));
    result.publicKey = std::move(publicKey);
    LETO_CHECK(addVisibleRules(call, result));
    result.arrange();
    return result;
}

Result<std::string> visibleStateTag(Call &call)
{
    LETO_TRY(catalog, handle(call, request::GetCatalog{}));
    std::string state;
    const auto add = [&state](std::string_view text, auto number) {
        state.append(text).append(" ").append(std::to_string(static_cast<std::int64_t>(number))).append("\n");
    };
    std::set<std::string> apps;
    for (const NamespaceInfo &info : catalog.namespaces) {
        add(info.id, info.revision);
        apps.insert(info.address.app);
    }
    for (const Environment &environment : catalog.environments)
        add(environment.name, environment.isProtected);
    for (const Grant &grant : catalog.grants.value_or(std::vector<Grant>()))
        add(grant.scope.toString(), grant.role);
    for (const PublicNamespace &shared : catalog.publicNamespaces)
        add("public " + shared.app + '/' + shared.name, 0);
    add("newest public", newestPublicRevision(call.ledger, catalog));
    add(catalog.publicKey, 0);
    add(tagOfRules(catalog.rules), 0);
    for (const Scope &rule : catalog.approvalRules)
        add("approval " + rule.toString(), 0);
    for (const Proposal &proposal : catalog.proposals)
        add(std::to_string(proposal.id) + ' ' + std::to_string(proposal.approvers.size()) + proposal.fingerprint
                + proposal.title,
            proposal.events.size());
    // Else one that is made and closed between two looks would leave the tag as it was, and its author unaware.
    LETO_TRY(newest, handle(call, request::ListProposals{.limit = 1}));
    add("newest proposal", newest.empty() ? 0 : newest.front().id);
    for (const std::string &app : apps) {
        LETO_TRY(marks, handle(call, request::ListMarks{app}));
        for (const Mark &mark : marks)
            add(mark.namespaceName + ' ' + mark.key, mark.time.time_since_epoch().count());
    }
    return digest(state);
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
    const bool seesAll = call.may(Role::Admin, Scope{});
    if (!seesAll && std::ranges::count(call.account()->grants, Role::Admin, &store::StoredGrant::role) == 0)
        LETO_CHECK(call.require(Role::Admin, Scope{}));
    return store::loadAudit(call.ledger.database(), request, [&](const AuditRecord &record, Revision appEpoch) {
        if (seesAll)
            return true;
        const Result<Scope> scope = Scope::parse(record.target);
        if (!scope || !call.may(Role::Admin, *scope))
            return false;
        // Others are about an earlier app of the same name. An epoch is the time at which its app was created.
        const Revision live = liveEpochOf(call.ledger, *scope);
        return appEpoch == 0 ? record.time.time_since_epoch().count() >= live : appEpoch == live;
    });
}

Result<std::vector<LockHolder>> handle(Call &call, const request::ListLocks &)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    LETO_TRY(holder, call.ledger.store().lockHolder());
    return holder ? std::vector{*holder} : std::vector<LockHolder>();
}

} // namespace leto::service
