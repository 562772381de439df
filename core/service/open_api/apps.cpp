#include "core/service/open_api/apps.h"

#include "core/model/change/compose.h"
#include "core/model/change/validate.h"
#include "core/service/catalog/known_environments.h"
#include "core/service/catalog/visible_catalog.h"
#include "core/service/handlers.h"
#include "core/service/served/public_namespaces.h"
#include "core/service/submit/submit.h"

#include <set>

namespace leto::service::open_api {
namespace {

constexpr std::array<std::string_view, 6> NamespaceFormats{"properties", "yaml", "yml", "json", "xml", "txt"};

Result<std::vector<NamespaceInfo>> requireAnyWithin(const Call &call, const Catalog &catalog, const Scope &scope)
{
    if (std::vector<NamespaceInfo> found = catalog.within(scope); !found.empty())
        return found;
    LETO_CHECK(call.require(Role::View, scope));
    return fail(ErrorKind::NotFound, QObject::tr("There is no namespace at %1"), scope.toString());
}

/// It is a document if the app has one of that name. As in Apollo, that replaces a public one whole.
ItemChangeSet creationLikeCounterparts(const Ledger &ledger, const Address &address)
{
    const auto isChosen = [](const NamespaceInfo *info) { return info->form.isChosen; };
    ItemChangeSet set =
        creationOf(address, {},
                   documentKindOfName(address.name)
                       && std::ranges::any_of(ledger.within({{address.app, "*", "*", address.name}}), isChosen));
    set.form.layersByKey = false;
    return set;
}

/// Those of the addresses that the caller may create, each once; a refusal if that is none. There must be some.
Result<Change> creationOfAll(const ScriptCall &script, const std::vector<Address> &addresses)
{
    std::set<std::string> seen;
    std::vector<ItemChangeSet> sets;
    for (const Address &address : addresses) {
        if (script.call.may(Role::Release, Scope::of(address)) && seen.insert(folded(address.toString())).second)
            sets.push_back(creationLikeCounterparts(script.call.ledger, address));
    }
    if (sets.empty())
        LETO_CHECK(script.call.require(Role::Release, Scope::of(addresses.front())));
    return script.changeOf(std::move(sets));
}

/// Returns one of the new namespaces.
Result<NamespaceInfo> submitCreation(const ScriptCall &script, const Change &change)
{
    LETO_TRY(receipt, script.submit(change));
    return *script.call.ledger.findById(receipt.outcomes.front().namespaceId);
}

/// As submitCreation(), and makes the name public. A change names a namespace only once, so this takes two, which land
/// together or not at all. One approval covers both: that of the first, whose title says that the name will be public.
Result<NamespaceInfo> submitPublicCreation(const ScriptCall &script, Change creation)
{
    creation.title = toUtf8(fill(QObject::tr("Create the public namespace %1"), creation.sets.front().address.name));
    LETO_TRY(proposal, script.proposalFor(creation, TitleMatch::Same));
    LETO_TRY(receipt, proposal ? script.release(*proposal) : script.submit(creation));
    Change sharing = script.changeOf({}, creation.title);
    for (const Outcome &outcome : receipt.outcomes)
        sharing.sets.push_back({outcome.address, outcome.namespaceId, kind::MakePublic{}});
    LETO_CHECK(
        submit(script.call, sharing, {.proposal = proposal ? &*proposal : nullptr, .consent = Consent::automatic()}));
    return *script.call.ledger.findById(receipt.outcomes.front().namespaceId);
}

/// With the organisation in front and the format behind, as Apollo puts them.
Result<std::string> fullNameOf(const NewNamespace &wanted, const AppDetails &app)
{
    if (std::ranges::count(NamespaceFormats, wanted.format) == 0)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The format must be properties, yaml, yml, json, xml or txt, not %1"),
                    inQuotes(wanted.format));
    std::string name = wanted.name;
    if (wanted.isPublic && wanted.isPrefixed && !app.orgId.empty())
        name.insert(0, app.orgId + '.');
    if (wanted.format != NamespaceFormats.front())
        name += '.' + wanted.format;
    else if (Address{.app = {}, .env = {}, .name = name}.documentKind())
        return fail(ErrorKind::Invalid, QObject::tr("%1 is the name of a document: give its suffix as the format"),
                    inQuotes(name));
    LETO_CHECK(validateName(name));
    return name;
}

Result<> requireFreeName(Ledger &ledger, const std::string &app, const std::string &name, bool isPublic)
{
    LETO_TRY(shared, livePublicNamespaces(ledger));
    if ((isPublic && sameName(name, DefaultNamespace))
        || !ledger.within({{isPublic ? "*" : app, "*", "*", name}}).empty()
        || std::ranges::any_of(shared, [&](const PublicNamespace &other) { return sameName(other.name, name); }))
        return fail(ErrorKind::Invalid, QObject::tr("There is a namespace named %1 already"), inQuotes(name));
    return {};
}

} // namespace

Result<std::vector<Environment>> listEnvironments(const ScriptCall &script)
{
    LETO_TRY(settings, visibleSettings(script.call));
    return std::move(settings.environments);
}

Result<std::vector<App>> listApps(const ScriptCall &script, Role role)
{
    std::map<std::string, const NamespaceInfo *> members;
    for (const NamespaceInfo *info : script.call.visibleWithin({})) {
        if (!info->deleted && script.call.may(role, *info))
            members.emplace(folded(info->address.app), info);
    }
    std::vector<App> apps;
    for (const auto &[name, member] : members) {
        LETO_TRY(details, store::loadOpenApp(script.database(), *member));
        apps.push_back({member->address.app, std::move(details), Time(std::chrono::microseconds(member->appEpoch))});
    }
    return apps;
}

Result<std::vector<NamespaceInfo>> namespacesWithin(const ScriptCall &script, const Scope &scope)
{
    LETO_TRY(catalog, handle(script.call, request::GetCatalog{scope}));
    return requireAnyWithin(script.call, catalog, scope);
}

Result<> createApp(const ScriptCall &script, const std::string &id, const AppDetails &details)
{
    // A token whose only role is on the new app has no environment in its catalog yet.
    LETO_TRY(environments, allEnvironments(script.call.ledger));
    std::vector<Address> addresses;
    for (const Environment &environment : environments) {
        if (Address address{id, environment.name}; script.call.may(Role::Release, Scope::of(address)))
            addresses.push_back(std::move(address));
    }
    if (addresses.empty()) {
        LETO_CHECK(script.call.require(Role::Release, Scope{{id}}));
        return fail(ErrorKind::Invalid,
                    QObject::tr("There is no environment to create the app in. Start letod with --env, or create it "
                                "with letoctl"));
    }
    LETO_TRY(change, creationOfAll(script, addresses));
    if (script.call.ledger.findUnder({id}))
        return fail(ErrorKind::Invalid, QObject::tr("%1 exists already"), id);
    LETO_TRY(member, submitCreation(script, change));
    return store::saveOpenApp(script.database(), member, details);
}

Result<Address> createCluster(const ScriptCall &script, const std::string &appId, const std::string &env,
                              const std::string &name)
{
    LETO_TRY(catalog, handle(script.call, request::GetCatalog{Scope{{appId}}}));
    LETO_TRY(namespaces, requireAnyWithin(script.call, catalog, {{appId}}));
    const Result<std::string> known = findEnvironmentName(script.call.ledger, env);
    const Address cluster{namespaces.front().address.app, known.value_or(env), name};
    std::vector<Address> addresses;
    for (const NamespaceInfo &info : namespaces) {
        if (!catalog.isOverride(info.address))
            addresses.push_back({cluster.app, cluster.env, name, info.address.name});
    }
    if (addresses.empty())
        addresses.push_back(cluster);
    LETO_TRY(change, creationOfAll(script, addresses));
    // Only a caller who may create the cluster learns which environments there are.
    LETO_CHECK(known);
    if (script.call.ledger.findUnder({cluster.app, cluster.env, name}))
        return fail(ErrorKind::Invalid, QObject::tr("%1 exists already"), cluster.app + '/' + cluster.env + '/' + name);
    LETO_TRY(made, submitCreation(script, change));
    return std::move(made.address);
}

Result<Address> createNamespace(const ScriptCall &script, const NewNamespace &wanted)
{
    LETO_TRY(namespaces, namespacesWithin(script, {{wanted.app}}));
    const std::string &app = namespaces.front().address.app;
    LETO_TRY(details, store::loadOpenApp(script.database(), namespaces.front()));
    LETO_TRY(name, fullNameOf(wanted, details));
    std::vector<Address> addresses;
    addresses.reserve(namespaces.size());
    for (const NamespaceInfo &info : namespaces)
        addresses.push_back({app, info.address.env, info.address.cluster, name});
    LETO_TRY(change, creationOfAll(script, addresses));
    if (wanted.isPublic)
        LETO_CHECK(script.call.require(Role::Admin, Scope{{app}}));
    LETO_CHECK(requireFreeName(script.call.ledger, app, name, wanted.isPublic));

    LETO_TRY(made, wanted.isPublic ? submitPublicCreation(script, change) : submitCreation(script, change));
    LETO_CHECK(store::saveOpenComment(script.database(), made, wanted.comment));
    return std::move(made.address);
}

} // namespace leto::service::open_api
