#pragma once

#include "core/model/records/delivery.h"
#include "core/model/records/proposal.h"
#include "core/model/records/webhook.h"
#include "core/service/submit/merged_change.h"

/// Queues events for webhooks, in the transaction of what they tell of. They name keys, and never hold a value.
namespace leto::service {

/// After the plan's steps have been written. `proposal` is null for a direct submit.
Result<> announceRelease(Call &call, const MergedChange &merged, const Receipt &receipt, const Release &release,
                         const Proposal *proposal);

/// After the proposal has been made, or its last event recorded. Its missing approvals must be filled in.
Result<> announceProposal(Call &call, const Proposal &proposal);

/// After a key has been made that waits for approval, or has been approved. `action` is "propose" or "approve".
Result<> announceAccessKey(Call &call, const AccessKey &key, std::string_view action);

Result<WebhookDelivery> announceTest(Call &call, const Webhook &webhook);

} // namespace leto::service
