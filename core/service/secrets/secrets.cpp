#include "core/service/secrets/secrets.h"

#include "core/service/secrets/sealed_credentials.h"
#include "core/service/secrets/secret_handlers.h"
#include "core/service/secrets/secret_history.h"
#include "core/service/secrets/secret_sources.h"
#include "core/store/key_file.h"

namespace leto::service {
namespace {

struct StoreKey {
    std::string publicKey;
    /// Read when first needed, and again after every failure, so that supplying the file needs no restart.
    mutable std::shared_ptr<const KeyRing> ring{};

    static Result<StoreKey> load(Database &database)
    {
        LETO_TRY(publicKey, store::loadPublicKey(database));
        return StoreKey{std::move(publicKey)};
    }
};

/// An audit record must not rest on the caller's word for which secret it was.
Result<QString> nameForAudit(Ledger &ledger, const SecretSource &source, const Item &item)
{
    const NamespaceInfo *info = ledger.findById(source.namespaceId);
    LETO_TRY(head, info ? ledger.head(*info) : Result<store::LogPosition>(store::LogPosition{}));
    if (const ItemPtr current = head.items.find(item.key); current && sameValue(*current, item))
        return fill(QStringLiteral("key %1"), inQuotes(item.key));
    for (const Row &row : head.items) {
        if (sameValue(*row.item, item))
            return fill(QStringLiteral("key %1"), inQuotes(row.item->key));
    }
    return fill(QStringLiteral("a value that is not current, named as key %1"), inQuotes(item.key));
}

} // namespace

Result<std::string> publicKeyOf(Ledger &ledger)
{
    LETO_TRY(key, ledger.settings<StoreKey>());
    return key->publicKey;
}

Result<std::shared_ptr<const KeyRing>> keyRingOf(Ledger &ledger)
{
    LETO_TRY(key, ledger.settings<StoreKey>());
    if (key->ring)
        return key->ring;
    if (key->publicKey.empty())
        return fail(ErrorKind::Invalid,
                    QObject::tr("The secret was sealed for another store: this one has no key yet. Enter it again"));
    LETO_TRY(ring, store::openKeyFile(ledger.store().options(), key->publicKey));
    key->ring = std::make_shared<const KeyRing>(std::move(ring));
    return key->ring;
}

Result<std::shared_ptr<const KeyRing>> keyRingMadeIfNeeded(Call &call)
{
    LETO_TRY(publicKey, publicKeyOf(call.ledger));
    if (publicKey.empty()) {
        LETO_TRY(ring, store::openOrMakeKeyFile(call.ledger.store().options()));
        LETO_CHECK(store::savePublicKey(call.ledger.database(), ring.publicKey()));
        LETO_CHECK(call.ledger.accessChanged());
        LETO_CHECK(call.audit("make-secret-key", "", fill(QStringLiteral("key %1"), ring.id())));
    }
    return keyRingOf(call.ledger);
}

Result<> checkSecretKey(Ledger &ledger)
{
    LETO_TRY(publicKey, publicKeyOf(ledger));
    if (!publicKey.empty())
        LETO_CHECK(keyRingOf(ledger));
    return {};
}

Result<std::string> clearValue(Ledger &ledger, const Item &item)
{
    if (!item.isSecret())
        return *item.value.plain();
    LETO_TRY(ring, keyRingOf(ledger));
    return ring->clearValue(item);
}

Result<SecretKeyInfo> handle(Call &call, const request::GetSecretKey &)
{
    LETO_TRY(publicKey, publicKeyOf(call.ledger));
    const bool usable = !publicKey.empty() && checkSecretKey(call.ledger).has_value();
    return SecretKeyInfo{std::move(publicKey), usable};
}

Result<SecretKeyInfo> handle(Call &call, const request::MakeSecretKey &)
{
    if (!call.mayAnywhere(Role::Modify))
        LETO_CHECK(call.require(Role::Modify, Scope{}));
    LETO_TRY(known, handle(call, request::GetSecretKey{}));
    // With no id, this is the trial on an empty store that precedes making the real one.
    if (!known.publicKey.empty() || call.ledger.storeId().empty())
        return std::move(known);
    LETO_TRY(ring, keyRingMadeIfNeeded(call));
    return SecretKeyInfo{ring->publicKey(), true};
}

Result<Item> handle(Call &call, const request::RevealSecret &request)
{
    const Item &item = request.item;
    if (!item.isSecret())
        return fail(ErrorKind::Invalid, QObject::tr("The key %1 is not secret"), inQuotes(item.key));
    LETO_TRY(opened, openSecret(call.ledger, item));
    LETO_CHECK(opened.source.requireReveal(call));
    LETO_TRY(name, nameForAudit(call.ledger, opened.source, item));
    LETO_CHECK(call.audit("reveal", opened.source.toString(), name));
    return Item{item.key, std::move(opened.value), item.comment, item.type};
}

Result<std::vector<std::string>> handle(Call &call, const request::MatchSecrets &request)
{
    if (request.held.size() != request.given.size())
        return fail(ErrorKind::Invalid, QObject::tr("Give one value for each secret"));
    std::vector<std::string> keys;
    for (std::size_t i = 0; i < request.held.size(); ++i) {
        LETO_TRY(held, openSecret(call.ledger, request.held[i]));
        LETO_TRY(given, openSecret(call.ledger, request.given[i]));
        LETO_CHECK(held.source.requireReveal(call));
        LETO_CHECK(given.source.requireReveal(call));
        if (held.value == given.value)
            keys.push_back(request.held[i].key);
    }
    return keys;
}

Result<Rotation> handle(Call &call, const request::RotateSecretKey &)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    LETO_TRY(publicKey, publicKeyOf(call.ledger));
    if (publicKey.empty())
        return fail(ErrorKind::NotFound, QObject::tr("The store has no key yet: it makes one for its first secret"));
    LETO_TRY(earlier, store::openKeyFile(call.ledger.store().options(), publicKey));
    LETO_CHECK(resealHistory(call, earlier, store::Pass::Rehearse));

    LETO_TRY(ring, store::addKeyToFile(call.ledger.store().options()));
    LETO_TRY(namespaces, resealHistory(call, ring, store::Pass::Write));
    LETO_CHECK(resealCredentials(call.ledger, ring));
    LETO_CHECK(store::savePublicKey(call.ledger.database(), ring.publicKey()));
    LETO_CHECK(call.ledger.historyRewritten());
    LETO_CHECK(call.audit("rotate-secret-key", "", fill(QStringLiteral("from key %1 to %2"), earlier.id(), ring.id())));
    return Rotation{ring.publicKey(), namespaces};
}

} // namespace leto::service
