#pragma once

#include "core/model/requests/search_requests.h"
#include "core/service/call.h"

namespace leto::service {

Result<SearchResults> handle(Call &call, const request::Search &request);

} // namespace leto::service
