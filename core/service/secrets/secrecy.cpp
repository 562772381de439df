#include "core/service/secrets/secrecy.h"

#include "core/document/key_names.h"
#include "core/model/items/secret_text.h"
#include "core/secrets/seal_keys.h"
#include "core/service/secrets/secret_handlers.h"
#include "core/service/served/grays.h"
#include "core/service/served/served_state.h"
#include "core/store/tables/secrecy_tables.h"

namespace leto::service {
namespace {

bool staysSecret(const Item &item)
{
    return item.isSecret() && !item.value.isUnmarking();
}

} // namespace

std::string rememberedNameIn(bool isDocument, const std::string &key)
{
    return isDocument && key != DocumentKey ? secrecyNameOf(key) : key;
}

Result<Secrecy> Secrecy::load(Ledger &ledger, const Address &address, const NamespaceInfo *info,
                              std::optional<DocumentKind> kind)
{
    Secrecy secrecy(ledger, address);
    LETO_TRY(owner, ServedState(ledger).ownerOf(address.name));
    secrecy.m_owner = std::move(owner);
    if (info) {
        LETO_TRY(head, ledger.head(*info));
        secrecy.m_stored = std::move(head.items);
    }
    secrecy.m_isDocument = kind.has_value();
    if (kind)
        secrecy.m_document = Document(*kind, secrecy.m_stored);
    return secrecy;
}

Result<Secrecy> Secrecy::at(Ledger &ledger, const Address &address, const NamespaceInfo *info)
{
    return load(ledger, address, info, info ? info->documentKind() : address.documentKind());
}

Result<Secrecy> Secrecy::of(Ledger &ledger, const Change &change, const ItemChangeSet &set)
{
    const NamespaceInfo *info = ledger.findById(set.namespaceId);
    if (info && info->address != set.address)
        info = nullptr;
    LETO_TRY(secrecy, load(ledger, set.address, info, info ? info->documentKind() : set.documentKind()));
    for (const ItemChangeSet &other : change.sets) {
        if (&other == &set || !sameName(other.address.name, set.address.name)
            || (!sameName(other.address.app, set.address.app) && !sameName(other.address.app, secrecy.m_owner)))
            continue;
        for (const Entry &entry : other.entries) {
            if (entry.wanted && staysSecret(*entry.wanted))
                secrecy.m_remembered.insert(secrecy.rememberedName(entry.key()));
        }
    }
    return std::move(secrecy);
}

Result<> Secrecy::loadRemembered()
{
    if (std::exchange(m_hasLoaded, true))
        return {};
    LETO_TRY(keys, store::loadSecretKeys(m_ledger.database(), m_address.name, m_address.app, m_owner));
    for (const std::string &key : keys)
        m_remembered.insert(rememberedName(key));
    for (const Row &row : m_document.stored()) {
        if (row.item->isSecret())
            m_remembered.insert(rememberedName(row.item->key));
    }
    return {};
}

std::string Secrecy::rememberedName(const std::string &key) const
{
    return rememberedNameIn(m_isDocument, key);
}

ItemPtr Secrecy::findReleased(const std::string &key) const
{
    return m_isDocument && key != DocumentKey ? m_document.keys().find(key) : m_stored.find(key);
}

bool Secrecy::isReleasedPlain(const ItemPtr &element)
{
    if (!element || element->isSecret())
        return false;
    if (!m_plainElements) {
        m_plainElements.emplace();
        for (const Row &row : m_document.keys()) {
            if (!row.item->isSecret() && !outerListOf(row.item->key).empty())
                m_plainElements->emplace(rememberedName(row.item->key), *row.item->value.plain());
        }
    }
    return m_plainElements->contains({rememberedName(element->key), *element->value.plain()});
}

Result<bool> Secrecy::isSecret(const std::string &key)
{
    if (const ItemPtr released = findReleased(key))
        return released->isSecret();
    LETO_CHECK(loadRemembered());
    return m_remembered.contains(rememberedName(key));
}

Result<bool> Secrecy::isSecret(const Entry &entry)
{
    if (!m_isDocument || outerListOf(entry.key()).empty())
        return isSecret(entry.key());
    LETO_CHECK(loadRemembered());
    return m_remembered.contains(rememberedName(entry.key())) && !isReleasedPlain(entry.base)
        && !isReleasedPlain(entry.wanted);
}

Result<bool> Secrecy::isSecret(const std::string &name, const Item &item)
{
    LETO_TRY(secret, isSecret(name));
    return secret && (findReleased(name) || !isReleasedPlain(makeItem(item)));
}

Result<bool> Secrecy::hasSecretKeys()
{
    LETO_CHECK(loadRemembered());
    return m_isDocument && m_remembered.size() > m_remembered.count(std::string(DocumentKey));
}

Result<std::vector<std::string>> Secrecy::keys()
{
    LETO_CHECK(loadRemembered());
    std::set<std::string> secret;
    std::ranges::copy_if(m_remembered, std::inserter(secret, secret.end()),
                         [this](const std::string &key) { return !findReleased(key); });
    for (const Row &row : m_stored) {
        if (row.item->isSecret())
            secret.insert(row.item->key);
    }
    return std::vector(secret.begin(), secret.end());
}

Result<> rememberSecrecy(Ledger &ledger, const Step &step)
{
    const bool isDocument = step.info.documentKind().has_value();
    // The record is kept by address, and another namespace there may have unmarked a key meanwhile.
    if (step.action == NamespaceAction::Restore) {
        LETO_TRY(head, ledger.head(step.info));
        for (const Row &row : head.items) {
            if (row.item->isSecret())
                LETO_CHECK(
                    store::saveSecretKey(ledger.database(), step.info, rememberedNameIn(isDocument, row.item->key)));
        }
    }
    std::set<std::string> stillSecret;
    for (const Row &row : isDocument ? step.position.items : Snapshot()) {
        if (staysSecret(*row.item))
            stillSecret.insert(rememberedNameIn(isDocument, row.item->key));
    }
    LETO_TRY(gray, step.gray ? step.grayAfter : loadGray(ledger, step.info));
    for (const Entry &entry : gray ? std::span(gray->entries) : std::span<Entry>()) {
        if (entry.wanted && staysSecret(*entry.wanted))
            stillSecret.insert(rememberedNameIn(isDocument, entry.key()));
    }
    for (const Entry &entry : step.entries) {
        if (!holdsSecret(entry))
            continue;
        const std::string name = rememberedNameIn(isDocument, entry.key());
        const bool wasSecret = entry.base && entry.base->isSecret() && !wasPlain(*entry.base);
        if (entry.wanted && entry.wanted->value.isUnmarking() && !stillSecret.contains(name))
            LETO_CHECK(store::deleteSecretKey(ledger.database(), step.info, name));
        else if (!wasSecret || (!entry.wanted && step.releases))
            LETO_CHECK(store::saveSecretKey(ledger.database(), step.info, name));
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
