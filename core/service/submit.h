#pragma once

#include "core/service/call.h"

namespace leto::service {

Result<Preview> preview(Call &call, const Change &change);

/// Merges a change with the current releases and writes the result, whole or not at all.
Result<Receipt> submit(Call &call, const Change &change);

} // namespace leto::service
