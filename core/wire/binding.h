#pragma once

#include "core/formats/plan/plan.h"
#include "core/wire/decode.h"
#include "core/wire/routes.h"

/// Between a request and the path, query and body of its HTTP form, as routes.h describes.
namespace leto::wire {

/// Decoded names and values, from a path or a query.
using Parameters = std::vector<std::pair<std::string, std::string>>;

/// The values of the {names} in `pattern`, or nothing if the path does not fit it.
std::optional<Parameters> matchPath(std::string_view pattern, std::string_view path);
/// Reads a form-encoded query, in which + is a space.
Parameters parseQuery(std::string_view query);

struct HttpForm {
    std::string_view method;
    /// The path and query.
    std::string target;
    std::string body{};
};

/// Each member is given as its name and its JSON.
HttpForm distributeMembers(const Route &route, const Parameters &members, std::optional<std::string> plan);
/// One object of the parameters and, unless it is empty, the JSON body.
Result<boost::json::value> gatherMembers(const Parameters &parameters, std::string_view body);

template<typename Request>
HttpForm toHttp(const Request &request)
{
    Parameters members;
    forEachMember(request,
                  [&](std::string_view name, const auto &member) { members.emplace_back(name, toJson(member)); });
    if constexpr (CarriesChange<Request>)
        return distributeMembers(RouteOf<Request>, members, writePlan(request.change, JsonStyle::Compact));
    else
        return distributeMembers(RouteOf<Request>, members, std::nullopt);
}

template<typename Request>
Result<Request> fromHttp(const Parameters &parameters, std::string_view body)
{
    Request request{};
    if constexpr (CarriesChange<Request>) {
        LETO_TRY(change, readPlan(std::exchange(body, {})));
        request.change = std::move(change);
    }
    LETO_TRY(members, gatherMembers(parameters, body));
    LETO_CHECK(decode(members, request, Strictness::Request));
    return request;
}

} // namespace leto::wire
