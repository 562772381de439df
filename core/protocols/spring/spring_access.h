#pragma once

#include "core/protocols/apollo_config/client_call.h"
#include "core/protocols/apollo_config/network_policy.h"
#include "core/protocols/spring/profiles.h"

namespace leto::spring {

/// Who asks, and for what.
struct Admitted {
    Profiles profiles{};
    /// The one environment, beside `default`, that it may read.
    std::string env{DefaultEnvironment};
    /// How its profiles spell that; empty if they do not name it.
    std::string envProfile{};
    /// 0 if it has none.
    std::int64_t accessKey = 0;
    std::shared_ptr<const DeliveryView::Environments> environments{};
};

/// By the access key that is the request's Basic password. It fails with ErrorKind::Unavailable if that may be a key
/// which the server could not open. No refusal depends on which namespaces exist.
Result<Admitted> admit(const http::Request &request, const ClientCall &call, const DeliveryView &view,
                       const NetworkPolicy &policy);

Failure refuseProfile(std::string_view profile, std::string_view env);

} // namespace leto::spring
