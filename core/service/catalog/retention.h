#pragma once

#include "core/model/requests/upkeep_requests.h"
#include "core/service/call.h"

/// Removing old receipts, closed proposals and audit records, once the owner has said after how long.
namespace leto::service {

Result<std::vector<Retention>> handle(Call &call, const request::ListRetention &request);
Result<std::size_t> handle(Call &call, const request::SetRetention &request);

Result<bool> isRemovalDue(Ledger &ledger, Time now);
Result<> removeIfDue(Ledger &ledger, Time now);

/// For a change that has no receipt. Without this, an old plan that is sent again would be released again.
Result<> refuseIfReceiptIsRemoved(Ledger &ledger, const std::string &changeId);

} // namespace leto::service
