#include "core/service/secrets/sealed_credentials.h"

#include "core/secrets/credential.h"
#include "core/service/secrets/secrets.h"
#include "core/store/key_file.h"
#include "core/store/tables/credential_columns.h"

namespace leto::service {

Result<std::string> sealNewCredential(Call &call, std::string_view clear)
{
    // With no id, this is the trial on an empty store that precedes making the real one. It keeps nothing.
    if (call.ledger.storeId().empty()) {
        LETO_CHECK(store::keyFileOf(call.ledger.store().options()));
        return std::string(SealedCredentialPrefix);
    }
    LETO_TRY(ring, keyRingMadeIfNeeded(call));
    return sealCredential(clear, *ring);
}

Result<std::string> openStoredCredential(Ledger &ledger, std::string_view stored)
{
    if (!isSealedCredential(stored))
        return std::string(stored);
    LETO_TRY(ring, keyRingOf(ledger));
    return openCredential(stored, *ring);
}

Result<> resealCredentials(Ledger &ledger, const KeyRing &ring)
{
    LETO_TRY(mustStayClear, ledger.store().hasOlderNodes());
    return store::rewriteCredentials(ledger.database(), [&](const std::string &stored) {
        const Result<std::string> clear = openCredential(stored, ring);
        return clear && (isSealedCredential(stored) || !mustStayClear) ? sealCredential(*clear, ring) : stored;
    });
}

Result<std::int64_t> countClearCredentials(Ledger &ledger)
{
    LETO_TRY(clear, ledger.settings<store::ClearCredentials>());
    return clear->count;
}

Result<> checkCredentialsCanBeSealed(Ledger &ledger)
{
    LETO_TRY(publicKey, publicKeyOf(ledger));
    LETO_CHECK(publicKey.empty() ? store::checkKeyFileCanBeHad(ledger.store().options()) : checkSecretKey(ledger));
    LETO_TRY(hasOlderNodes, ledger.store().hasOlderNodes());
    if (hasOlderNodes)
        return fail(ErrorKind::Busy,
                    QObject::tr("A node of Leto 0.2 is still connected, and could not read them sealed: upgrade it"));
    return {};
}

Result<> sealClearCredentials(Call &call)
{
    LETO_TRY(count, countClearCredentials(call.ledger));
    if (count == 0 || !checkCredentialsCanBeSealed(call.ledger))
        return {};
    LETO_TRY(ring, keyRingMadeIfNeeded(call));
    LETO_CHECK(resealCredentials(call.ledger, *ring));
    LETO_CHECK(call.ledger.historyRewritten());
    return call.audit("seal-credentials", "*", fill(QStringLiteral("access keys and webhooks: %1"), count));
}

} // namespace leto::service
