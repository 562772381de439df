#include "core/model/change/validate.h"
#include "core/service/access/credentials.h"
#include "core/service/catalog/known_environments.h"
#include "core/service/delivery/delivery_handlers.h"
#include "core/service/secrets/sealed_credentials.h"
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

Result<> recordKeyChange(Call &call, std::string_view action, const AccessKey &key)
{
    LETO_CHECK(call.ledger.accessChanged());
    return call.audit(action, scopeOfKey(key).toString(),
                      fill(QStringLiteral("access key %1 %2, %3"), key.id, inQuotes(key.name), nameOf(key.mode)));
}

Result<> validateNewKey(const request::CreateAccessKey &request)
{
    LETO_CHECK(validateName(request.app));
    LETO_CHECK(validateName(request.env));
    LETO_CHECK(validateLabel(QObject::tr("The name of the access key"), request.name));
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
    const store::StoredKey stored{{call.ledger.takeRevision(call.now), member->address.app, env, request.mode,
                                   request.name, call.user(), call.now},
                                  member->appEpoch,
                                  *sealed};
    LETO_CHECK(store::saveAccessKey(call.ledger.database(), stored));
    LETO_CHECK(recordKeyChange(call, "create-access-key", stored.key));
    return IssuedAccessKey{stored.key, secret};
}

Result<std::vector<AccessKey>> handle(Call &call, const request::ListAccessKeys &request)
{
    LETO_TRY(keys, liveKeys(call.ledger));
    std::vector<AccessKey> visible;
    for (store::StoredKey &stored : keys) {
        if (const Scope scope = scopeOfKey(stored.key); request.scope.covers(scope) && call.may(Role::View, scope))
            visible.push_back(std::move(stored.key));
    }
    std::ranges::sort(visible, {},
                      [](const AccessKey &key) { return std::tuple(folded(key.app), folded(key.env), key.id); });
    return visible;
}

Result<> handle(Call &call, const request::SetAccessKeyMode &request)
{
    LETO_TRY(stored, findManagedKey(call, request.id));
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
