#pragma once

#include "core/model/records/proposal.h"
#include "core/model/records/webhook.h"
#include "core/service/submit/merged_change.h"

/// Queues events for webhooks, in the transaction of what they tell of. They name keys, and never hold a value.
namespace leto::service {

/// After the plan's steps have been written. `proposal` is null for a direct submit.
Result<> announceRelease(Call &call, const MergedChange &merged, const Receipt &receipt, const Release &release,
                         const Proposal *proposal);

/// After the proposal has been made, or its last event recorded.
Result<> announceProposal(Call &call, const Proposal &proposal);

Result<WebhookDelivery> announceTest(Call &call, const Webhook &webhook);

} // namespace leto::service
