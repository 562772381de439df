#include "core/model/change/validate.h"
#include "core/service/access/credentials.h"
#include "core/service/catalog/known_environments.h"
#include "core/service/delivery/delivery_handlers.h"
#include "core/service/policy/approvals.h"
#include "core/service/secrets/sealed_credentials.h"
#include "core/service/webhooks/webhook_events.h"
#include "core/store/tables/delivery_tables.h"

namespace leto::service {
namespace {

/// Each key is tried in turn on a signature that fits none.
constexpr std::ptrdiff_t KeysPerEnvironment = 10;
constexpr std::size_t ShortestKeySecret = 16;
constexpr std::size_t LongestKeySecret = 128;
/// Hexadecimal digits, as many as Apollo's secrets have.
constexpr std::size_t RandomKeySecret = 32;

Scope scopeOfKey(const AccessKey &key)
{
    return {{key.app, key.env}};
}

/// Leaves out those of deleted apps.
Result<std::vector<store::StoredKey>> liveKeys(Ledger &ledger)
{
    LETO_TRY(all, ledger.settings<store::AccessKeys>());
    std::vector<store::StoredKey> keys = all->keys;
    std::erase_if(keys,
                  [&](const store::StoredKey &stored) { return stored.appEpoch != ledger.appEpoch(stored.key.app); });
    return keys;
}

Result<store::StoredKey> findManagedKey(Call &call, std::int64_t id)
{
    LETO_TRY(keys, liveKeys(call.ledger));
    for (store::StoredKey &stored : keys) {
        if (stored.key.id != id || !call.may(Role::View, scopeOfKey(stored.key)))
            continue;
        LETO_CHECK(call.require(Role::Release, scopeOfKey(stored.key)));
        return std::move(stored);
    }
    return fail(ErrorKind::NotFound, QObject::tr("There is no access key %1"), id);
}

Approvals approvalsOfKey(const Call &call, const store::StoredKey &stored)
{
    return {call, {{scopeOfKey(stored.key), stored.appEpoch}}, stored.key.author, stored.key.approvers};
}

bool hasDisabledAuthor(const Call &call, const AccessKey &key)
{
    const store::Account *author = call.access().findAccount(key.author);
    return author && author->disabled;
}

/// Fills in what follows from today's rules and rights.
AccessKey describeKey(const Call &call, const store::StoredKey &stored)
{
    AccessKey key = stored.key;
    if (key.proposedMode) {
        const Approvals approvals = approvalsOfKey(call, stored);
        key.approvers = approvals.approvers();
        key.missingApprovals = approvals.missing();
        key.yourApproval = hasDisabledAuthor(call, key) ? ApprovalEffect::None : approvals.effectOfCaller();
    }
    return key;
}

/// A key reads the environment's secrets, so making one there takes what a release takes.
Result<> clearNewKey(Call &call, store::StoredKey &stored, const request::CreateAccessKey &request)
{
    const Scope scope = scopeOfKey(stored.key);
    if (!approvalsOfKey(call, stored).isRequired())
        return {};
    if (!toQString(request.emergency).trimmed().isEmpty()) {
        LETO_CHECK(call.require(Role::Admin, scope));
        return call.audit("emergency", scope.toString(),
                          fill(QStringLiteral("%1; access key %2"), request.emergency, stored.key.id));
    }
    if (!request.propose)
        return fail(ErrorKind::Forbidden, QObject::tr("%1 requires approval by another person: propose the access key"),
                    scope.toString());
    stored.key.proposedMode = std::exchange(stored.key.mode, KeyMode::Disabled);
    return {};
}

Result<> recordKeyChange(Call &call, std::string_view action, const AccessKey &key)
{
    LETO_CHECK(call.ledger.accessChanged());
    return call.audit(action, scopeOfKey(key).toString(),
                      fill(QStringLiteral("access key %1 %2, %3"), key.id, inQuotes(key.name),
                           key.proposedMode ? "waits for approval" : nameOf(key.mode)));
}

Result<> validateNewKey(const request::CreateAccessKey &request)
{
    LETO_CHECK(validateName(request.app));
    LETO_CHECK(validateName(request.env));
    LETO_CHECK(validateLabel(QObject::tr("The name of the access key"), request.name));
    LETO_CHECK(validateLabel(QObject::tr("The reason"), request.emergency));
    const std::string &secret = request.secret;
    if (!secret.empty()
        && (secret.size() < ShortestKeySecret || secret.size() > LongestKeySecret
            || std::ranges::any_of(secret, [](char c) { return c <= ' ' || c > '~'; })))
        return fail(
            ErrorKind::Invalid,
            QObject::tr("The secret of an access key must be %1 to %2 printable ASCII characters, with no space"),
            ShortestKeySecret, LongestKeySecret);
    return {};
}

} // namespace

Result<IssuedAccessKey> handle(Call &call, const request::CreateAccessKey &request)
{
    LETO_CHECK(validateNewKey(request));
    const Scope scope{{request.app, request.env}};
    LETO_CHECK(call.require(Role::Release, scope));
    LETO_CHECK(call.requireRevealingToken(QObject::tr("Making an access key")));
    const NamespaceInfo *member = call.ledger.findUnder({request.app});
    if (!member)
        return fail(ErrorKind::NotFound, QObject::tr("There is no app %1"), request.app);
    LETO_TRY(env, findEnvironmentName(call.ledger, request.env));
    LETO_TRY(siblings, liveKeys(call.ledger));
    std::erase_if(siblings, [&](const store::StoredKey &stored) { return scopeOfKey(stored.key) != scope; });
    if (std::ssize(siblings) >= KeysPerEnvironment)
        return fail(ErrorKind::Invalid, QObject::tr("%1 has reached the limit of %2 access keys: delete some"),
                    scope.toString(), KeysPerEnvironment);
    const auto hasSameSecret = [&](const store::StoredKey &sibling) {
        return openStoredCredential(call.ledger, sibling.secret) == request.secret;
    };
    if (std::ranges::any_of(siblings, hasSameSecret))
        return fail(ErrorKind::Invalid, QObject::tr("%1 has an access key with this secret already"), scope.toString());

    const std::string random = newTokenSecret();
    const std::string secret = request.secret.empty() ? random.substr(random.size() - RandomKeySecret) : request.secret;
    const Result<std::string> sealed = sealNewCredential(call, secret);
    if (!sealed)
        return failAt(QObject::tr("The secret of the access key cannot be sealed"), sealed.error());
    store::StoredKey stored{{call.ledger.takeRevision(call.now), member->address.app, env, request.mode, request.name,
                             call.user(), call.now},
                            member->appEpoch,
                            *sealed};
    LETO_CHECK(clearNewKey(call, stored, request));
    LETO_CHECK(store::saveAccessKey(call.ledger.database(), stored));
    LETO_CHECK(recordKeyChange(call, "create-access-key", stored.key));
    if (stored.key.proposedMode)
        LETO_CHECK(announceAccessKey(call, describeKey(call, stored), "propose"));
    return IssuedAccessKey{describeKey(call, stored), secret};
}

Result<AccessKey> handle(Call &call, const request::ApproveAccessKey &request)
{
    LETO_TRY(stored, findManagedKey(call, request.id));
    AccessKey &key = stored.key;
    LETO_CHECK(approvalsOfKey(call, stored).checkCallerIsAnotherPerson(fill(QObject::tr("The access key %1"), key.id)));
    if (!key.proposedMode)
        return fail(ErrorKind::Conflict, QObject::tr("The access key %1 does not wait for approval"), key.id);
    if (hasDisabledAuthor(call, key))
        return fail(ErrorKind::Conflict,
                    QObject::tr("%1 holds the secret of this key, and is disabled. Delete the key"), key.author);
    if (std::ranges::count(key.approvers, call.user()) == 0)
        key.approvers.push_back(call.user());
    if (approvalsOfKey(call, stored).missing().empty())
        key.mode = *std::exchange(key.proposedMode, std::nullopt);
    LETO_CHECK(store::saveAccessKey(call.ledger.database(), stored));
    LETO_CHECK(recordKeyChange(call, "approve-access-key", key));
    LETO_CHECK(announceAccessKey(call, describeKey(call, stored), "approve"));
    return describeKey(call, stored);
}

Result<std::vector<AccessKey>> listProposedKeys(Call &call)
{
    LETO_TRY(all, call.ledger.settings<store::AccessKeys>());
    std::vector<AccessKey> proposed;
    for (const store::StoredKey &stored : all->keys) {
        if (stored.key.proposedMode && stored.appEpoch == call.ledger.appEpoch(stored.key.app)
            && call.may(Role::View, scopeOfKey(stored.key)))
            proposed.push_back(describeKey(call, stored));
    }
    return proposed;
}

Result<std::vector<AccessKey>> handle(Call &call, const request::ListAccessKeys &request)
{
    LETO_TRY(keys, liveKeys(call.ledger));
    std::vector<AccessKey> visible;
    for (const store::StoredKey &stored : keys) {
        if (const Scope scope = scopeOfKey(stored.key); request.scope.covers(scope) && call.may(Role::View, scope))
            visible.push_back(describeKey(call, stored));
    }
    std::ranges::sort(visible, {},
                      [](const AccessKey &key) { return std::tuple(folded(key.app), folded(key.env), key.id); });
    return visible;
}

Result<> handle(Call &call, const request::SetAccessKeyMode &request)
{
    LETO_TRY(stored, findManagedKey(call, request.id));
    if (const auto missing = describeKey(call, stored).missingApprovals; !missing.empty())
        return fail(ErrorKind::Forbidden, QObject::tr("The access key %1 still lacks %2"), request.id,
                    describeNeeds(missing));
    stored.key.proposedMode.reset();
    stored.key.mode = request.mode;
    LETO_CHECK(store::saveAccessKey(call.ledger.database(), stored));
    return recordKeyChange(call, "change-access-key", stored.key);
}

Result<> handle(Call &call, const request::DeleteAccessKey &request)
{
    LETO_TRY(stored, findManagedKey(call, request.id));
    LETO_CHECK(store::deleteAccessKey(call.ledger.database(), request.id));
    return recordKeyChange(call, "delete-access-key", stored.key);
}

} // namespace leto::service
