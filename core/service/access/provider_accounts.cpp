#include "core/service/access/provider_accounts.h"

#include "core/model/change/validate.h"
#include "core/model/limits.h"
#include "core/service/access/accounts.h"
#include "core/service/secrets/sealed_credentials.h"
#include "core/store/tables/delivery_tables.h"
#include "core/store/tables/proposal_tables.h"

#include <QRegularExpression>

#include <set>

namespace leto::service {
namespace {

constexpr int IntervalsConfirmed = 3;
constexpr std::size_t RechecksAtOnce = 200;
constexpr std::size_t MostProviderGroups = 2000;
/// Longer than a round of checks can take.
constexpr std::chrono::minutes RecheckLease(2);
constexpr std::chrono::seconds LongestRetryPause(30);

/// The provider's name for the person if it is valid here, with a number if someone else has or had it.
std::string freeNameFor(const store::Access &access, const ProviderPerson &person)
{
    static const QRegularExpression invalid(R"([^\w-]+)");
    constexpr qsizetype RoomForNumber = 8;
    const auto valid = std::ranges::find_if(person.names, [](const std::string &name) {
        return validateUserName(name) && name.size() <= limits::NameCharacters - RoomForNumber;
    });
    QString base = valid != person.names.end() ? toQString(*valid)
        : person.names.empty()                 ? QString()
                                               : toQString(person.names.front())
                                     .replace(invalid, " ")
                                     .simplified()
                                     .replace(u' ', u'-')
                                     .left(limits::NameCharacters - RoomForNumber);
    if (base.isEmpty())
        base = QStringLiteral("user");
    std::string name = toUtf8(base);
    for (int number = 2; access.findAccount(name); ++number)
        name = toUtf8(base) + '-' + std::to_string(number);
    return name;
}

Result<> saveCheck(Call &call, std::string_view user, const ProviderPerson &person, Time due)
{
    const Result<std::string> sealed = person.secret.empty() ? std::string() : sealNewCredential(call, person.secret);
    if (!sealed)
        return failAt(QObject::tr("The identity provider's refresh token cannot be sealed"), sealed.error());
    return store::saveProviderCheck(call.ledger.database(), {folded(user), due, *sealed});
}

Result<> confirm(Call &call, store::Account &account, const ProviderPerson &person, std::chrono::seconds interval)
{
    std::set<std::string> groups;
    for (const std::string &group : person.groups) {
        if (!group.empty() && group.find('\n') == std::string::npos && validateLabel({}, group)
            && groups.size() < MostProviderGroups)
            groups.insert(providerGroupId(group));
    }
    const store::Account before = account;
    account.providerGroups.assign(groups.begin(), groups.end());
    account.confirmedUntil = call.now + IntervalsConfirmed * interval;
    if (const auto now = call.access().groupsOf(account); now != call.access().groupsOf(before)) {
        QStringList names;
        for (const store::Account *group : now)
            names << toQString(group->name);
        LETO_CHECK(call.audit("provider-groups", auditTargetOf(account),
                              names.isEmpty() ? QStringLiteral("none") : names.join(u", ")));
    }
    return saveCheck(call, account.name, person, call.now + interval);
}

/// Folded names.
Result<std::set<std::string>> findPeopleWithStanding(Call &call)
{
    std::set<std::string> people;
    for (const auto &token : call.access().tokens) {
        if (token->info.expires.value_or(Time::max()) > call.now)
            people.insert(folded(token->info.user));
    }
    const auto add = [&people](const std::vector<std::string> &names) {
        std::ranges::transform(names, std::inserter(people, people.end()), folded);
    };
    LETO_CHECK(store::visitProposals(call.ledger.database(), ProposalState::Open, {}, [&](const Proposal &proposal) {
        add(approversIn(proposal.events));
        if (proposal.schedule)
            add({proposal.schedule->releaser});
        return true;
    }));
    LETO_TRY(keys, call.ledger.settings<store::AccessKeys>());
    for (const store::StoredKey &stored : keys->keys) {
        if (stored.key.proposedMode)
            add(stored.key.approvers);
    }
    return people;
}

Result<> cutOff(Call &call, store::Account &account)
{
    account.confirmedUntil = {};
    account.providerGroups.clear();
    LETO_CHECK(endTokens(call, account.name, Ending::AllTokens));
    LETO_CHECK(store::deleteProviderCheck(call.ledger.database(), account.name));
    return call.audit("removed-by-provider", auditTargetOf(account));
}

} // namespace

Result<IssuedToken> signInThroughProvider(Call &call, const ProviderPerson &person, std::chrono::seconds interval)
{
    const auto &accounts = call.access().accounts;
    const auto known = std::ranges::find_if(
        accounts, [&](const auto &account) { return !account->isGroup() && account->providerId == person.id; });
    store::Account account = known != accounts.end()
        ? **known
        : store::Account{.name = freeNameFor(call.access(), person), .providerId = person.id};
    call.actAs(account.name);
    if (account.disabled) {
        LETO_CHECK(call.audit("sign-in-failed", auditTargetOf(account), QStringLiteral("disabled")));
        return call.commitAnyway(
            fail(ErrorKind::Unauthenticated, QObject::tr("%1 is disabled in Leto. Ask an admin"), account.name));
    }
    if (known == accounts.end())
        LETO_CHECK(addUser(call, account, "from the identity provider: " + printable(person.id)));
    LETO_CHECK(confirm(call, account, person, interval));
    return openSession(call, account);
}

Result<bool> isRecheckDue(Call &call)
{
    LETO_TRY(due, store::loadDueProviderChecks(call.ledger.database(), call.now, 1));
    return !due.empty();
}

Result<std::vector<Recheck>> takeRechecks(Call &call, std::chrono::seconds interval)
{
    Database &database = call.ledger.database();
    // Those that are nearly due come along, so that the store is written a few times in an interval and not all the
    // time.
    LETO_TRY(due,
             store::loadDueProviderChecks(
                 database, call.now + std::min<std::chrono::seconds>(interval / 5, RecheckLease / 2), RechecksAtOnce));
    LETO_TRY(withStanding, findPeopleWithStanding(call));
    std::vector<Recheck> rechecks;
    for (store::ProviderCheck &check : due) {
        const store::Account *account = call.access().findAccount(check.user);
        if (!account || account->providerId.empty() || !withStanding.contains(check.user)) {
            LETO_CHECK(store::deleteProviderCheck(database, check.user));
            continue;
        }
        check.due = call.now + RecheckLease;
        LETO_CHECK(store::saveProviderCheck(database, check));
        // A node that lacks the key leaves it to another.
        if (const Result<std::string> secret = openStoredCredential(call.ledger, check.secret))
            rechecks.push_back({check, {.id = account->providerId, .secret = *secret}});
    }
    return rechecks;
}

Result<> recordRechecks(Call &call, std::span<const Recheck> rechecks, std::chrono::seconds interval)
{
    std::vector<store::Account> changed;
    for (const auto &[lease, known, answer] : rechecks) {
        LETO_TRY(stored, store::loadProviderCheck(call.ledger.database(), lease.user));
        const store::Account *account = call.access().findAccount(lease.user);
        // The person has signed in again meanwhile, or has been disabled.
        if (stored != lease || !account || account->providerId != known.id)
            continue;
        if (!answer) {
            LETO_CHECK(saveCheck(call, lease.user, known, call.now + std::min(interval, LongestRetryPause)));
            continue;
        }
        store::Account &updated = changed.emplace_back(*account);
        LETO_CHECK(*answer ? confirm(call, updated, **answer, interval) : cutOff(call, updated));
    }
    return changed.empty() ? Result<>() : call.ledger.saveAccounts(changed);
}

} // namespace leto::service
