#pragma once

#include "core/model/delivery_requests.h"
#include "core/model/guard_requests.h"
#include "core/model/secret_requests.h"
#include "core/model/sharing_requests.h"
#include "core/model/upkeep_requests.h"

namespace leto::request {

using All =
    boost::mp11::mp_append<Basics, SharingRequests, DeliveryRequests, SecretRequests, GuardRequests, UpkeepRequests>;

} // namespace leto::request
