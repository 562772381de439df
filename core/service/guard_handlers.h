#pragma once

#include "core/model/guard_requests.h"
#include "core/service/call.h"

namespace leto::service {

Result<RuleReport> handle(Call &call, const request::SetRules &request);
Result<RuleReport> handle(Call &call, const request::CheckRules &request);

Result<SearchResults> handle(Call &call, const request::Search &request);

Result<Proposal> handle(Call &call, const request::ScheduleProposal &request);
Result<Proposal> handle(Call &call, const request::UnscheduleProposal &request);

Result<WebhookSettings> handle(Call &call, const request::ListWebhooks &request);
Result<IssuedWebhook> handle(Call &call, const request::AddWebhook &request);
Result<> handle(Call &call, const request::RemoveWebhook &request);
Result<WebhookDelivery> handle(Call &call, const request::TestWebhook &request);
Result<std::vector<WebhookDelivery>> handle(Call &call, const request::ListWebhookDeliveries &request);
Result<WebhookDelivery> handle(Call &call, const request::RetryWebhookDelivery &request);
Result<> handle(Call &call, const request::AllowWebhookNetwork &request);

} // namespace leto::service
