#pragma once

#include "core/model/requests/upkeep_requests.h"
#include "core/service/call.h"

namespace leto::service {

Result<CheckReport> handle(Call &call, const request::CheckStore &request);

} // namespace leto::service
