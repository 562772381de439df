#include "core/service/secrets/secret_sources.h"

#include "core/service/secrets/secrets.h"

namespace leto::service {
namespace {

SecretSource sourceNamed(const Ledger &ledger, const std::string &owner)
{
    if (const NamespaceInfo *info = ledger.findById(owner))
        return {info->address, info->id};
    const Result<Address> address = Address::parse(owner);
    if (!address)
        return {};
    const NamespaceInfo *info = ledger.find(*address);
    return info ? SecretSource{info->address, info->id} : SecretSource{*address};
}

} // namespace

bool SecretSource::is(const NamespaceInfo &info) const
{
    return namespaceId.empty() ? address == info.address : namespaceId == info.id;
}

bool SecretSource::mayReveal(const Call &call) const
{
    return call.tokenReveals()
        && (address ? call.may(Role::Release, *address, namespaceId) : call.may(Role::Release, Scope{}));
}

Result<> SecretSource::requireReveal(const Call &call) const
{
    LETO_CHECK(address ? call.require(Role::Release, *address, namespaceId) : call.require(Role::Release, Scope{}));
    return call.requireRevealingToken(QObject::tr("Revealing, comparing or copying a secret"));
}

std::string SecretSource::toString() const
{
    return address ? address->toString() : std::string();
}

Result<OpenedSecret> openSecret(Ledger &ledger, const Item &item)
{
    LETO_TRY(ring, keyRingOf(ledger));
    Result<box::Content> content = ring->openValue(item.value);
    if (!content)
        return failAt(fill(QObject::tr("Key %1"), inQuotes(item.key)), content.error());
    return OpenedSecret{std::move(content->value), sourceNamed(ledger, content->owner)};
}

} // namespace leto::service
