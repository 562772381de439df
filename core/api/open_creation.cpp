#include "core/api/open_handlers.h"
#include "core/api/open_json.h"
#include "core/model/compose.h"
#include "core/service/handlers.h"
#include "core/service/known_environments.h"
#include "core/service/public_namespaces.h"
#include "core/service/sharing_handlers.h"

#include <set>

// In Apollo an app is in every environment, and a namespace in every cluster. Here they are made in all of those in
// which the caller may release.
namespace leto::openapi {
namespace {

constexpr std::array<std::string_view, 6> NamespaceFormats{"properties", "yaml", "yml", "json", "xml", "txt"};

/// Those of the addresses that the caller may create, each once; a refusal if that is none. There must be some.
Result<Change> creationOfAll(const OpenCall &open, const std::vector<Address> &addresses)
{
    std::set<std::string> seen;
    std::vector<ItemChangeSet> sets;
    for (const Address &address : addresses) {
        if (open.call.may(Role::Release, Scope::of(address)) && seen.insert(folded(address.toString())).second)
            sets.push_back(creationOf(address));
    }
    if (sets.empty())
        LETO_CHECK(open.call.require(Role::Release, Scope::of(addresses.front())));
    return open.changeOf(std::move(sets));
}

/// Returns one of the new namespaces.
Result<NamespaceInfo> submitCreation(const OpenCall &open, const Change &change)
{
    LETO_TRY(receipt, open.submit(change));
    return *open.call.ledger.findById(receipt.outcomes.front().namespaceId);
}

/// The namespaces that the caller may view of the app that the path names, and the body if it names one.
Result<std::vector<NamespaceInfo>> namespacesOfApp(const OpenCall &open, const Catalog &catalog)
{
    LETO_TRY(app, open.parameters.name("appId"));
    LETO_TRY(inBody, open.body.text("appId"));
    if (!inBody.empty() && !sameName(inBody, app))
        return fail(ErrorKind::Invalid, QObject::tr("The path names the app %1, and the body %2"), inQuotes(app),
                    inQuotes(inBody));
    if (std::vector<NamespaceInfo> found = catalog.within({{app}}); !found.empty())
        return found;
    LETO_CHECK(open.call.require(Role::View, Scope{{app}}));
    return fail(ErrorKind::NotFound, QObject::tr("There is no namespace at %1"), app);
}

Result<store::OpenApp> appInBody(const Fields &app)
{
    LETO_TRY(name, app.label("name"));
    LETO_TRY(orgId, app.label("orgId"));
    LETO_TRY(orgName, app.label("orgName"));
    LETO_TRY(ownerName, app.label("ownerName"));
    LETO_TRY(ownerEmail, app.label("ownerEmail"));
    return store::OpenApp{name, orgId, orgName, ownerName, ownerEmail};
}

/// With the organisation in front and the format behind, as Apollo puts them.
Result<std::string> fullNameInBody(const OpenCall &open, const NamespaceInfo &member, const std::string &format,
                                   bool isPublic)
{
    LETO_TRY(name, open.body.name("name"));
    LETO_TRY(isPrefixed, open.body.flag("appendNamespacePrefix", true));
    LETO_TRY(app, store::loadOpenApp(open.database(), member));
    if (std::ranges::count(NamespaceFormats, format) == 0)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The format must be properties, yaml, yml, json, xml or txt, not %1"),
                    inQuotes(format));
    if (isPublic && isPrefixed && !app.orgId.empty())
        name.insert(0, app.orgId + '.');
    if (format != NamespaceFormats.front())
        name += '.' + format;
    else if (Address{.app = {}, .env = {}, .name = name}.documentKind())
        return fail(ErrorKind::Invalid, QObject::tr("%1 is the name of a document: give its suffix as the format"),
                    inQuotes(name));
    LETO_CHECK(validateName(name));
    return std::move(name);
}

Result<> requireFreeName(const OpenCall &open, const std::string &app, const std::string &name, bool isPublic)
{
    LETO_TRY(shared, service::livePublicNamespaces(open.call.ledger));
    const auto clashes = [&](const auto &known) {
        const NamespaceInfo &info = known.second;
        return !info.deleted && sameName(info.address.name, name) && (isPublic || sameName(info.address.app, app));
    };
    if ((isPublic && sameName(name, DefaultNamespace)) || std::ranges::any_of(open.call.ledger.namespaces(), clashes)
        || std::ranges::any_of(shared, [&](const PublicNamespace &other) { return sameName(other.name, name); }))
        return fail(ErrorKind::Invalid, QObject::tr("There is a namespace named %1 already"), inQuotes(name));
    return {};
}

} // namespace

Reply createApp(const OpenCall &open)
{
    LETO_TRY(fields, open.body.object("app"));
    LETO_TRY(id, fields.name("appId"));
    LETO_TRY(app, appInBody(fields));
    // A token whose only role is on the new app has no environment in its catalog yet.
    LETO_TRY(environments, service::allEnvironments(open.call.ledger));
    std::vector<Address> addresses;
    for (const Environment &environment : environments) {
        if (Address address{id, environment.name}; open.call.may(Role::Release, Scope::of(address)))
            addresses.push_back(std::move(address));
    }
    if (addresses.empty()) {
        LETO_CHECK(open.call.require(Role::Release, Scope{{id}}));
        return fail(ErrorKind::Invalid,
                    QObject::tr("There is no environment to create the app in. Start letod with --env, or create it "
                                "with letoctl"));
    }
    LETO_TRY(change, creationOfAll(open, addresses));
    if (open.call.ledger.findUnder({id}))
        return fail(ErrorKind::Invalid, QObject::tr("%1 exists already"), id);
    LETO_TRY(member, submitCreation(open, change));
    LETO_CHECK(store::saveOpenApp(open.database(), member, app));
    return {};
}

Reply createCluster(const OpenCall &open)
{
    LETO_TRY(env, open.parameters.name("env"));
    LETO_TRY(name, open.body.name("name"));
    LETO_TRY(catalog, service::handle(open.call, request::GetCatalog{}));
    LETO_TRY(namespaces, namespacesOfApp(open, catalog));
    const std::string &app = namespaces.front().address.app;
    const Result<std::string> known = service::findEnvironmentName(open.call.ledger, env);
    env = known.value_or(env);
    std::vector<Address> addresses;
    for (const NamespaceInfo &info : namespaces) {
        if (!catalog.isOverride(info.address))
            addresses.push_back({app, env, name, info.address.name});
    }
    if (addresses.empty())
        addresses.push_back({app, env, name});
    LETO_TRY(change, creationOfAll(open, addresses));
    // Only a caller who may create the cluster learns which environments there are.
    LETO_CHECK(known);
    if (open.call.ledger.findUnder({app, env, name}))
        return fail(ErrorKind::Invalid, QObject::tr("%1 exists already"), app + '/' + env + '/' + name);
    LETO_CHECK(submitCreation(open, change));
    JsonWriter json(JsonStyle::Compact);
    writeAuthorship(json.beginObject().member("appId", app).member("name", name), open.actor(), open.call.now);
    return json.endObject().take();
}

Reply createNamespace(const OpenCall &open)
{
    LETO_TRY(catalog, service::handle(open.call, request::GetCatalog{}));
    LETO_TRY(namespaces, namespacesOfApp(open, catalog));
    const std::string &app = namespaces.front().address.app;
    LETO_TRY(given, open.body.label("format"));
    const std::string format = given.empty() ? std::string(NamespaceFormats.front()) : folded(given);
    LETO_TRY(comment, open.body.label("comment"));
    LETO_TRY(isPublic, open.body.flag("isPublic", false));
    LETO_TRY(name, fullNameInBody(open, namespaces.front(), format, isPublic));
    std::vector<Address> addresses;
    addresses.reserve(namespaces.size());
    for (const NamespaceInfo &info : namespaces)
        addresses.push_back({app, info.address.env, info.address.cluster, name});
    LETO_TRY(change, creationOfAll(open, addresses));
    // All that SetPublic checks is checked here, before the first write.
    if (isPublic)
        LETO_CHECK(open.call.require(Role::Admin, Scope{{app}}));
    LETO_CHECK(requireFreeName(open, app, name, isPublic));

    LETO_TRY(made, submitCreation(open, change));
    if (isPublic)
        LETO_CHECK(service::handle(open.call, request::SetPublic{app, name, true, Consent::automatic()}));
    LETO_CHECK(store::saveOpenComment(open.database(), made, comment));
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("appId", app).member("name", name).member("format", format);
    json.member("isPublic", isPublic).member("comment", comment);
    writeAuthorship(json, open.actor(), open.call.now);
    return json.endObject().take();
}

} // namespace leto::openapi
