#pragma once

#include "core/protocols/http.h"
#include "core/service/call.h"
#include "core/wire/binding.h"

namespace leto {

/// A request that has found its route.
struct Routed {
    http::Request request;
    /// From the path.
    wire::Parameters parameters;
    Caller caller;
    http::ExchangePtr exchange;
};

/// A route for browsers takes its token from a cookie, and answers a stranger itself.
enum class Credential { None, Bearer, Cookie };

struct Endpoint {
    std::string_view method;
    /// With {names} for the parts that vary.
    std::string path;
    Credential credential = Credential::Bearer;
    std::size_t bodyLimit = 0;
    /// Must not block: it may run on the network thread.
    std::function<void(Routed)> handler;
};

struct RouteMatch {
    /// Null if there is none.
    const Endpoint *endpoint = nullptr;
    wire::Parameters parameters{};
    /// The methods that the path does have, if it lacks this one.
    std::string allowed{};
};

/// HEAD finds the route of GET.
RouteMatch findRoute(std::span<const Endpoint> endpoints, const http::Request &request);

} // namespace leto
