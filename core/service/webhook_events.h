#pragma once

#include "core/model/proposal.h"
#include "core/model/webhook.h"
#include "core/service/change_plan.h"

/// Queues events for webhooks, in the transaction of what they tell of. They name keys, and never hold a value.
namespace leto::service {

/// After the plan's steps have been written. `proposal` is null for a direct submit.
Result<> announceRelease(Call &call, const Plan &plan, const Receipt &receipt, const Release &release,
                         const Proposal *proposal);

/// After the proposal has been made, or its last event recorded.
Result<> announceProposal(Call &call, const Proposal &proposal);

Result<WebhookDelivery> announceTest(Call &call, const Webhook &webhook);

} // namespace leto::service
