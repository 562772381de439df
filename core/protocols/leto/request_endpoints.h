#pragma once

#include "core/identity/sign_on.h"
#include "core/protocols/router.h"
#include "core/service/core.h"

namespace leto {

class InstanceTracker;

/// An endpoint for each of request::All, which decodes it, hands it to the core and encodes the result.
std::vector<Endpoint> requestEndpoints(Core &core, SignOn &signOn, const InstanceTracker &instances);

} // namespace leto
