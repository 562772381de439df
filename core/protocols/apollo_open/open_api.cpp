#include "core/protocols/apollo_open/open_api.h"

#include "core/model/change/validate.h"
#include "core/protocols/apollo_open/open_handlers.h"
#include "core/service/catalog/known_environments.h"
#include "core/service/core.h"
#include "core/service/open_api/script_service.h"
#include "core/wire/encode.h"

namespace leto::openapi {
namespace {

/// A value and a comment of the largest size, with every character escaped.
constexpr std::size_t ItemBodyBytes = 6 * (limits::ValueBytes + limits::CommentBytes) + limits::MiB;

struct OpenRoute {
    std::string_view method;
    std::string path;
    Reply (*answer)(const OpenCall &);
    /// The member or parameter in which a write must name the person it is for.
    std::string_view actor{};
    /// Reads of many items keep out of the way of quick ones.
    request::Lane lane = method == "GET" ? request::Lane::SlowRead : request::Lane::Write;
};

std::vector<OpenRoute> openRoutes()
{
    constexpr std::string_view Creator = "dataChangeCreatedBy";
    const std::string clusters = "/envs/{env}/apps/{appId}/clusters";
    const std::string one = clusters + "/{clusterName}/namespaces/{namespaceName}";
    const std::string branch = one + "/branches/{branchName}";
    std::vector<OpenRoute> routes{
        {"GET", "/envs", listEnvironments},
        {"GET", "/organizations", listOrganisations},
        {"GET", "/apps", listApps},
        {"POST", "/apps", createApp, "ownerName"},
        {"GET", "/apps/authorized", listAuthorisedApps},
        {"GET", "/apps/{appId}/envclusters", listClusters},
        {"POST", "/apps/{appId}/appnamespaces", createNamespace, Creator},
        {"POST", clusters, createCluster, Creator},
        {"GET", clusters + "/{clusterName}", getCluster},
        {"GET", clusters + "/{clusterName}/namespaces", listNamespaces},
        {"GET", one, getNamespace},
        {"GET", one + "/lock", getLock, {}, request::Lane::Read},
        {"GET", one + "/instances", countInstances},
        {"GET", one + "/items", listItems},
        {"POST", one + "/items", createItem, Creator},
        {"POST", one + "/releases", createRelease, "releasedBy"},
        {"GET", one + "/releases/latest", getLatestRelease},
        {"PUT", "/envs/{env}/releases/{releaseId}/rollback", rollBack, "operator"},
        {"GET", one + "/branches", getBranch},
        {"POST", one + "/branches", createBranch, "operator"},
        {"DELETE", branch, deleteBranch, "operator"},
        {"GET", branch + "/rules", getRules},
        {"PUT", branch + "/rules", setRules, "operator"},
        {"POST", branch + "/releases", createRelease, "releasedBy"},
        {"POST", branch + "/gray-del-releases", createRelease, "releasedBy"},
        {"POST", branch + "/merge", mergeBranch, "releasedBy"},
    };
    for (const std::string &item : {one + "/items/{key}", one + "/encodedItems/{encodedKey}"}) {
        routes.push_back({"GET", item, getItem, {}, request::Lane::Read});
        routes.push_back({"PUT", item, updateItem, "dataChangeLastModifiedBy"});
        routes.push_back({"DELETE", item, deleteItem, "operator"});
    }
    return routes;
}

struct OpenRequest {
    Fields parameters;
    Fields body;
    std::string actor{};
};

Result<std::string> actorOf(const OpenRoute &route, const OpenRequest &request)
{
    LETO_TRY(app, route.answer == createApp ? request.body.object("app") : Result<Fields>());
    const Fields &source = route.actor == "operator" ? request.parameters
        : route.answer == createApp                  ? app
                                                     : request.body;
    const bool onlyCreates = route.answer == updateItem && !source.has(route.actor);
    const std::string_view member =
        onlyCreates && source.has("dataChangeCreatedBy") ? "dataChangeCreatedBy" : route.actor;
    LETO_TRY(actor, source.required(member));
    LETO_CHECK(validateLabel(toQString(member), actor, limits::NameCharacters));
    if (std::ranges::any_of(toQString(actor), [](QChar c) { return !c.isPrint() && !c.isSurrogate(); }))
        return fail(ErrorKind::Invalid, QObject::tr("%1 holds a character that cannot be printed"), member);
    return std::move(actor);
}

Result<OpenRequest> readRequest(const OpenRoute &route, const Routed &routed)
{
    // The first of a name stays, so a query cannot stand in for a part of the path.
    boost::json::object parameters;
    for (const auto &[name, value] : routed.parameters)
        parameters.emplace(name, value);
    for (const auto &[name, value] : wire::parseQuery(routed.request.query())) {
        if (name != "branchName" && name != "encodedKey")
            parameters.emplace(name, value);
    }
    LETO_TRY(body, Fields::parse(routed.request.body));
    OpenRequest request{Fields(std::move(parameters)), std::move(body)};
    if (!route.actor.empty()) {
        LETO_TRY(actor, actorOf(route, request));
        request.actor = std::move(actor);
    }
    return request;
}

http::Response responseOf(Reply reply)
{
    if (reply)
        return http::jsonResponse(std::move(*reply));
    http::Response response = http::errorResponse(reply.error());
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("status", response.status).member("message", reply.error().message);
    response.body = std::make_shared<const std::string>(json.endObject().take());
    return response;
}

void answerOpenRequest(Core &core, calls::ScriptService &scripts, const OpenRoute &route, Routed routed)
{
    // A fault in the request is reported only to a caller who is authenticated.
    const auto request = std::make_shared<const Result<OpenRequest>>(readRequest(route, routed));
    routed.caller.onBehalfOf = *request ? (*request)->actor : "";
    core.run(
        *request ? route.lane : request::Lane::Read, routed.caller,
        [&scripts, answer = route.answer, request](Call &call) -> Reply {
            if (!*request)
                return Failure(request->error());
            LETO_TRY(named, (*request)->parameters.text("env"));
            LETO_TRY(env, service::resolveAsApollo(call.ledger, named));
            const Fields parameters = (*request)->parameters.with("env", env);
            return answer({scripts.scriptCall(call), parameters, (*request)->body});
        },
        [exchange = routed.exchange](Reply reply) { exchange->respond(responseOf(std::move(reply))); });
}

} // namespace
} // namespace leto::openapi

namespace leto {

OpenApi::OpenApi(Core &core, CacheBudget budget)
    : m_core(core), m_scripts(std::make_unique<service::open_api::ScriptService>(core, budget))
{
}

OpenApi::~OpenApi() = default;

std::vector<Endpoint> OpenApi::endpoints()
{
    std::vector<Endpoint> all;
    for (const openapi::OpenRoute &route : openapi::openRoutes()) {
        const bool takesItem = route.answer == openapi::createItem || route.answer == openapi::updateItem;
        const std::size_t bodyLimit = takesItem ? openapi::ItemBodyBytes : limits::MiB;
        all.push_back(
            {route.method, "/openapi/v1" + route.path, Credential::Bearer, bodyLimit, [this, route](Routed routed) {
                 openapi::answerOpenRequest(m_core, *m_scripts, route, std::move(routed));
             }});
    }
    return all;
}

void OpenApi::tick()
{
    m_scripts->tick();
}

} // namespace leto
