#include "core/service/access/accounts.h"

#include <QRegularExpression>

namespace leto::service {
namespace {

/// One who can still sign in while the identity provider is down, and whom no change to a group can lock out.
bool isLocalAdmin(const store::Account &account)
{
    return !account.isGroup() && account.providerId.empty() && !account.isService && !account.disabled
        && std::ranges::any_of(account.grants, [](const store::StoredGrant &grant) {
               return grant.role == Role::Admin && grant.scope.covers({});
           });
}

} // namespace

Result<store::Account> findAccount(const Call &call, std::string_view name)
{
    return name.starts_with(GroupSign) ? findGroup(call, name) : findUser(call, name);
}

Result<store::Account> findUser(const Call &call, std::string_view user)
{
    const store::Account *account = call.access().findAccount(user);
    if (!account && findGroup(call, user))
        return fail(ErrorKind::NotFound, QObject::tr("There is no user %1. For the group, write @%2"), inQuotes(user),
                    user);
    if (!account || account->isGroup())
        return fail(ErrorKind::NotFound, QObject::tr("There is no user %1"), inQuotes(user));
    return *account;
}

Result<store::Account> findGroup(const Call &call, std::string_view group)
{
    if (group.starts_with(GroupSign))
        group.remove_prefix(1);
    const store::Account *account = call.access().findAccount(GroupSign + std::string(group));
    if (!account)
        return fail(ErrorKind::NotFound, QObject::tr("There is no group %1"), inQuotes(group));
    return *account;
}

Result<store::Account> findManagedUser(const Call &call, std::string_view user, Role role)
{
    if (!sameName(user, call.user()) || (call.token() && call.token()->isNarrowed()))
        LETO_CHECK(call.require(role, Scope{}));
    return findUser(call, user);
}

std::string auditTargetOf(const store::Account &account)
{
    return account.isGroup() ? "group:" + account.name.substr(1) : "user:" + account.name;
}

Result<> updateAccount(Call &call, const store::Account &account, std::string_view action, const QString &detail)
{
    const store::Account *before = call.access().findAccount(account.name);
    const auto isAnotherAdmin = [before](const auto &other) { return other.get() != before && isLocalAdmin(*other); };
    if (before && isLocalAdmin(*before) && !isLocalAdmin(account)
        && std::ranges::none_of(call.access().accounts, isAnotherAdmin))
        return fail(ErrorKind::Forbidden, QObject::tr("%1 is the last admin with a local account: make another first"),
                    account.name);
    LETO_CHECK(call.ledger.saveAccount(account));
    return call.audit(action, auditTargetOf(account), detail);
}

Result<> addUser(Call &call, const store::Account &account, const QString &detail)
{
    // A restore that took the backup's accounts can have left the tokens of another person of that name.
    LETO_CHECK(endTokens(call, account.name, Ending::AllTokens));
    return updateAccount(call, account, "add-user", detail);
}

Result<bool> createFirstAdmin(Call &call, const std::string &secret)
{
    if (call.access().hasUsers())
        return false;
    const store::Account admin{.name = "admin", .grants = {{Role::Admin}}};
    LETO_CHECK(addUser(call, admin, QStringLiteral("admin on *")));
    LETO_CHECK(issueToken(call, admin, {.name = "first"}, secret));
    return true;
}

std::string providerGroupId(std::string_view name)
{
    static const QRegularExpression spacing(R"(\s*(?<!\\)([,=])\s*)");
    if (name.find('=') == std::string_view::npos)
        return std::string(name);
    return foldCase(toUtf8(toQString(name).trimmed().replace(spacing, R"(\1)")));
}

} // namespace leto::service
