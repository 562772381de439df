#include "core/model/change/validate.h"
#include "core/service/access/account_handlers.h"
#include "core/service/access/accounts.h"

namespace leto::service {

Result<std::vector<Group>> handle(Call &call, const request::ListGroups &)
{
    const store::Access &access = call.access();
    const bool seesMembers = call.may(Role::Audit, Scope{});
    std::unordered_map<const store::Account *, std::vector<std::string>> members;
    for (const auto &user : access.accounts) {
        if (!seesMembers && user.get() != call.account())
            continue;
        for (const store::Account *group : access.groupsOf(*user))
            members[group].push_back(user->name);
    }
    // Whoever can grant a role or require approval must know the names.
    const bool seesNames = call.mayAnywhere(Role::Audit);
    std::vector<Group> groups;
    for (const auto &group : access.accounts) {
        if (group->isGroup() && (seesNames || members.contains(group.get())))
            groups.push_back({group->name.substr(1), group->providerId, std::move(members[group.get()]),
                              visibleGrants(call, *group)});
    }
    return groups;
}

Result<> handle(Call &call, const request::AddGroup &request)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    const std::string name = request.name.substr(request.name.starts_with(GroupSign) ? 1 : 0);
    LETO_CHECK(validateName(name));
    LETO_CHECK(validateLabel(QObject::tr("The provider's group"), request.providerGroup));
    if (findGroup(call, name))
        return fail(ErrorKind::Conflict, QObject::tr("The group %1 exists already"), name);
    return updateAccount(
        call, {.name = GroupSign + name, .providerId = providerGroupId(request.providerGroup)}, "add-group",
        request.providerGroup.empty() ? QString() : "from the provider's " + inQuotes(request.providerGroup));
}

Result<> handle(Call &call, const request::RemoveGroup &request)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    LETO_TRY(group, findGroup(call, request.group));
    for (const ApprovalRule &rule : call.access().approvalRules) {
        if (GroupSign + rule.group == group.name)
            return fail(ErrorKind::Conflict, QObject::tr("%1 requires approval from %2: change that rule first"),
                        rule.scope.toString(), group.name);
    }
    std::vector<store::Account> members;
    for (const auto &user : call.access().accounts) {
        if (std::ranges::count(user->memberOf, group.name) > 0)
            std::erase(members.emplace_back(*user).memberOf, group.name);
    }
    LETO_CHECK(call.ledger.saveAccounts(members));
    LETO_CHECK(store::deleteAccount(call.ledger.database(), group.name));
    LETO_CHECK(call.ledger.accessChanged());
    return call.audit("remove-group", auditTargetOf(group));
}

Result<> handle(Call &call, const request::ChangeMembers &request)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    LETO_TRY(group, findGroup(call, request.group));
    if (!group.providerId.empty())
        return fail(ErrorKind::Invalid,
                    QObject::tr("The members of %1 come from the identity provider: change them there"), group.name);
    std::vector<store::Account> changed;
    for (const std::string &name : request.users) {
        LETO_TRY(user, findUser(call, name));
        const bool wasMember = std::erase(user.memberOf, group.name) > 0;
        if (!request.join && !wasMember)
            return fail(ErrorKind::NotFound, QObject::tr("%1 is not a member of %2"), user.name, group.name);
        if (request.join && wasMember)
            continue;
        if (request.join)
            user.memberOf.push_back(group.name);
        LETO_CHECK(call.audit(request.join ? "join-group" : "leave-group", auditTargetOf(user), toQString(group.name)));
        changed.push_back(std::move(user));
    }
    return changed.empty() ? Result<>() : call.ledger.saveAccounts(changed);
}

} // namespace leto::service
