#include "core/protocols/leto/request_endpoints.h"

#include "core/service/dispatch.h"
#include "core/wire/all_routes.h"

namespace leto {
namespace {

template<typename T>
http::Response toResponse(const Result<T> &result)
{
    if (!result)
        return http::errorResponse(result.error());
    if constexpr (std::is_void_v<T>)
        return http::jsonResponse("{}");
    else
        return http::jsonResponse(wire::toJson(*result));
}

/// These take no credential.
template<typename Request>
concept SignsIn = requires(SignOn &signOn, Caller caller, Request request) { signOn.handle(caller, request, nullptr); };

template<typename Request>
void answerRequest(Core &core, SignOn &signOn, const InstanceTracker &instances, Routed routed)
{
    std::ranges::move(wire::parseQuery(routed.request.query()), std::back_inserter(routed.parameters));
    Result<Request> request = wire::fromHttp<Request>(routed.parameters, routed.request.body);
    if (!request)
        return routed.exchange->respond(http::errorResponse(request.error()));
    const auto done = [exchange = routed.exchange](const request::ResultOf<Request> &result) {
        exchange->respond(toResponse(result));
    };
    if constexpr (std::same_as<Request, request::ListInstances> || std::same_as<Request, request::ListAppInstances>)
        core.run(
            Request::traits.lane, routed.caller,
            [asked = std::move(*request), &instances](Call &call) { return service::handle(call, asked, &instances); },
            done);
    else if constexpr (SignsIn<Request>)
        signOn.handle(routed.caller, *request, done);
    else
        core.handle(routed.caller, std::move(*request), done);
}

} // namespace

std::vector<Endpoint> requestEndpoints(Core &core, SignOn &signOn, const InstanceTracker &instances)
{
    using namespace boost::mp11;
    std::vector<Endpoint> endpoints;
    mp_for_each<mp_transform<mp_identity, request::All>>([&]<typename Request>(mp_identity<Request>) {
        constexpr wire::Route Route = wire::RouteOf<Request>;
        static_assert((Route.method == "GET") == (Request::traits.bodyLimit == 0));
        static_assert(!wire::CarriesChange<Request> || Request::traits.bodyLimit == limits::ChangeBytes);
        endpoints.push_back({Route.method, std::string(wire::Prefix).append(Route.path),
                             SignsIn<Request> ? Credential::None : Credential::Bearer, Request::traits.bodyLimit,
                             [&core, &signOn, &instances](Routed routed) {
                                 answerRequest<Request>(core, signOn, instances, std::move(routed));
                             }});
    });
    return endpoints;
}

} // namespace leto
