#pragma once

#include "core/model/requests/served_requests.h"
#include "core/service/call.h"

namespace leto::service {

Result<std::optional<Gray>> handle(Call &call, const request::GetGray &request);
Result<> handle(Call &call, const request::SetPublic &request);
Result<std::optional<NamespaceState>> handle(Call &call, const request::ReadInherited &request);
Result<NamespaceState> handle(Call &call, const request::ReadServed &request);

} // namespace leto::service
