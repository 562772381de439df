#include "core/protocols/router.h"

namespace leto {

RouteMatch findRoute(std::span<const Endpoint> endpoints, const http::Request &request)
{
    const std::string_view method = request.method == "HEAD" ? std::string_view("GET") : request.method;
    const std::string_view path = request.path();
    RouteMatch match;
    for (const Endpoint &endpoint : endpoints) {
        auto parameters = wire::matchPath(endpoint.path, path);
        if (parameters && endpoint.method == method)
            return {&endpoint, std::move(*parameters)};
        if (parameters)
            match.allowed.append(match.allowed.empty() ? "" : ", ").append(endpoint.method);
    }
    return match;
}

} // namespace leto
