#include "core/api/open_handlers.h"
#include "core/api/open_json.h"
#include "core/service/delivery_handlers.h"
#include "core/service/handlers.h"
#include "core/service/public_namespaces.h"

#include <QStringList>

#include <set>

namespace leto::openapi {
namespace {

/// One namespace of each app on which the caller has the role.
std::vector<NamespaceInfo> appsWith(const OpenCall &open, Role role)
{
    std::map<std::string, NamespaceInfo> byName;
    for (const auto &[id, info] : open.call.ledger.namespaces()) {
        if (!info.deleted && open.call.may(role, info))
            byName.emplace(folded(info.address.app), info);
    }
    std::vector<NamespaceInfo> members;
    members.reserve(byName.size());
    for (auto &[name, info] : byName)
        members.push_back(std::move(info));
    return members;
}

Reply appsJson(const OpenCall &open, const std::vector<NamespaceInfo> &members)
{
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
    for (const NamespaceInfo &member : members) {
        LETO_TRY(app, store::loadOpenApp(open.database(), member));
        const std::string &id = member.address.app;
        json.beginObject().member("appId", id).member("name", app.name.empty() ? id : app.name);
        json.member("orgId", app.orgId).member("orgName", app.orgName);
        json.member("ownerName", app.ownerName).member("ownerEmail", app.ownerEmail);
        writeAuthorship(json, app.ownerName, Time(std::chrono::microseconds(member.appEpoch)));
        json.endObject();
    }
    return json.endArray().take();
}

/// The namespaces that the caller may view under the names in these parameters. There is at least one.
Result<std::vector<NamespaceInfo>> namespacesUnder(const OpenCall &open,
                                                   std::initializer_list<std::string_view> parameters)
{
    Scope scope;
    for (const std::string_view parameter : parameters) {
        LETO_TRY(name, open.parameters.name(parameter));
        scope.parts.push_back(std::move(name));
    }
    LETO_TRY(catalog, service::handle(open.call, request::GetCatalog{}));
    if (std::vector<NamespaceInfo> found = catalog.within(scope); !found.empty())
        return found;
    LETO_CHECK(open.call.require(Role::View, scope));
    return fail(ErrorKind::NotFound, QObject::tr("There is no namespace at %1"), scope.toString());
}

} // namespace

Reply listEnvironments(const OpenCall &open)
{
    LETO_TRY(catalog, service::handle(open.call, request::GetCatalog{}));
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
    for (const Environment &environment : catalog.environments)
        json.value(environment.name);
    return json.endArray().take();
}

Reply listOrganisations(const OpenCall &open)
{
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
    std::set<std::string> listed;
    for (const NamespaceInfo &member : appsWith(open, Role::View)) {
        LETO_TRY(app, store::loadOpenApp(open.database(), member));
        if (!app.orgId.empty() && listed.insert(app.orgId).second)
            json.beginObject().member("orgId", app.orgId).member("orgName", app.orgName).endObject();
    }
    return json.endArray().take();
}

Reply listApps(const OpenCall &open)
{
    LETO_TRY(list, open.parameters.text("appIds"));
    const QStringList wanted = toQString(folded(list)).remove(u' ').split(u',', Qt::SkipEmptyParts);
    std::vector<NamespaceInfo> members = appsWith(open, Role::View);
    std::erase_if(members, [&](const NamespaceInfo &member) {
        return !wanted.isEmpty() && !wanted.contains(toQString(folded(member.address.app)));
    });
    return appsJson(open, members);
}

Reply listAuthorisedApps(const OpenCall &open)
{
    return appsJson(open, appsWith(open, Role::Modify));
}

Reply listClusters(const OpenCall &open)
{
    LETO_TRY(namespaces, namespacesUnder(open, {"appId"}));
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
    // They come sorted by environment and cluster.
    const Address *last = nullptr;
    for (const NamespaceInfo &info : namespaces) {
        const bool opensEnvironment = !last || !sameName(last->env, info.address.env);
        if (opensEnvironment && last)
            json.endArray().endObject();
        if (opensEnvironment)
            json.beginObject().member("env", info.address.env).key("clusters").beginArray();
        if (opensEnvironment || !sameName(last->cluster, info.address.cluster))
            json.value(info.address.cluster);
        last = &info.address;
    }
    return json.endArray().endObject().endArray().take();
}

Reply getCluster(const OpenCall &open)
{
    LETO_TRY(namespaces, namespacesUnder(open, {"appId", "env", "clusterName"}));
    const Address &address = namespaces.front().address;
    JsonWriter json(JsonStyle::Compact);
    return json.beginObject().member("appId", address.app).member("name", address.cluster).endObject().take();
}

Reply namespaceJson(const OpenCall &open, const Draft &draft)
{
    const NamespaceInfo &info = draft.target().info;
    const std::string &name = info.address.name;
    LETO_TRY(withItems, open.parameters.flag("fillItemDetail", true));
    LETO_TRY(items, withItems ? draft.items() : Result<Snapshot>());
    LETO_TRY(comment, store::loadOpenComment(open.database(), info));
    LETO_TRY(shared, service::livePublicNamespaces(open.call.ledger));
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("appId", info.address.app).member("clusterName", draft.target().clusterName());
    json.member("namespaceName", name).member("comment", comment);
    json.member("format", info.address.documentKind() ? folded(name.substr(name.rfind('.') + 1)) : "properties");
    json.member("isPublic",
                std::ranges::any_of(shared, [&](const PublicNamespace &other) { return sameName(other.name, name); }));
    json.key("items").beginArray();
    for (const Row &row : items)
        writeItem(json, row);
    return json.endArray().endObject().take();
}

Reply listNamespaces(const OpenCall &open)
{
    LETO_TRY(namespaces, namespacesUnder(open, {"appId", "env", "clusterName"}));
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
    for (const NamespaceInfo &info : namespaces) {
        LETO_TRY(draft, Draft::load(open, {info}));
        LETO_TRY(text, namespaceJson(open, draft));
        json.raw(text);
    }
    return json.endArray().take();
}

Reply getNamespace(const OpenCall &open)
{
    LETO_TRY(draft, Draft::named(open, Role::View));
    return namespaceJson(open, draft);
}

/// Apollo locks a namespace for whoever edited its shared working copy. Here each token has its own.
Reply getLock(const OpenCall &open)
{
    LETO_TRY(target, open.target(Role::View));
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("namespaceName", target.info.address.name).member("isLocked", false);
    return json.endObject().take();
}

Reply countInstances(const OpenCall &open)
{
    LETO_TRY(target, open.target(Role::View));
    LETO_TRY(delivery, service::handle(open.call, request::ListInstances{target.info.id}));
    return std::to_string(delivery.instances.size());
}

} // namespace leto::openapi
