#include "core/service/public_namespaces.h"

#include "core/service/handlers.h"
#include "core/service/sharing_handlers.h"
#include "core/store/sharing_tables.h"

namespace leto::service {
namespace {

/// A live namespace of that name in the app, and one in any other; null where there is none.
struct Bearers {
    const NamespaceInfo *own = nullptr;
    const NamespaceInfo *other = nullptr;
};

Bearers findBearers(const Ledger &ledger, std::string_view app, std::string_view name)
{
    Bearers bearers;
    for (const auto &[id, info] : ledger.namespaces()) {
        if (!info.deleted && sameName(info.address.name, name))
            (sameName(info.address.app, app) ? bearers.own : bearers.other) = &info;
    }
    return bearers;
}

/// Other apps' clients get another reply now, and are notified by the revision of what they watch.
Result<> renewBearers(Ledger &ledger, const PublicNamespace &shared)
{
    std::vector<NamespaceInfo> bearers;
    for (const auto &[id, info] : ledger.namespaces()) {
        if (!info.deleted && sameName(info.address.name, shared.name))
            bearers.push_back(info);
    }
    for (NamespaceInfo &info : bearers) {
        info.revision = ledger.revision();
        LETO_CHECK(ledger.save(info));
    }
    return {};
}

} // namespace

Result<std::vector<PublicNamespace>> livePublicNamespaces(Ledger &ledger)
{
    LETO_TRY(names, ledger.settings<store::PublicNames>());
    std::vector<PublicNamespace> live;
    for (const store::PublicName &name : names->all) {
        if (!name.dormant)
            live.push_back(name.shared);
    }
    return live;
}

Result<> updatePublicNames(Ledger &ledger, std::span<const Outcome> outcomes)
{
    for (const Outcome &outcome : outcomes) {
        if (outcome.action == NamespaceAction::Edit)
            continue;
        LETO_TRY(names, ledger.settings<store::PublicNames>());
        const store::PublicName *name = names->find(outcome.address.name);
        if (!name || !sameName(name->shared.app, outcome.address.app))
            continue;
        const NamespaceInfo *own = findBearers(ledger, name->shared.app, name->shared.name).own;
        if (name->dormant == (own == nullptr))
            continue;
        if (own && (outcome.action == NamespaceAction::Create || own->appEpoch != name->appEpoch))
            LETO_CHECK(store::deletePublicName(ledger.database(), name->shared.name));
        else
            LETO_CHECK(store::savePublicName(ledger.database(), {name->shared, name->appEpoch, own == nullptr}));
        // Overrides lose what they inherited, and a server that starts later must still be able to tell their clients.
        if (!own)
            LETO_CHECK(renewBearers(ledger, name->shared));
        LETO_CHECK(ledger.accessChanged());
    }
    return {};
}

Result<> handle(Call &call, const request::SetPublic &request)
{
    LETO_CHECK(validateName(request.app));
    LETO_CHECK(validateName(request.name));
    LETO_CHECK(call.require(Role::Admin, Scope{{request.app}}));
    const auto [own, other] = findBearers(call.ledger, request.app, request.name);
    if (!own)
        return fail(ErrorKind::NotFound, QObject::tr("The app %1 has no namespace %2"), request.app, request.name);
    LETO_TRY(names, call.ledger.settings<store::PublicNames>());
    const store::PublicName *known = names->find(request.name);
    const bool isPublic = known && !known->dormant;
    if (isPublic && !sameName(known->shared.app, request.app))
        return fail(ErrorKind::Conflict, QObject::tr("%1 is a public namespace of the app %2"), request.name,
                    known->shared.app);
    if (isPublic == request.isPublic)
        return {};
    if (sameName(request.name, DefaultNamespace))
        return fail(ErrorKind::Invalid, QObject::tr("Every app has its own %1, so that name cannot be public"),
                    DefaultNamespace);
    if (other && isPublic)
        return fail(ErrorKind::Conflict, QObject::tr("%1 stays public while %2 overrides it"), request.name,
                    other->address.toString());
    if (other)
        return fail(ErrorKind::Conflict,
                    QObject::tr("Another app has a namespace named %1, so that name cannot be public"), request.name);

    const store::PublicName name{{own->address.app, own->address.name}, own->appEpoch};
    LETO_CHECK(request.isPublic ? store::savePublicName(call.ledger.database(), name)
                                : store::deletePublicName(call.ledger.database(), request.name));
    LETO_CHECK(call.ledger.accessChanged());
    LETO_CHECK(renewBearers(call.ledger, name.shared));
    return call.audit(request.isPublic ? "make-public" : "make-private",
                      Scope{{name.shared.app, "*", "*", name.shared.name}}.toString());
}

Result<std::optional<NamespaceState>> handle(Call &call, const request::ReadInherited &request)
{
    Address address = request.address;
    LETO_CHECK(call.require(Role::View, Scope::of(address)));
    LETO_TRY(names, call.ledger.settings<store::PublicNames>());
    const store::PublicName *name = names->find(address.name);
    if (!name || name->dormant || sameName(name->shared.app, address.app))
        return std::optional<NamespaceState>();
    address.app = name->shared.app;
    const NamespaceInfo *source = call.ledger.find(address);
    if (!source || source->release == 0) {
        address.cluster = DefaultCluster;
        source = call.ledger.find(address);
    }
    if (!source || source->release == 0)
        return std::optional<NamespaceState>();
    LETO_TRY(state, readState(call.ledger, *source));
    return std::optional(std::move(state));
}

} // namespace leto::service
