#pragma once

#include "core/model/requests/rule_requests.h"
#include "core/service/call.h"

namespace leto::service {

Result<RuleReport> handle(Call &call, const request::SetRules &request);
Result<RuleReport> handle(Call &call, const request::CheckRules &request);

} // namespace leto::service
