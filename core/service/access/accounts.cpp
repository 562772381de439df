#include "core/service/access/accounts.h"

#include "core/service/handlers.h"

namespace leto::service {
namespace {

bool isAdminOfEverything(const store::Account &account)
{
    return holdsRole(account, Role::Admin, {}, 0);
}

/// Saves an account, unless that would leave the service with no admin.
Result<> updateAccount(Call &call, const store::Account &account, std::string_view action, const QString &detail = {})
{
    const store::Account *before = call.access().findAccount(account.name);
    const auto isAnotherAdmin = [before](const auto &other) {
        return other.get() != before && isAdminOfEverything(*other);
    };
    if (before && isAdminOfEverything(*before) && !isAdminOfEverything(account)
        && std::ranges::none_of(call.access().accounts, isAnotherAdmin))
        return fail(ErrorKind::Forbidden, QObject::tr("%1 is the last admin: make another first"), account.name);
    LETO_CHECK(call.ledger.saveAccount(account));
    return call.audit(action, "user:" + account.name, detail);
}

QString describeRole(Role role, const Scope &scope)
{
    return fill(QStringLiteral("%1 on %2"), nameOf(role), scope.toString());
}

} // namespace

Result<store::Account> findAccount(const Call &call, std::string_view user)
{
    const store::Account *account = call.access().findAccount(user);
    if (!account)
        return fail(ErrorKind::NotFound, QObject::tr("There is no user %1"), inQuotes(user));
    return *account;
}

Result<store::Account> findManagedAccount(const Call &call, std::string_view user)
{
    if (!sameName(user, call.user()))
        LETO_CHECK(call.require(Role::Admin, Scope{}));
    return findAccount(call, user);
}

Grant describeGrant(const Ledger &ledger, const store::StoredGrant &grant)
{
    return {grant.role, grant.scope, grant.appEpoch != liveEpochOf(ledger, grant.scope)};
}

Result<> bindGrants(Ledger &ledger, std::string_view app, Revision appEpoch)
{
    const auto isWaiting = [app](const store::StoredGrant &grant) {
        return grant.appEpoch == 0 && sameName(grant.scope.app().value_or(""), app);
    };
    // Saving replaces the ledger's.
    const std::shared_ptr<const store::Access> access = ledger.access();
    for (const auto &stored : access->accounts) {
        if (std::ranges::none_of(stored->grants, isWaiting))
            continue;
        store::Account account = *stored;
        for (store::StoredGrant &grant : account.grants)
            grant.appEpoch = isWaiting(grant) ? appEpoch : grant.appEpoch;
        LETO_CHECK(ledger.saveAccount(account));
    }
    return {};
}

Result<bool> createFirstAdmin(Call &call, const std::string &secret)
{
    if (!call.access().accounts.empty())
        return false;
    const store::Account admin{.name = "admin", .grants = {{Role::Admin}}};
    LETO_CHECK(updateAccount(call, admin, "add-user", describeRole(Role::Admin, {})));
    LETO_CHECK(issueToken(call, {.user = admin.name, .name = "first"}, secret));
    return true;
}

Result<std::vector<User>> handle(Call &call, const request::ListUsers &)
{
    const bool seesAll = call.may(Role::Admin, Scope{});
    std::vector<User> users;
    for (const auto &known : call.access().accounts) {
        const store::Account &account = *known;
        const bool isOwn = &account == call.account();
        User user{account.name, account.disabled, (seesAll || isOwn) && !account.passwordHash.empty()};
        for (const store::StoredGrant &stored : account.grants) {
            const Grant grant = describeGrant(call.ledger, stored);
            if (seesAll || isOwn || (!grant.dormant && call.may(Role::Admin, grant.scope)))
                user.grants.push_back(grant);
        }
        if (seesAll || isOwn || !user.grants.empty())
            users.push_back(std::move(user));
    }
    return users;
}

Result<> handle(Call &call, const request::AddUser &request)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    LETO_CHECK(validateName(request.name));
    if (call.access().findAccount(request.name))
        return fail(ErrorKind::Conflict, QObject::tr("The user %1 exists already"), request.name);
    return updateAccount(call, {request.name}, "add-user");
}

Result<> handle(Call &call, const request::DisableUser &request)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    LETO_TRY(account, findAccount(call, request.user));
    account.disabled = request.disabled;
    return updateAccount(call, account, request.disabled ? "disable-user" : "enable-user");
}

Result<> handle(Call &call, const request::GrantRole &request)
{
    LETO_CHECK(Scope::parse(request.scope.toString()));
    LETO_CHECK(call.require(Role::Admin, request.scope));
    LETO_TRY(account, findAccount(call, request.user));
    const Revision epoch = liveEpochOf(call.ledger, request.scope);
    std::erase_if(account.grants, [&](const store::StoredGrant &grant) {
        return grant.scope == request.scope && grant.appEpoch == epoch;
    });
    account.grants.push_back({request.role, request.scope, epoch});
    return updateAccount(call, account, "grant", describeRole(request.role, request.scope));
}

Result<> handle(Call &call, const request::RevokeRole &request)
{
    LETO_CHECK(call.require(Role::Admin, request.scope));
    LETO_TRY(account, findAccount(call, request.user));
    // A higher role on the scope includes the one that is revoked, so it goes too.
    const auto removed = std::erase_if(account.grants, [&](const store::StoredGrant &grant) {
        return grant.scope == request.scope && grant.role >= request.role;
    });
    if (removed == 0)
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no grant of %2 on %3"), account.name, nameOf(request.role),
                    request.scope.toString());
    return updateAccount(call, account, "revoke", describeRole(request.role, request.scope));
}

} // namespace leto::service
