#pragma once

#include "core/model/requests/requests.h"

/// Where each request goes in Leto's HTTP API. The server and the remote backend both work from this table, and
/// docs/openapi.yaml describes it.
///
/// A member named in the path goes there. A member `change` is the body, as a plan. The others are a JSON body for POST
/// and PUT, unless the body is a plan, and otherwise the query.
namespace leto::wire {

struct Route {
    std::string_view method;
    std::string_view path;
};

inline constexpr std::string_view Prefix = "/api/v1";
/// Held until what the caller may view differs from the tag `after`; answers {"tag"}.
inline constexpr Route FeedRoute{"GET", "/feed"};

template<typename Request>
inline constexpr Route RouteOf = Request::MissingRoute;

#define LETO_ROUTE(Request, method, path)                                                                              \
    template<>                                                                                                         \
    inline constexpr Route RouteOf<request::Request>                                                                   \
    {                                                                                                                  \
        method, path                                                                                                   \
    }

LETO_ROUTE(GetCatalog, "GET", "/catalog");
LETO_ROUTE(ReadNamespace, "GET", "/namespaces/{namespaceId}");
LETO_ROUTE(ListHistory, "GET", "/namespaces/{namespaceId}/releases");
LETO_ROUTE(GetChanges, "GET", "/namespaces/{namespaceId}/releases/{release}");
LETO_ROUTE(PreviewChange, "POST", "/previews");
LETO_ROUTE(Submit, "POST", "/changes");
LETO_ROUTE(ListMarks, "GET", "/marks");
LETO_ROUTE(ChangeMarks, "POST", "/marks");
LETO_ROUTE(SetEnvironments, "PUT", "/environments");
LETO_ROUTE(Propose, "POST", "/proposals");
LETO_ROUTE(ReviseProposal, "PUT", "/proposals/{id}");
LETO_ROUTE(ListProposals, "GET", "/proposals");
LETO_ROUTE(GetProposal, "GET", "/proposals/{id}");
LETO_ROUTE(ReviewProposal, "POST", "/proposals/{id}/reviews");
LETO_ROUTE(ReleaseProposal, "POST", "/proposals/{id}/release");
LETO_ROUTE(ListAudit, "GET", "/audit");
LETO_ROUTE(ListLocks, "GET", "/locks");

template<typename Request>
concept CarriesChange = requires(Request request) { request.change; };

} // namespace leto::wire
