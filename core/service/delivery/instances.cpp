#include "core/service/catalog/known_environments.h"
#include "core/service/delivery/delivery_handlers.h"
#include "core/service/delivery/instance_tracker.h"
#include "core/service/handlers.h"
#include "core/service/served/served_state.h"

namespace leto::service {
namespace {

/// What the reader would be given of that namespace now; nothing if it would not be served from there.
Result<Holding> holdingDueTo(ServedState &served, const Reader &reader, const NamespaceInfo &info)
{
    LETO_TRY(supplies, served.suppliesFor(reader, info.address.name));
    for (Holding &holding : holdingsOf(supplies)) {
        if (holding.namespaceId == info.id)
            return std::move(holding);
    }
    return Holding();
}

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
    return {.app = reader.app,
            .ip = reader.ip,
            .cluster = reader.cluster,
            .label = reader.label,
            .accessKey = reader.accessKey,
            .lastSeen = seen.time,
            .name = reader.name};
}

/// Sorts, and keeps one of those that describe themselves alike: one that does not sign, or else the last seen.
void arrangeInstances(std::vector<Instance> &instances, bool preferUnsigned)
{
    const auto identity = [](const Instance &one) {
        return std::tie(one.app, one.ip, one.cluster, one.label, one.name);
    };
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
    ServedState served(call.ledger);
    LETO_TRY(owner, served.ownerOf(address.name));
    const bool isPublic = sameName(owner, address.app);
    const store::SightingsKey filter{folded(address.env), folded(address.name), isPublic ? "" : folded(address.app)};
    LETO_TRY(lines, loadSavedSightings(call.ledger.database(), filter, call.now));
    Delivery delivery{.info = info, .partial = live && live->addTo(lines, filter)};
    for (const auto &[line, sightings] : lines) {
        delivery.partial = delivery.partial || sightings.partial;
        for (const Sightings::Seen &seen : sightings.present(call.now)) {
            LETO_TRY(due, holdingDueTo(served, seen.reader, info));
            if (due.namespaceId != info.id)
                continue;
            Instance &instance = delivery.instances.emplace_back(instanceOf(seen));
            const Holdings &holdings = *seen.fetch->holdings;
            if (const auto *held = std::ranges::find(holdings, info.id, &Holding::namespaceId);
                held != holdings.end()) {
                instance.release = held->release;
                instance.gray = held->gray != 0;
                instance.current = isUpToDate(*held, due, call.ledger.generation());
            }
            if (const auto &unapplied = seen.fetch->unapplied;
                !instance.current && unapplied && unapplied->revision >= due.revision)
                instance.failure = unapplied->failure;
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
