#include "core/service/delivery_handlers.h"
#include "core/service/grays.h"
#include "core/service/handlers.h"
#include "core/service/instance_tracker.h"
#include "core/service/known_environments.h"
#include "core/service/public_namespaces.h"

namespace leto::service {
namespace {

/// Tells which cluster's namespace of one app, environment and name a reader would be served from now.
class SupplierFinder {
public:
    SupplierFinder(Ledger &ledger, Address address) : m_ledger(ledger), m_address(std::move(address)) {}

    Result<Holding> dueTo(const Reader &reader)
    {
        for (const std::string_view cluster : reader.clusters()) {
            m_address.cluster = cluster;
            const NamespaceInfo *info = m_ledger.find(m_address);
            if (!info)
                continue;
            LETO_TRY(chosen, getsGray(*info, reader));
            if (chosen || info->release > 0)
                return Holding{info->id, info->release, chosen ? info->gray : 0, info->revision};
        }
        return Holding();
    }

private:
    Result<bool> getsGray(const NamespaceInfo &info, const Reader &reader)
    {
        if (info.gray == 0)
            return false;
        if (!m_audiences.contains(info.id)) {
            LETO_TRY(gray, loadGray(m_ledger, info));
            m_audiences[info.id] = gray ? gray->audience : Audience();
        }
        return isChosen(m_audiences[info.id], info.id, {reader.app, reader.address(), reader.label});
    }

    Ledger &m_ledger;
    Address m_address;
    std::map<std::string, Audience> m_audiences;
};

bool isUpToDate(const Holding &held, const Holding &due, Revision generation)
{
    // A release can land, and be fetched, while this call runs.
    if (held.revision > due.revision)
        return true;
    // A restored store gives its numbers out again, so one from before the restore may stand for other content.
    const bool spansRestore = held.revision < generation && generation <= due.revision;
    return !spansRestore && held.release == due.release && held.gray == due.gray;
}

Instance instanceOf(const Sightings::Seen &seen)
{
    const Reader &reader = seen.reader;
    return {reader.app, reader.ip, reader.cluster, reader.label, reader.accessKey, seen.time};
}

/// Sorts, and keeps one of those that describe themselves alike: one that does not sign, or else the last seen.
void arrangeInstances(std::vector<Instance> &instances, bool preferUnsigned)
{
    const auto identity = [](const Instance &one) { return std::tie(one.app, one.ip, one.cluster, one.label); };
    const auto rank = [&](const Instance &one) {
        return std::pair(preferUnsigned && one.accessKey == 0, one.lastSeen);
    };
    std::ranges::sort(instances, [&](const Instance &a, const Instance &b) {
        return identity(a) != identity(b) ? identity(a) < identity(b) : rank(a) > rank(b);
    });
    instances.erase(std::ranges::unique(instances, {}, identity).begin(), instances.end());
}

} // namespace

Result<Delivery> handle(Call &call, const request::ListInstances &request, const InstanceTracker *live)
{
    LETO_TRY(info, findNamespace(call, request.namespaceId));
    const Address &address = info.address;
    LETO_TRY(publicNames, livePublicNamespaces(call.ledger));
    const bool isPublic = std::ranges::any_of(publicNames, [&](const PublicNamespace &shared) {
        return sameName(shared.name, address.name) && sameName(shared.app, address.app);
    });
    const store::SightingsKey filter{folded(address.env), folded(address.name), isPublic ? "" : folded(address.app)};
    LETO_TRY(lines, loadSavedSightings(call.ledger.database(), filter, call.now));
    Delivery delivery{.info = info, .partial = live && live->addTo(lines, filter)};
    SupplierFinder suppliers(call.ledger, address);
    for (const auto &[line, sightings] : lines) {
        delivery.partial = delivery.partial || sightings.partial;
        for (const Sightings::Seen &seen : sightings.present(call.now)) {
            LETO_TRY(due, suppliers.dueTo(seen.reader));
            if (due.namespaceId != info.id)
                continue;
            Instance &instance = delivery.instances.emplace_back(instanceOf(seen));
            const auto held = std::ranges::find(seen.holdings, info.id, &Holding::namespaceId);
            if (held == seen.holdings.end())
                continue;
            instance.release = held->release;
            instance.gray = held->gray != 0;
            instance.current = isUpToDate(*held, due, call.ledger.generation());
        }
    }
    arrangeInstances(delivery.instances, false);
    return delivery;
}

Result<std::vector<Instance>> handle(Call &call, const request::ListAppInstances &request, const InstanceTracker *live)
{
    LETO_CHECK(validateName(request.app));
    LETO_CHECK(validateName(request.env));
    LETO_CHECK(call.require(Role::View, Scope{{request.app, request.env}}));
    const store::SightingsKey filter{folded(request.env), "", folded(request.app)};
    LETO_TRY(lines, loadSavedSightings(call.ledger.database(), filter, call.now));
    if (live)
        live->addTo(lines, filter);
    std::vector<Instance> instances;
    for (const auto &[line, sightings] : lines) {
        for (const Sightings::Seen &seen : sightings.present(call.now))
            instances.emplace_back(instanceOf(seen)).app = request.app;
    }
    // A mistyped name must not pass for an app whose instances all sign.
    if (instances.empty()) {
        if (!call.ledger.findUnder({request.app}))
            return fail(ErrorKind::NotFound, QObject::tr("There is no app %1"), request.app);
        LETO_CHECK(findEnvironmentName(call.ledger, request.env));
    }
    arrangeInstances(instances, true);
    return instances;
}

Result<std::vector<std::string>> appsSeenReading(Call &call, const Address &owned)
{
    LETO_TRY(lines, loadSavedSightings(call.ledger.database(), {folded(owned.env), folded(owned.name), ""}, call.now));
    std::vector<std::string> apps;
    for (const auto &[line, sightings] : lines) {
        if (sameName(sightings.app, owned.app) || sightings.present(call.now).empty())
            continue;
        const NamespaceInfo *member = call.ledger.findUnder({sightings.app});
        apps.push_back(member ? member->address.app : sightings.app);
    }
    return apps;
}

} // namespace leto::service
