#include "core/service/impacts.h"

#include "core/service/delivery_handlers.h"
#include "core/store/sharing_tables.h"

#include <set>

namespace leto::service {
namespace {

Result<std::vector<std::string>> findReachedApps(Call &call, const Address &owned)
{
    LETO_TRY(readers, appsSeenReading(call, owned));
    std::set<std::string> apps(readers.begin(), readers.end());
    for (const auto &[id, info] : call.ledger.namespaces()) {
        const Address &address = info.address;
        if (!info.deleted && sameName(address.name, owned.name) && sameName(address.env, owned.env)
            && !sameName(address.app, owned.app))
            apps.insert(address.app);
    }
    return std::vector(apps.begin(), apps.end());
}

/// A client reads the first cluster that has a release or a gray change for it, and nothing of the default one behind
/// it.
Result<std::vector<ItemPtr>> findHidden(Call &call, const Step &step)
{
    std::vector<ItemPtr> hidden;
    if ((!step.releases && step.gray != GrayAction::Send) || step.info.release != 0)
        return hidden;
    Address address = step.info.address;
    address.cluster = DefaultCluster;
    const NamespaceInfo *fallback = call.ledger.find(address);
    if (!fallback || !call.may(Role::View, *fallback))
        return hidden;
    LETO_TRY(head, call.ledger.head(*fallback));
    for (const Row &row : head.items) {
        if (!step.position.items.find(row.item->key))
            hidden.push_back(row.item);
    }
    return hidden;
}

} // namespace

Result<std::vector<Impact>> findImpacts(Call &call, const Plan &plan)
{
    LETO_TRY(names, call.ledger.settings<store::PublicNames>());
    std::vector<Impact> impacts;
    for (const Step &step : plan.steps) {
        const Address &address = step.info.address;
        LETO_TRY(hidden, findHidden(call, step));
        Impact impact{.address = address, .hidden = std::move(hidden)};
        const store::PublicName *name = names->find(address.name);
        if (step.hasEffect() && name && sameName(name->shared.app, address.app)
            && (!name->dormant || step.action == NamespaceAction::Restore)) {
            LETO_TRY(apps, findReachedApps(call, address));
            impact.reachedApps = std::move(apps);
        }
        if (impact.reachedApps || !impact.hidden.empty())
            impacts.push_back(std::move(impact));
    }
    return impacts;
}

} // namespace leto::service
