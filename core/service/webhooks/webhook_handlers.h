#pragma once

#include "core/model/requests/webhook_requests.h"
#include "core/service/call.h"

namespace leto::service {

Result<WebhookSettings> handle(Call &call, const request::ListWebhooks &request);
Result<IssuedWebhook> handle(Call &call, const request::AddWebhook &request);
Result<> handle(Call &call, const request::RemoveWebhook &request);
Result<WebhookDelivery> handle(Call &call, const request::TestWebhook &request);
Result<std::vector<WebhookDelivery>> handle(Call &call, const request::ListWebhookDeliveries &request);
Result<WebhookDelivery> handle(Call &call, const request::RetryWebhookDelivery &request);
Result<> handle(Call &call, const request::AllowWebhookNetwork &request);

} // namespace leto::service
