#include "core/service/served/public_namespaces.h"

#include "core/model/change/compose.h"
#include "core/service/handlers.h"
#include "core/service/served/served_handlers.h"
#include "core/service/served/served_state.h"
#include "core/service/submit/submit.h"
#include "core/store/tables/served_tables.h"
#include <map>

namespace leto::service {
namespace {

/// The live namespaces of every app with that name or, for APP/NAME, of that app.
std::vector<NamespaceInfo> namespacesNamed(const Ledger &ledger, std::string_view name)
{
    const std::string_view app = name.find('/') == std::string_view::npos ? "*" : takePart(name, '/');
    std::vector<NamespaceInfo> named;
    for (const NamespaceInfo *info : ledger.within({{std::string(app), "*", "*", std::string(name)}}))
        named.push_back(*info);
    return named;
}

/// Other apps' clients get another reply now, and are notified by the revision of what they watch.
Result<> renewRevisions(Ledger &ledger, std::string_view name)
{
    for (NamespaceInfo &info : namespacesNamed(ledger, name)) {
        info.revision = ledger.revision();
        LETO_CHECK(ledger.save(info));
    }
    return {};
}

/// `steps` are all of a change's steps on namespaces of that name. Returns whether it is as they want it already.
Result<bool> checkSharing(Ledger &ledger, std::string_view name, const Step &first, std::span<Step *const> steps)
{
    const Address &address = first.info.address;
    const bool wantsPublic = first.action == NamespaceAction::MakePublic;
    if (std::ranges::any_of(steps, [&](const Step *step) {
            return step->action != first.action || !sameName(step->info.address.app, address.app);
        }))
        return fail(ErrorKind::Invalid,
                    QObject::tr("A change that makes %1 public or private can do nothing else to that name"),
                    address.name);
    LETO_TRY(owner, ServedState(ledger).ownerOf(name));
    if (!owner.empty() && !sameName(owner, address.app))
        return fail(ErrorKind::Conflict, QObject::tr("%1 is a public namespace of the app %2"), address.name, owner);
    if (owner.empty() != wantsPublic)
        return true;
    if (sameName(name, DefaultNamespace))
        return fail(ErrorKind::Invalid, QObject::tr("Every app has its own %1, so that name cannot be public"),
                    DefaultNamespace);

    const std::vector<NamespaceInfo> named = namespacesNamed(ledger, name);
    for (const NamespaceInfo &info : named) {
        if (sameName(info.address.app, address.app))
            continue;
        if (wantsPublic)
            return fail(ErrorKind::Conflict,
                        QObject::tr("Another app has a namespace named %1, so that name cannot be public"),
                        address.name);
        return fail(ErrorKind::Conflict, QObject::tr("%1 stays public while %2 overrides it"), address.name,
                    info.address.toString());
    }
    if (named.size() != steps.size())
        return fail(ErrorKind::Conflict,
                    QObject::tr("A name is public or private in all environments and clusters, and the app %1 has a "
                                "namespace %2 that the change leaves out. Make the change again"),
                    address.app, address.name);
    return false;
}

Result<> writeSharing(Ledger &ledger, const Outcome &outcome)
{
    const Address &address = outcome.address;
    const bool wantsPublic = outcome.action == NamespaceAction::MakePublic;
    LETO_TRY(names, ledger.settings<store::PublicNames>());
    const std::string name = names->nameFor(address);
    LETO_TRY(owner, ServedState(ledger).ownerOf(name));
    if (owner.empty() != wantsPublic)
        return {};
    LETO_CHECK(wantsPublic
                   ? store::savePublicName(ledger.database(), {{address.app, name}, ledger.appEpoch(address.app)})
                   : store::deletePublicName(ledger.database(), name));
    return ledger.accessChanged();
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

Result<> resolveSharing(Ledger &ledger, std::span<Step> steps)
{
    if (std::ranges::none_of(steps, &Step::changesSharing))
        return {};
    LETO_TRY(names, ledger.settings<store::PublicNames>());
    std::map<std::string, std::vector<Step *>> byName;
    for (Step &step : steps)
        byName[folded(names->nameFor(step.info.address))].push_back(&step);
    for (const auto &[name, named] : byName) {
        const auto first = std::ranges::find_if(named, &Step::changesSharing);
        if (first == named.end())
            continue;
        LETO_TRY(isAlreadySo, checkSharing(ledger, name, **first, named));
        for (Step *step : named)
            step->action = isAlreadySo ? NamespaceAction::Edit : step->action;
    }
    return {};
}

Result<> updatePublicNames(Ledger &ledger, std::span<const Outcome> outcomes)
{
    for (const Outcome &outcome : outcomes) {
        const bool shares =
            outcome.action == NamespaceAction::MakePublic || outcome.action == NamespaceAction::MakePrivate;
        if (shares)
            LETO_CHECK(writeSharing(ledger, outcome));
        if (shares || outcome.action == NamespaceAction::Edit)
            continue;
        LETO_TRY(names, ledger.settings<store::PublicNames>());
        const store::PublicName *name = names->find(names->nameFor(outcome.address));
        if (!name || !sameName(name->shared.app, outcome.address.app))
            continue;
        const std::vector<NamespaceInfo> named = namespacesNamed(ledger, name->shared.name);
        const auto found = std::ranges::find_if(
            named, [&](const NamespaceInfo &info) { return sameName(info.address.app, name->shared.app); });
        const NamespaceInfo *own = found == named.end() ? nullptr : &*found;
        if (name->dormant == (own == nullptr))
            continue;
        if (own && (outcome.action == NamespaceAction::Create || own->appEpoch != name->appEpoch))
            LETO_CHECK(store::deletePublicName(ledger.database(), name->shared.name));
        else
            LETO_CHECK(store::savePublicName(ledger.database(), {name->shared, name->appEpoch, own == nullptr}));
        // Overrides lose what they inherited, and a server that starts later must still be able to tell their clients.
        if (!own)
            LETO_CHECK(renewRevisions(ledger, name->shared.name));
        LETO_CHECK(ledger.accessChanged());
    }
    return {};
}

Result<> handle(Call &call, const request::SetPublic &request)
{
    LETO_CHECK(validateName(request.app));
    LETO_CHECK(validateName(request.name));
    LETO_CHECK(call.require(Role::Admin, Scope{{request.app}}));
    Catalog catalog{.storeId = call.ledger.storeId(),
                    .user = call.user(),
                    .namespaces = namespacesNamed(call.ledger, request.name)};
    catalog.arrange();
    LETO_TRY(change, sharingOf(catalog, request.app, request.name, request.isPublic));
    LETO_CHECK(submit(call, change, {.consent = request.accept}));
    return {};
}

Result<std::optional<NamespaceState>> handle(Call &call, const request::ReadInherited &request)
{
    LETO_CHECK(call.require(Role::View, Scope::of(request.address)));
    LETO_TRY(supplies, ServedState(call.ledger).suppliesAt(request.address));
    if (!supplies[1].from)
        return std::optional<NamespaceState>();
    LETO_TRY(state, readState(call.ledger, supplies[1].from->info));
    return std::optional(std::move(state));
}

Result<NamespaceState> handle(Call &call, const request::ReadServed &request)
{
    LETO_CHECK(call.require(Role::View, Scope::of(request.address)));
    LETO_TRY(supplies, ServedState(call.ledger).suppliesAt(request.address));
    if (supplies[0].from)
        LETO_CHECK(call.require(Role::View, Scope::of(supplies[0].from->info.address)));
    else if (!supplies[1].from)
        return fail(ErrorKind::NotFound, QObject::tr("Nothing is released for %1"), request.address.toString());
    LETO_TRY(state, readState(call.ledger, supplies[supplies[0].from ? 0 : 1].from->info));
    LETO_TRY(items, servedItems(supplies));
    return NamespaceState{std::move(state.info), std::move(state.release), std::move(items)};
}

} // namespace leto::service
