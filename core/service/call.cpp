#include "core/service/call.h"

#include "core/platform/process.h"
#include "core/store/tables/audit_table.h"

#include <set>

namespace leto {
namespace {

const store::Account *findCallersAccount(const store::Access &access, const Caller &caller, const TokenInfo *token,
                                         Time now)
{
    if (!token && caller.account.empty())
        return nullptr;
    const store::Account *account = access.findAccount(token ? token->user : caller.account);
    return account && account->isActive(now) ? account : nullptr;
}

/// The most that both allow.
Role lesserRole(Role a, Role b)
{
    return includesRole(a, b) ? b : includesRole(b, a) ? a : Role::View;
}

} // namespace

Caller Caller::local()
{
    static const std::string name = platform::userName();
    return {.source = "local", .owner = name};
}

const TokenInfo *Caller::findToken(const store::Access &access, Time now) const
{
    const TokenInfo *token = access.findToken(tokenHash);
    if (!token || token->expires.value_or(Time::max()) <= now)
        return nullptr;
    const store::Account *account = access.findAccount(token->user);
    return account && account->isActive(now) ? token : nullptr;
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
      m_account(findCallersAccount(*m_access, caller, m_token, now)),
      m_rights(m_account ? Rights(*m_access, *m_account, now) : Rights()),
      m_user(m_account ? m_account->name : caller.owner)
{
}

Result<> Call::authenticate() const
{
    if (isOwner() || m_account)
        return {};
    if (m_caller.tokenHash.empty())
        return fail(ErrorKind::Unauthenticated, QObject::tr("Sign in first, or give a token"));
    const TokenInfo *token = m_access->findToken(m_caller.tokenHash);
    const store::Account *holder =
        token && token->expires.value_or(Time::max()) > now ? m_access->findAccount(token->user) : nullptr;
    if (holder && !holder->disabled)
        return fail(
            ErrorKind::Unauthenticated,
            QObject::tr("The identity provider has not confirmed this account lately. Sign in again, or try later"));
    return fail(ErrorKind::Unauthenticated,
                QObject::tr("The token is unknown, expired or revoked, or its user is disabled"));
}

std::vector<store::StoredGrant> Call::grants() const
{
    std::vector<store::StoredGrant> all = m_rights.grants();
    if (!m_token || !m_token->isNarrowed())
        return all;
    std::vector<store::StoredGrant> narrowed;
    for (const store::StoredGrant &grant : all) {
        if (const std::optional<Scope> both = grant.scope.intersection(m_token->scope))
            narrowed.push_back({lesserRole(grant.role, m_token->role), *both,
                                grant.scope.app() ? grant.appEpoch : liveEpochOf(ledger, *both)});
    }
    return narrowed;
}

std::optional<Rights> Call::rightsOf(std::string_view user) const
{
    const store::Account *account = m_access->findAccount(user);
    return account ? std::optional(Rights(*m_access, *account, now)) : std::nullopt;
}

bool Call::holds(Role role, const Scope &scope, Revision appEpoch) const
{
    return (!m_token || (includesRole(m_token->role, role) && m_token->scope.covers(scope)))
        && m_rights.holds(role, scope, appEpoch);
}

bool Call::may(Role role, const NamespaceInfo &info) const
{
    return isOwner() || holds(role, Scope::of(info.address), info.appEpoch);
}

bool Call::may(Role role, const Scope &scope) const
{
    return isOwner() || holds(role, scope, liveEpochOf(ledger, scope));
}

bool Call::may(Role role, const Address &address, const std::string &namespaceId) const
{
    return isOwner() || holds(role, Scope::of(address), epochOf(ledger, address, namespaceId));
}

bool Call::mayAnywhere(Role role) const
{
    return isOwner() || std::ranges::any_of(grants(), [role](const store::StoredGrant &grant) {
               return includesRole(grant.role, role);
           });
}

Result<> Call::requireRevealingToken(const QString &what) const
{
    if (tokenReveals())
        return {};
    return fail(ErrorKind::Forbidden, QObject::tr("%1 takes a token that may reveal secrets, and this one may not"),
                what);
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
    if (m_token && !(includesRole(m_token->role, role) && m_token->scope.covers(scope)))
        return fail(ErrorKind::Forbidden, QObject::tr("This takes the role %1 on %2, and the token is narrowed: %3"),
                    nameOf(role), scope.toString(), describeLimits(*m_token));
    return fail(ErrorKind::Forbidden, QObject::tr("%1 does not have the role %2 on %3"), m_user, nameOf(role),
                scope.toString());
}

bool Call::needsApproval(const Address &address) const
{
    return std::ranges::any_of(m_access->approvalRules,
                               [&](const ApprovalRule &rule) { return governs(rule.scope, address); });
}

std::vector<std::string> Call::appsWith(Role role) const
{
    std::set<std::string> apps;
    for (const store::StoredGrant &grant : grants()) {
        if (!includesRole(grant.role, role))
            continue;
        const std::optional<std::string_view> app = grant.scope.app();
        if (!app)
            return {};
        apps.insert(folded(*app));
    }
    return {apps.begin(), apps.end()};
}

NamespaceIndex::List Call::visibleWithin(const Scope &scope) const
{
    if (!mayAnywhere(Role::View))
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
