#pragma once

#include "core/client/apollo/portal.h"

namespace leto::portal {

/// Told of each release as it is made, also when the submit fails later.
using ReleaseHandler = std::function<void(const Address &, const Published &)>;

/// Merges, writes, checks the working copies, and then releases and checks each namespace. After a failure it takes
/// back what it wrote and has not released, and the error says what is left.
Result<Receipt> submit(Portal &portal, const request::Submit &request, const ReleaseHandler &onRelease);

} // namespace leto::portal
