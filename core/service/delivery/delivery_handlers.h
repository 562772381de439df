#pragma once

#include "core/model/requests/delivery_requests.h"
#include "core/service/call.h"

namespace leto {
class InstanceTracker;
}

namespace leto::service {

Result<IssuedAccessKey> handle(Call &call, const request::CreateAccessKey &request);
Result<AccessKey> handle(Call &call, const request::ApproveAccessKey &request);
Result<std::vector<AccessKey>> handle(Call &call, const request::ListAccessKeys &request);
Result<> handle(Call &call, const request::SetAccessKeyMode &request);
Result<> handle(Call &call, const request::DeleteAccessKey &request);

/// These two know what the servers have saved, which they do within seconds of a change, and what `live` has seen.
Result<Delivery> handle(Call &call, const request::ListInstances &request, const InstanceTracker *live = nullptr);
Result<std::vector<Instance>> handle(Call &call, const request::ListAppInstances &request,
                                     const InstanceTracker *live = nullptr);

/// The other apps whose instances ask for that name in that environment, each once. It checks no right.
Result<std::vector<std::string>> appsSeenReading(Call &call, const Address &owned);

/// Those that wait for approval, and that the caller may view.
Result<std::vector<AccessKey>> listProposedKeys(Call &call);

} // namespace leto::service
