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

bool differsFor(const ClientChange &change, std::string_view key)
{
    const ItemPtr item = change.after.keys().find(key);
    return !sameItem(change.before.keys().find(key), item)
        || (item
            && supplierId(change.before.sourceOf(key).from.get()) != supplierId(change.after.sourceOf(key).from.get()));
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
        std::vector<std::string> grays;
        LETO_TRY(before, m_before.usualSuppliesAt(address, grays));
        LETO_TRY(after, m_after.usualSuppliesAt(address, grays));
        LETO_TRY(usual, compare(step, address, std::move(before), std::move(after)));
        changes.push_back(std::move(usual));
        // At most four: of the cluster and the default one, in the app and in the owner.
        for (unsigned chosen = 1; chosen < 1U << grays.size(); ++chosen) {
            std::vector<std::string> ids;
            for (std::size_t i = 0; i < grays.size(); ++i) {
                if ((chosen >> i & 1U) != 0)
                    ids.push_back(grays[i]);
            }
            LETO_TRY(change, compareChosen(step, address, std::move(ids)));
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
    for (const NamespaceInfo *info : m_ledger.within({{"*", own.env, "*", own.name}}))
        note(info->address);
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

Result<ClientChange> ClientChanges::compareChosen(const Step &step, const Address &address,
                                                  std::vector<std::string> grayIds)
{
    const bool isChosen = std::ranges::count(grayIds, step.info.id) > 0;
    LETO_TRY(after, m_after.suppliesAt(address, grayIds));
    if (isChosen) {
        LETO_TRY(own, m_before.find(step.info.address));
        if (mayWiden(step, own))
            std::erase(grayIds, step.info.id);
    }
    LETO_TRY(before, m_before.suppliesAt(address, grayIds));
    LETO_TRY(change, compare(step, address, std::move(before), std::move(after)));
    change.isChosen = isChosen;
    return std::move(change);
}

Result<ClientChange> ClientChanges::compare(const Step &step, const Address &address, Supplies before,
                                            Supplies after) const
{
    Result<ServedKeys> earlier = ServedKeys::of(std::move(before));
    Result<ServedKeys> later = ServedKeys::of(std::move(after));
    // Clients that got no text before cannot lose it, and must not stand in the way of a repair.
    if (!later && earlier)
        return Failure(std::move(later.error()));
    ClientChange change{address, std::move(earlier).value_or(ServedKeys()), std::move(later).value_or(ServedKeys())};

    std::vector<std::string_view> &keys = change.keys;
    if (change.before.document() || change.after.document()) {
        for (const Row &row : change.after.keys()) {
            if (differsFor(change, row.item->key))
                keys.push_back(row.item->key);
        }
        for (const Row &row : change.before.keys()) {
            if (!change.after.keys().find(row.item->key))
                keys.push_back(row.item->key);
        }
        return change;
    }
    addKeysOf(change.before.own(), change.after.own(), keys);
    addKeysOf(change.before.inherited(), change.after.inherited(), keys);
    const auto isAlone = [&](const ServedKeys &served) {
        return !served.inherited().from && !served.own().withGray
            && (!served.own().from || served.own().from->info.id == step.info.id);
    };
    if (isAlone(change.before) && isAlone(change.after))
        return change;
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    std::erase_if(keys, [&](std::string_view key) { return !differsFor(change, key); });
    return change;
}

/// The keys of a table that can differ between the two.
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
