#include "core/service/access/account_handlers.h"
#include "core/service/access/accounts.h"
#include "core/service/delivery/delivery_handlers.h"
#include "core/store/tables/proposal_tables.h"
#include "core/store/tables/token_tables.h"
#include "core/store/tables/webhook_tables.h"

namespace leto::service {
namespace {

User describeUser(const Call &call, const store::Account &account, bool inFull)
{
    User user{account.name,      account.disabled,           false, visibleGrants(call, account),
              account.isService, !account.providerId.empty()};
    if (!inFull)
        return user;
    user.hasPassword = !account.passwordHash.empty();
    user.mustChangePassword = account.mustChangePassword;
    for (const store::Account *group : call.access().groupsOf(account))
        user.groups.push_back(group->name.substr(1));
    std::ranges::sort(user.groups);
    user.providerGroups = account.providerGroups;
    return user;
}

Result<LeftBehind> findLeftBehind(Call &call, const std::string &user)
{
    LeftBehind left;
    LETO_TRY(keys, handle(call, request::ListAccessKeys{}));
    std::ranges::copy_if(keys, std::back_inserter(left.accessKeys),
                         [&](const AccessKey &key) { return key.author == user; });
    LETO_TRY(webhooks, call.ledger.settings<store::Webhooks>());
    for (const IssuedWebhook &issued : webhooks->all) {
        if (issued.webhook.author == user)
            left.webhooks.push_back(issued.webhook.id);
    }
    LETO_CHECK(store::visitProposals(call.ledger.database(), ProposalState::Open, {}, [&](const Proposal &proposal) {
        if (proposal.schedule && proposal.schedule->held.empty() && proposal.schedule->releaser == user)
            left.schedules.push_back(proposal.id);
        if (std::ranges::count(approversIn(proposal.events), user) > 0)
            left.approvals.push_back(proposal.id);
        if (proposal.author == user)
            left.proposals.push_back(proposal.id);
        return true;
    }));
    return left;
}

} // namespace

Result<std::vector<User>> handle(Call &call, const request::ListUsers &)
{
    const bool seesAll = call.may(Role::Audit, Scope{});
    std::vector<User> users;
    for (const auto &account : call.access().accounts) {
        if (account->isGroup())
            continue;
        const bool inFull = seesAll || account.get() == call.account();
        if (User user = describeUser(call, *account, inFull); inFull || !user.grants.empty())
            users.push_back(std::move(user));
    }
    return users;
}

Result<> handle(Call &call, const request::AddUser &request)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    LETO_CHECK(validateUserName(request.name));
    if (call.access().findAccount(request.name))
        return fail(ErrorKind::Conflict, QObject::tr("The user %1 exists already"), request.name);
    return addUser(call, {.name = request.name, .isService = request.service},
                   request.service ? QStringLiteral("service account") : QString());
}

Result<> handle(Call &call, const request::MakeServiceAccount &request)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    LETO_TRY(account, findUser(call, request.user));
    if (!account.providerId.empty())
        return fail(ErrorKind::Invalid, QObject::tr("%1 is a person from the identity provider"), account.name);
    account.isService = true;
    account.passwordHash.clear();
    account.mustChangePassword = false;
    LETO_CHECK(endTokens(call, account.name, Ending::OtherSessions));
    return updateAccount(call, account, "make-service-account");
}

Result<LeftBehind> handle(Call &call, const request::DisableUser &request)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    LETO_TRY(account, findUser(call, request.user));
    // Also on enabling: a store from before schema 13 has kept the tokens of its disabled users.
    if (request.disabled || account.disabled) {
        LETO_CHECK(endTokens(call, account.name, Ending::AllTokens));
        LETO_CHECK(store::deleteProviderCheck(call.ledger.database(), account.name));
        account.confirmedUntil = {};
    }
    account.disabled = request.disabled;
    LETO_CHECK(updateAccount(call, account, request.disabled ? "disable-user" : "enable-user"));
    return request.disabled ? findLeftBehind(call, account.name) : LeftBehind();
}

} // namespace leto::service
