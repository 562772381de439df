#include "app/cli/secrets.h"

#include "core/model/requests/secret_requests.h"
#include "core/secrets/seal_keys.h"
#include "core/secrets/sealing.h"

namespace leto::cli {

Result<std::string> publicKey(Session &session, bool isDryRun)
{
    LETO_TRY(backend, session.backend());
    if (!backend->capabilities().has(Feature::Secrets))
        return fail(ErrorKind::Invalid, QObject::tr("This store cannot keep secrets"));
    LETO_TRY(known, session.call(request::GetSecretKey{}));
    if (!known.publicKey.empty())
        return std::move(known.publicKey);
    if (isDryRun)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The store has no key for secrets yet, and a dry run does not make one. Leave out "
                                "the secret or --dry-run"));
    LETO_TRY(made, session.call(request::MakeSecretKey{}));
    session.notice(QObject::tr("The store has made its key for secrets. Backups do not hold it: keep a copy of the key "
                               "file. \"letoctl secret-key show --help\" says where it is."));
    return std::move(made.publicKey);
}

Result<Change> protectSecrets(Session &session, Change change)
{
    if (!needsProtection(change))
        return change;
    LETO_TRY(key, publicKey(session));
    return protectChange(std::move(change), key);
}

Result<Change> sealSecretKeys(Session &session, Change change)
{
    LETO_TRY(backend, session.backend());
    LETO_TRY(key,
             backend->capabilities().has(Feature::Secrets) ? session.call(request::GetSecretKey{}) : SecretKeyInfo());
    if (key.publicKey.empty())
        return change;
    for (ItemChangeSet &set : change.sets) {
        if (set.entries.empty())
            continue;
        LETO_TRY(secretKeys, session.call(request::ListSecretKeys{set.address}));
        LETO_CHECK(sealKeys(set, secretKeys, key.publicKey));
    }
    return protectChange(std::move(change), key.publicKey);
}

void noticeLeftOut(Session &session, std::span<const ItemPtr> items)
{
    if (const auto count = std::ranges::count_if(items, &Item::isSecret); count > 0)
        session.notice(fill(QObject::tr("Secrets left out: %1. In their place stands %2, which an import takes to mean "
                                        "\"leave it as it is\"."),
                            count, SecretPlaceholder));
}

} // namespace leto::cli
