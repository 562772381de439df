#include "core/service/access/account_handlers.h"
#include "core/service/access/accounts.h"

namespace leto::service {
namespace {

QString describeRole(Role role, const Scope &scope)
{
    return fill(QStringLiteral("%1 on %2"), nameOf(role), scope.toString());
}

/// Namespaces among which one is in the scope, if any is. It avoids reading all of them.
Result<std::vector<NamespaceInfo>> sampleOf(Call &call, const Scope &scope)
{
    if (scope.parts.size() <= 2 && !scope.app() && call.may(Role::View, scope))
        return store::loadOneOfEachEnvironment(call.ledger.database());
    for (const NamespaceInfo *info : call.visibleWithin(scope)) {
        if (!info->deleted)
            return std::vector{*info};
    }
    return std::vector<NamespaceInfo>();
}

} // namespace

Grant describeGrant(const Ledger &ledger, const store::StoredGrant &grant)
{
    return {grant.role, grant.scope, grant.appEpoch != liveEpochOf(ledger, grant.scope)};
}

std::vector<Grant> visibleGrants(const Call &call, const store::Account &account)
{
    std::vector<Grant> grants;
    for (const store::StoredGrant &stored : account.grants) {
        const Grant grant = describeGrant(call.ledger, stored);
        if (&account == call.account() || call.may(Role::Audit, grant.dormant ? Scope() : grant.scope))
            grants.push_back(grant);
    }
    return grants;
}

Result<> bindGrants(Ledger &ledger, std::string_view app, Revision appEpoch)
{
    const auto isWaiting = [app](const store::StoredGrant &grant) {
        return grant.appEpoch == 0 && sameName(grant.scope.app().value_or(""), app);
    };
    std::vector<store::Account> bound;
    for (const auto &stored : ledger.access()->accounts) {
        if (std::ranges::none_of(stored->grants, isWaiting))
            continue;
        for (store::StoredGrant &grant : bound.emplace_back(*stored).grants)
            grant.appEpoch = isWaiting(grant) ? appEpoch : grant.appEpoch;
    }
    return bound.empty() ? Result<>() : ledger.saveAccounts(bound);
}

Result<ScopeMatch> matchScope(Call &call, Scope scope)
{
    while (!scope.parts.empty() && scope.parts.back() == "*")
        scope.parts.pop_back();
    if (scope.parts.empty())
        return ScopeMatch{};
    LETO_TRY(sample, sampleOf(call, scope));
    return ScopeMatch{
        std::ranges::none_of(sample, [&](const NamespaceInfo &info) { return scope.contains(info.address); })};
}

Result<ScopeMatch> handle(Call &call, const request::GrantRole &request)
{
    LETO_CHECK(Scope::parse(request.scope.toString()));
    LETO_CHECK(call.require(Role::Admin, request.scope));
    LETO_TRY(account, findAccount(call, request.user));
    const Revision epoch = liveEpochOf(call.ledger, request.scope);
    std::erase_if(account.grants, [&](const store::StoredGrant &grant) {
        return grant.scope == request.scope && grant.appEpoch == epoch
            && (grant.role == Role::Audit) == (request.role == Role::Audit);
    });
    account.grants.push_back({request.role, request.scope, epoch});
    LETO_CHECK(updateAccount(call, account, "grant", describeRole(request.role, request.scope)));
    return matchScope(call, request.scope);
}

Result<> handle(Call &call, const request::RevokeRole &request)
{
    LETO_CHECK(call.require(Role::Admin, request.scope));
    LETO_TRY(account, findAccount(call, request.user));
    // A higher role on the scope includes the one that is revoked, so it goes too. Audit stands beside the others.
    const bool hasAudit =
        request.role == Role::Audit && std::ranges::any_of(account.grants, [&](const store::StoredGrant &grant) {
            return grant.scope == request.scope && grant.role == Role::Audit;
        });
    const auto removed = std::erase_if(account.grants, [&](const store::StoredGrant &grant) {
        return grant.scope == request.scope
            && (hasAudit ? grant.role == Role::Audit : includesRole(grant.role, request.role));
    });
    if (removed == 0)
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no grant of %2 on %3"), account.name, nameOf(request.role),
                    request.scope.toString());
    return updateAccount(call, account, "revoke", describeRole(request.role, request.scope));
}

} // namespace leto::service
