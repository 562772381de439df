#include "core/service/restore/present_guards.h"

#include "core/document/key_names.h"
#include "core/secrets/seal_keys.h"
#include "core/service/proposals/proposals.h"
#include "core/service/secrets/secrecy.h"
#include "core/service/secrets/secret_history.h"
#include "core/store/tables/proposal_tables.h"
#include "core/store/tables/secrecy_tables.h"

namespace leto::service {
namespace {

/// None if the release is damaged.
Snapshot currentKeysOf(Database &database, const NamespaceInfo &info)
{
    const auto position = store::loadRelease(database, info, info.release);
    return position ? keysOf(info.documentKind(), position->items) : Snapshot();
}

} // namespace

Result<PresentGuards> PresentGuards::note(Database &database, Database &backup,
                                          std::span<const NamespaceInfo> namespaces, const std::set<StorePart> &kept)
{
    PresentGuards guards;
    for (const NamespaceInfo &info : namespaces) {
        if (!info.deleted)
            guards.m_epochs[folded(info.address.app)] = info.appEpoch;
    }
    if (kept.contains(StorePart::Privacy)) {
        LETO_CHECK(guards.noteSecrets(database, backup, namespaces));
        LETO_TRY(names, store::PublicNames::load(database));
        guards.m_publicNames = std::move(names);
    }
    if (kept.contains(StorePart::Credentials)) {
        LETO_TRY(keys, store::AccessKeys::load(database));
        guards.m_signedApps = std::move(keys.signedApps);
    }
    if (!kept.contains(StorePart::Proposals)) {
        LETO_TRY(closed, store::listClosedProposals(database));
        guards.m_closedProposals = std::move(closed);
    }
    return guards;
}

Result<> PresentGuards::noteSecrets(Database &database, Database &backup, std::span<const NamespaceInfo> namespaces)
{
    LETO_TRY(remembered, store::loadAllSecretKeys(database));
    for (auto &[address, keys] : remembered)
        m_secrets[address].remembered = std::move(keys);
    LETO_TRY(saved, store::loadIdentity(backup));
    const Result<store::Identity> own = store::loadIdentity(database);
    const bool mayHaveSealed = !own || own->generation != saved.generation;
    for (const NamespaceInfo &info : namespaces) {
        const std::string address = folded(info.address.toString());
        const bool isDocument = info.documentKind().has_value();
        LETO_TRY(sealed, mayHaveSealed ? store::findSealedSince(database, backup, info.id) : std::set<std::string>());
        for (const std::string &key : sealed)
            m_secrets[address].sealedSince[info.id].insert(rememberedNameIn(isDocument, key));
        const auto found = m_secrets.find(address);
        if (found == m_secrets.end())
            continue;
        Secrets &secrets = found->second;
        for (const Row &row : info.deleted ? Snapshot() : currentKeysOf(database, info)) {
            const Item &item = *row.item;
            if (item.isSecret())
                continue;
            if (isDocument && !outerListOf(item.key).empty())
                secrets.plainElements.emplace(secrecyNameOf(item.key), *item.value.plain());
            else
                secrets.plainKeys.insert(rememberedNameIn(isDocument, item.key));
        }
    }
    return {};
}

Result<> PresentGuards::enforce(Call &call, RestoreReport &report) const
{
    LETO_CHECK(sealAgain(call, report));
    LETO_CHECK(keepPrivate(call.ledger, report));
    LETO_CHECK(keepReadsClosed(call.ledger, report));
    return keepClosed(call);
}

Result<> PresentGuards::sealAgain(Call &call, RestoreReport &report) const
{
    Database &database = call.ledger.database();
    for (const auto &[address, secrets] : m_secrets) {
        LETO_TRY(parsed, Address::parse(address));
        for (const std::string &key : secrets.remembered)
            LETO_CHECK(store::saveSecretKey(database, {.id = "", .address = parsed}, key));
    }
    const std::string salt = newId();
    for (const NamespaceInfo *stored : call.ledger.withinOrDeleted({})) {
        NamespaceInfo info = *stored;
        const auto found = m_secrets.find(folded(info.address.toString()));
        if (found == m_secrets.end())
            continue;
        const Secrets &secrets = found->second;
        std::set<std::string> names = secrets.remembered;
        std::erase_if(names, [&](const std::string &name) { return secrets.plainKeys.contains(name); });
        if (const auto since = secrets.sealedSince.find(info.id); since != secrets.sealedSince.end())
            names.insert(since->second.begin(), since->second.end());
        const std::vector<std::string> keys(names.begin(), names.end());
        const Result<bool> hadPlain =
            keys.empty() ? false : sealAllValues(call.ledger, info, keys, secrets.plainElements, salt);
        if (!hadPlain)
            return failAt(fill(QObject::tr("%1 has keys that must come back sealed"), info.address.toString()),
                          hadPlain.error());
        if (!*hadPlain)
            continue;
        report.sealed.push_back(info.address);
        for (const std::string &key : keys)
            LETO_CHECK(store::saveSecretKey(database, info, key));
        if (info.documentKind()) {
            LETO_TRY(count, store::countItemsAt(database, info, info.release));
            info.itemCount = count;
            LETO_CHECK(call.ledger.save(info));
        }
    }
    std::ranges::sort(report.sealed, {}, &Address::toString);
    return {};
}

/// A name is public only if it is so in both stores: what comes back under one that was private then was never shown.
Result<> PresentGuards::keepPrivate(Ledger &ledger, RestoreReport &report) const
{
    if (!m_publicNames)
        return {};
    LETO_TRY(returned, store::PublicNames::load(ledger.database()));
    for (const store::PublicName &name : returned.all) {
        // Apps that one change created have the same epoch.
        const store::PublicName *now = m_publicNames->find(name.shared.name);
        if (now && sameName(now->shared.app, name.shared.app) && now->appEpoch == name.appEpoch)
            continue;
        LETO_CHECK(store::deletePublicName(ledger.database(), name.shared.name));
        report.privateNames.push_back(name.shared.name);
    }
    for (const store::PublicName &name : m_publicNames->all) {
        if (!returned.find(name.shared.name))
            report.privateNames.push_back(name.shared.name);
    }
    return {};
}

/// Keys belong to one app, not to an earlier one of the same name. That one must not be read without any.
Result<> PresentGuards::keepReadsClosed(Ledger &ledger, RestoreReport &report) const
{
    for (const auto &[app, epoch] : m_epochs) {
        const Revision returned = ledger.appEpoch(app);
        if (returned == 0 || returned == epoch)
            continue;
        report.replacedApps.push_back(ledger.findUnder({app})->address.app);
        for (const store::SignedApp &closed : m_signedApps) {
            if (closed.app == app && closed.appEpoch == epoch)
                LETO_CHECK(store::saveSignedApp(ledger.database(), {app, closed.env, returned}));
        }
    }
    return {};
}

Result<> PresentGuards::keepClosed(Call &call) const
{
    for (const ProposalId id : m_closedProposals) {
        LETO_TRY(proposal, store::loadProposal(call.ledger.database(), id));
        if (proposal && proposal->state == ProposalState::Open)
            LETO_CHECK(recordEvent(call, std::move(*proposal), Verdict::Withdraw,
                                   toUtf8(QObject::tr("It had been closed when the store was restored from a backup")),
                                   ProposalState::Withdrawn));
    }
    return {};
}

} // namespace leto::service
