#include "core/protocols/apollo_open/open_handlers.h"
#include "core/protocols/apollo_open/open_json.h"
#include "core/service/open_api/apps.h"

#include <QStringList>

#include <set>

namespace leto::openapi {
namespace {

std::string appsJson(const std::vector<calls::App> &apps)
{
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
    for (const auto &[id, details, created] : apps) {
        json.beginObject().member("appId", id).member("name", details.name.empty() ? id : details.name);
        json.member("orgId", details.orgId).member("orgName", details.orgName);
        json.member("ownerName", details.ownerName).member("ownerEmail", details.ownerEmail);
        writeAuthorship(json, details.ownerName, created);
        json.endObject();
    }
    return json.endArray().take();
}

/// The app that the path names, and the body if it names one.
Result<std::string> appInPathAndBody(const OpenCall &open)
{
    LETO_TRY(app, open.parameters.name("appId"));
    LETO_TRY(inBody, open.body.text("appId"));
    if (!inBody.empty() && !sameName(inBody, app))
        return fail(ErrorKind::Invalid, QObject::tr("The path names the app %1, and the body %2"), inQuotes(app),
                    inQuotes(inBody));
    return std::move(app);
}

} // namespace

Reply listEnvironments(const OpenCall &open)
{
    LETO_TRY(environments, calls::listEnvironments(open.script));
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
    for (const Environment &environment : environments)
        json.value(environment.name);
    return json.endArray().take();
}

Reply listOrganisations(const OpenCall &open)
{
    LETO_TRY(apps, calls::listApps(open.script, Role::View));
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
    std::set<std::string> listed;
    for (const calls::App &app : apps) {
        if (!app.details.orgId.empty() && listed.insert(app.details.orgId).second)
            json.beginObject().member("orgId", app.details.orgId).member("orgName", app.details.orgName).endObject();
    }
    return json.endArray().take();
}

Reply listApps(const OpenCall &open)
{
    LETO_TRY(list, open.parameters.text("appIds"));
    const QStringList wanted = toQString(folded(list)).remove(u' ').split(u',', Qt::SkipEmptyParts);
    LETO_TRY(apps, calls::listApps(open.script, Role::View));
    std::erase_if(
        apps, [&](const calls::App &app) { return !wanted.isEmpty() && !wanted.contains(toQString(folded(app.id))); });
    return appsJson(apps);
}

Reply listAuthorisedApps(const OpenCall &open)
{
    LETO_TRY(apps, calls::listApps(open.script, Role::Modify));
    return appsJson(apps);
}

Reply listClusters(const OpenCall &open)
{
    LETO_TRY(scope, open.scope({"appId"}));
    LETO_TRY(namespaces, calls::namespacesWithin(open.script, scope));
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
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
    LETO_TRY(scope, open.scope({"appId", "env", "clusterName"}));
    LETO_TRY(namespaces, calls::namespacesWithin(open.script, scope));
    const Address &address = namespaces.front().address;
    JsonWriter json(JsonStyle::Compact);
    return json.beginObject().member("appId", address.app).member("name", address.cluster).endObject().take();
}

Reply createApp(const OpenCall &open)
{
    LETO_TRY(app, open.body.object("app"));
    LETO_TRY(id, app.name("appId"));
    LETO_TRY(name, app.label("name"));
    LETO_TRY(orgId, app.label("orgId"));
    LETO_TRY(orgName, app.label("orgName"));
    LETO_TRY(ownerName, app.label("ownerName"));
    LETO_TRY(ownerEmail, app.label("ownerEmail"));
    LETO_CHECK(calls::createApp(open.script, id, {name, orgId, orgName, ownerName, ownerEmail}));
    return {};
}

Reply createCluster(const OpenCall &open)
{
    LETO_TRY(env, open.parameters.name("env"));
    LETO_TRY(name, open.body.name("name"));
    LETO_TRY(app, appInPathAndBody(open));
    LETO_TRY(made, calls::createCluster(open.script, app, env, name));
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("appId", made.app).member("name", made.cluster);
    writeAuthorship(json, open.script.actor(), currentTime());
    return json.endObject().take();
}

Reply createNamespace(const OpenCall &open)
{
    LETO_TRY(app, appInPathAndBody(open));
    LETO_TRY(name, open.body.name("name"));
    LETO_TRY(given, open.body.label("format"));
    const std::string format = given.empty() ? "properties" : folded(given);
    LETO_TRY(comment, open.body.label("comment"));
    LETO_TRY(isPublic, open.body.flag("isPublic", false));
    LETO_TRY(isPrefixed, open.body.flag("appendNamespacePrefix", true));
    LETO_TRY(made, calls::createNamespace(open.script, {app, name, format, comment, isPublic, isPrefixed}));
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("appId", made.app).member("name", made.name).member("format", format);
    json.member("isPublic", isPublic).member("comment", comment);
    writeAuthorship(json, open.script.actor(), currentTime());
    return json.endObject().take();
}

} // namespace leto::openapi
