#pragma once

#include "core/model/delivery_requests.h"
#include "core/service/call.h"

namespace leto::service {

Result<IssuedAccessKey> handle(Call &call, const request::CreateAccessKey &request);
Result<std::vector<AccessKey>> handle(Call &call, const request::ListAccessKeys &request);
Result<> handle(Call &call, const request::SetAccessKeyMode &request);
Result<> handle(Call &call, const request::DeleteAccessKey &request);

/// These two know what the servers have saved, which they do within seconds of a change.
Result<Delivery> handle(Call &call, const request::ListInstances &request);
Result<std::vector<Instance>> handle(Call &call, const request::ListAppInstances &request);

} // namespace leto::service
