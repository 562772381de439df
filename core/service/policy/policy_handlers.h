#pragma once

#include "core/model/requests/policy_requests.h"
#include "core/service/call.h"

namespace leto::service {

// approval_rules.cpp
Result<std::vector<ApprovalRule>> handle(Call &call, const request::ListApprovalRules &request);
Result<ScopeMatch> handle(Call &call, const request::SetApprovalRule &request);

// freezes.cpp
Result<NewFreeze> handle(Call &call, const request::AddFreeze &request);
Result<> handle(Call &call, const request::LiftFreeze &request);

} // namespace leto::service
