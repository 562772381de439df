#pragma once

#include "core/model/requests.h"

namespace leto::request {

using UpkeepRequests = boost::mp11::mp_list<>;

} // namespace leto::request
