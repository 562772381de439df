#include "core/service/served/client_changes.h"

#include "core/service/submit/merged_change.h"

#include <map>

namespace leto::service {
namespace {

std::string_view supplierId(const Servable *servable)
{
    return servable ? std::string_view(servable->info.id) : std::string_view();
}

void addGrayKeys(const Supply &supply, std::vector<std::string_view> &keys)
{
    if (!supply.withGray || !supply.from->gray)
        return;
    for (const Entry &entry : supply.from->gray->entries)
        keys.push_back(entry.key());
}

/// Whether clients that its gray change did not choose may be chosen now.
bool mayWiden(const Step &step, const ServablePtr &before)
{
    return step.grayAfter && before && before->gray && before->gray->audience != step.grayAfter->audience;
}

} // namespace

ClientChanges::ClientChanges(Ledger &ledger, std::span<const Step> steps)
    : m_ledger(ledger), m_steps(steps), m_before(ledger), m_after(ledger, steps)
{
    for (const Step &step : steps)
        m_stepsById.emplace(step.info.id, &step);
}

Result<std::vector<ClientChange>> ClientChanges::of(const Step &step)
{
    std::vector<ClientChange> changes;
    LETO_TRY(addresses, addressesReachedBy(step));
    for (const Address &address : addresses) {
        LETO_TRY(grays, m_before.graysAt(address));
        LETO_TRY(later, m_after.graysAt(address));
        std::ranges::copy_if(later, std::back_inserter(grays),
                             [&](const std::string &id) { return std::ranges::count(grays, id) == 0; });
        // At most four: of the cluster and the default one, in the app and in the owner.
        for (unsigned chosen = 0; chosen < 1U << grays.size(); ++chosen) {
            std::vector<std::string> ids;
            for (std::size_t i = 0; i < grays.size(); ++i) {
                if ((chosen >> i & 1U) != 0)
                    ids.push_back(grays[i]);
            }
            LETO_TRY(change, compare(step, address, std::move(ids)));
            changes.push_back(std::move(change));
        }
    }
    return changes;
}

Result<std::vector<Address>> ClientChanges::addressesReachedBy(const Step &step)
{
    const Address &own = step.info.address;
    std::vector<Address> addresses{own};
    LETO_TRY(owner, m_after.ownerOf(own.name));
    if (owner.empty())
        return addresses;

    // Each by its folded form.
    std::map<std::string, std::string> apps{{folded(own.app), own.app}};
    std::map<std::string, std::string> clusters{{folded(own.cluster), own.cluster}};
    const auto note = [&](const Address &address) {
        if (!sameName(address.name, own.name) || !sameName(address.env, own.env))
            return;
        if (sameName(owner, own.app))
            apps.emplace(folded(address.app), address.app);
        if (sameName(own.cluster, DefaultCluster))
            clusters.emplace(folded(address.cluster), address.cluster);
    };
    for (const auto &[id, info] : m_ledger.namespaces()) {
        if (!info.deleted)
            note(info.address);
    }
    for (const Step &other : m_steps)
        note(other.info.address);
    for (const auto &[appKey, app] : apps) {
        for (const auto &[clusterKey, cluster] : clusters) {
            if (Address address{app, own.env, cluster, own.name}; address != own)
                addresses.push_back(std::move(address));
        }
    }
    return addresses;
}

Result<ClientChange> ClientChanges::compare(const Step &step, const Address &address, std::vector<std::string> grayIds)
{
    ClientChange change{.address = address, .isChosen = std::ranges::count(grayIds, step.info.id) > 0};
    LETO_TRY(after, m_after.suppliesAt(address, grayIds));
    if (change.isChosen) {
        LETO_TRY(own, m_before.find(step.info.address));
        if (mayWiden(step, own))
            std::erase(grayIds, step.info.id);
    }
    LETO_TRY(before, m_before.suppliesAt(address, grayIds));
    change.itemsBefore = servedItems(before);
    change.itemsAfter = servedItems(after);
    change.before = std::move(before);
    change.after = std::move(after);

    std::vector<std::string_view> &keys = change.keys;
    for (std::size_t i = 0; i < change.before.size(); ++i)
        addKeysOf(change.before.at(i), change.after.at(i), keys);
    const auto isAlone = [&](const Supplies &supplies) {
        return !supplies[1].from && !supplies[0].withGray
            && (!supplies[0].from || supplies[0].from->info.id == step.info.id);
    };
    if (isAlone(change.before) && isAlone(change.after))
        return change;
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());

    const Snapshot ownBefore = change.before[0].items();
    const Snapshot ownAfter = change.after[0].items();
    const auto sourceOf = [](const Supplies &supplies, const Snapshot &own, std::string_view key) {
        return supplierId(supplies.at(own.find(key) ? 0 : 1).from.get());
    };
    std::erase_if(keys, [&](std::string_view key) {
        const ItemPtr item = change.itemsAfter.find(key);
        return sameItem(change.itemsBefore.find(key), item)
            && (!item || sourceOf(change.before, ownBefore, key) == sourceOf(change.after, ownAfter, key));
    });
    return change;
}

/// The keys that can differ between the two.
void ClientChanges::addKeysOf(const Supply &before, const Supply &after, std::vector<std::string_view> &keys) const
{
    addGrayKeys(before, keys);
    addGrayKeys(after, keys);
    if (supplierId(before.from.get()) != supplierId(after.from.get())) {
        for (const Supply *supply : {&before, &after}) {
            for (const Row &row : supply->from ? supply->from->items : Snapshot())
                keys.push_back(row.item->key);
        }
    } else if (const auto step = m_stepsById.find(supplierId(after.from.get()));
               step != m_stepsById.end() && step->second->releases) {
        for (const Entry &entry : step->second->entries)
            keys.push_back(entry.key());
    }
}

} // namespace leto::service
