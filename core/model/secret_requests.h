#pragma once

#include "core/model/requests.h"

namespace leto::request {

using SecretRequests = boost::mp11::mp_list<>;

} // namespace leto::request
