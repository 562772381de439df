#include "core/service/secrets/secrecy.h"

#include "core/model/items/secret_text.h"
#include "core/service/secrets/secret_handlers.h"
#include "core/service/served/served_state.h"
#include "core/store/tables/secrecy_tables.h"

namespace leto::service {

Result<Secrecy> Secrecy::at(Ledger &ledger, const Address &address, const NamespaceInfo *info)
{
    Secrecy secrecy(ledger, address);
    LETO_TRY(owner, ServedState(ledger).ownerOf(address.name));
    secrecy.m_owner = std::move(owner);
    if (info) {
        LETO_TRY(head, ledger.head(*info));
        secrecy.m_released = std::move(head.items);
    }
    return secrecy;
}

Result<> Secrecy::loadRemembered()
{
    if (std::exchange(m_hasLoaded, true))
        return {};
    LETO_TRY(keys, store::loadSecretKeys(m_ledger.database(), m_address.name, m_address.app, m_owner));
    m_added.insert(keys.begin(), keys.end());
    return {};
}

Result<bool> Secrecy::isSecret(const std::string &key)
{
    if (const ItemPtr released = m_released.find(key))
        return released->isSecret();
    LETO_CHECK(loadRemembered());
    return m_added.contains(key);
}

Result<std::vector<std::string>> Secrecy::keys()
{
    // Every released secret is among them.
    LETO_CHECK(loadRemembered());
    std::vector<std::string> secret;
    std::ranges::copy_if(m_added, std::back_inserter(secret),
                         [this](const std::string &key) { return isSecret(key).value_or(true); });
    return secret;
}

Result<> rememberSecrecy(Ledger &ledger, const Step &step)
{
    for (const Entry &entry : step.entries) {
        const bool wasSecret = entry.base && entry.base->isSecret() && !wasPlain(*entry.base);
        if (entry.wanted && entry.wanted->value.isUnmarking())
            LETO_CHECK(store::deleteSecretKey(ledger.database(), step.info, entry.key()));
        else if ((!wasSecret || (!entry.wanted && step.releases)) && holdsSecret(entry))
            LETO_CHECK(store::saveSecretKey(ledger.database(), step.info, entry.key()));
    }
    return {};
}

Result<std::vector<std::string>> handle(Call &call, const request::ListSecretKeys &request)
{
    LETO_CHECK(call.require(Role::View, Scope::of(request.address)));
    LETO_TRY(secrecy, Secrecy::at(call.ledger, request.address, call.ledger.find(request.address)));
    return secrecy.keys();
}

} // namespace leto::service
