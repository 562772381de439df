#pragma once

#include "core/service/call.h"

namespace leto::service {

/// The caller's catalog without its namespaces. For one who may view everything, it does not read them.
Result<Catalog> visibleSettings(Call &call);

} // namespace leto::service
