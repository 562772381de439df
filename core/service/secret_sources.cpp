#include "core/service/secret_sources.h"

#include "core/service/secrets.h"

namespace leto::service {
namespace {

bool namesAddress(std::string_view owner, const Address &address)
{
    for (const std::string *part : {&address.app, &address.env, &address.cluster}) {
        if (owner.find('/') != part->size() || !sameName(owner.substr(0, part->size()), *part))
            return false;
        owner.remove_prefix(part->size() + 1);
    }
    return sameName(owner, address.name);
}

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

Result<> SecretSource::requireRelease(const Call &call) const
{
    return address ? call.require(Role::Release, *address, namespaceId) : call.require(Role::Release, Scope{});
}

std::string SecretSource::toString() const
{
    return address ? address->toString() : std::string();
}

Result<OpenedSecret> openSecret(Ledger &ledger, const Item &item, const NamespaceInfo *likely)
{
    LETO_TRY(ring, keyRingOf(ledger));
    Result<box::Content> content = ring->openValue(item.value);
    if (!content)
        return failAt(fill(QObject::tr("Key %1"), inQuotes(item.key)), content.error());
    // Only for one that is live and has been released: otherwise its address may be another's.
    if (likely && !likely->deleted && likely->release > 0 && namesAddress(content->owner, likely->address))
        return OpenedSecret{std::move(content->value), {likely->address, likely->id}};
    return OpenedSecret{std::move(content->value), sourceNamed(ledger, content->owner)};
}

} // namespace leto::service
