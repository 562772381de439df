#pragma once

#include "core/protocols/apollo_config/client_call.h"
#include "core/protocols/apollo_config/network_policy.h"
#include "core/service/delivery/delivery_view.h"

/// Who may read as an application.
namespace leto {

/// The id of the access key that signed the request, or 0 if it may go without. A refusal says how to get in, and does
/// not depend on which namespaces exist.
Result<std::int64_t> admitReader(const http::Request &request, const ClientCall &call, const Gate &gate,
                                 const NetworkPolicy &policy, Time now);

} // namespace leto
