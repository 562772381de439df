#include "core/service/call.h"

#include "core/platform/process.h"
#include "core/store/tables/audit_table.h"

#include <set>

namespace leto {
namespace {

const store::Account *findCallersAccount(const store::Access &access, const Caller &caller, const TokenInfo *token)
{
    if (!token && caller.account.empty())
        return nullptr;
    const store::Account *account = access.findAccount(token ? token->user : caller.account);
    return account && !account->disabled ? account : nullptr;
}

} // namespace

Caller Caller::local()
{
    static const std::string name = platform::userName();
    return {.source = "local", .owner = name};
}

const TokenInfo *Caller::findToken(const store::Access &access, Time now) const
{
    const auto found = access.tokens->find(tokenHash);
    if (found == access.tokens->end() || found->second.expires.value_or(Time::max()) <= now)
        return nullptr;
    const store::Account *account = access.findAccount(found->second.user);
    return account && !account->disabled ? &found->second : nullptr;
}

bool holdsRole(const store::Account &account, Role role, const Scope &scope, Revision appEpoch)
{
    return !account.disabled && std::ranges::any_of(account.grants, [&](const store::StoredGrant &grant) {
        return grant.role >= role && grant.scope.covers(scope) && (!grant.scope.app() || grant.appEpoch == appEpoch);
    });
}

Revision liveEpochOf(const Ledger &ledger, const Scope &scope)
{
    const auto app = scope.app();
    return app ? ledger.appEpoch(*app) : 0;
}

Revision epochOf(const Ledger &ledger, const Address &address, const std::string &namespaceId)
{
    const NamespaceInfo *info = ledger.findById(namespaceId);
    return info && info->address == address ? info->appEpoch : ledger.appEpoch(address.app);
}

Call::Call(Ledger &ledger, const Caller &caller)
    : ledger(ledger), m_caller(caller), m_access(ledger.access()), m_token(caller.findToken(*m_access, now)),
      m_account(findCallersAccount(*m_access, caller, m_token)), m_user(m_account ? m_account->name : caller.owner)
{
}

Result<> Call::authenticate() const
{
    if (isOwner() || m_account)
        return {};
    if (m_caller.tokenHash.empty())
        return fail(ErrorKind::Unauthenticated, QObject::tr("Sign in first, or give a token"));
    return fail(ErrorKind::Unauthenticated,
                QObject::tr("The token is unknown, expired or revoked, or its user is disabled"));
}

bool Call::may(Role role, const NamespaceInfo &info) const
{
    return isOwner() || (m_account && holdsRole(*m_account, role, Scope::of(info.address), info.appEpoch));
}

bool Call::may(Role role, const Scope &scope) const
{
    return isOwner() || (m_account && holdsRole(*m_account, role, scope, liveEpochOf(ledger, scope)));
}

bool Call::may(Role role, const Address &address, const std::string &namespaceId) const
{
    return isOwner()
        || (m_account && holdsRole(*m_account, role, Scope::of(address), epochOf(ledger, address, namespaceId)));
}

Result<> Call::require(Role role, const Scope &scope) const
{
    return may(role, scope) ? Result<>() : refuse(role, scope);
}

Result<> Call::require(Role role, const Address &address, const std::string &namespaceId) const
{
    return may(role, address, namespaceId) ? Result<>() : refuse(role, Scope::of(address));
}

Failure Call::refuse(Role role, const Scope &scope) const
{
    return fail(ErrorKind::Forbidden, QObject::tr("%1 does not have the role %2 on %3"), m_user, nameOf(role),
                scope.toString());
}

bool Call::needsApproval(const Address &address) const
{
    return std::ranges::any_of(m_access->approvalRules, [&](const Scope &rule) { return rule.contains(address); });
}

std::vector<std::string> Call::appsWith(Role role) const
{
    std::set<std::string> apps;
    for (const store::StoredGrant &grant :
         m_account ? std::span(m_account->grants) : std::span<const store::StoredGrant>()) {
        const std::optional<std::string_view> app = grant.scope.app();
        if (grant.role >= role && !app)
            return {};
        if (grant.role >= role)
            apps.insert(folded(*app));
    }
    return {apps.begin(), apps.end()};
}

NamespaceIndex::List Call::visibleWithin(const Scope &scope) const
{
    if (!isOwner() && (!m_account || m_account->grants.empty()))
        return {};
    const std::vector<std::string> apps = scope.app() ? std::vector<std::string>() : appsWith(Role::View);
    NamespaceIndex::List found = apps.empty() ? ledger.withinOrDeleted(scope) : NamespaceIndex::List();
    for (const std::string &app : apps) {
        Scope own = scope;
        own.parts.resize(std::max<std::size_t>(own.parts.size(), 1));
        own.parts.front() = app;
        std::ranges::copy(ledger.withinOrDeleted(own), std::back_inserter(found));
    }
    if (!may(Role::View, Scope{}))
        std::erase_if(found, [this](const NamespaceInfo *info) { return !may(Role::View, *info); });
    return found;
}

Failure Call::commitAnyway(Failure failure)
{
    m_kept = ledger.writeMark();
    return failure;
}

Result<> Call::audit(std::string_view action, std::string_view target, const QString &detail)
{
    std::string text = toUtf8(detail);
    if (!m_caller.onBehalfOf.empty())
        text += (text.empty() ? "on behalf of " : "; on behalf of ") + m_caller.onBehalfOf;
    const Result<Scope> scope = Scope::parse(target);
    return store::appendAudit(ledger.database(),
                              {0, now, m_user, m_caller.source, std::string(action), std::string(target), text},
                              scope ? liveEpochOf(ledger, *scope) : 0);
}

} // namespace leto
