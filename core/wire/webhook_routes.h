#pragma once

#include "core/model/requests/webhook_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(Webhook, (), (id, url, scope, onRelease, onProposal, author, created, byOwner, format))
BOOST_DESCRIBE_STRUCT(IssuedWebhook, (), (webhook, secret))
BOOST_DESCRIBE_STRUCT(WebhookSettings, (), (webhooks, networks))
BOOST_DESCRIBE_STRUCT(WebhookDelivery, (), (webhook, number, event, title, created, state, attempts, time, result))

} // namespace leto

namespace leto::request {

BOOST_DESCRIBE_STRUCT(ListWebhooks, (), ())
BOOST_DESCRIBE_STRUCT(AddWebhook, (), (url, scope, onRelease, onProposal, format, secret))
BOOST_DESCRIBE_STRUCT(RemoveWebhook, (), (id))
BOOST_DESCRIBE_STRUCT(TestWebhook, (), (id))
BOOST_DESCRIBE_STRUCT(ListWebhookDeliveries, (), (id, before, limit))
BOOST_DESCRIBE_STRUCT(RetryWebhookDelivery, (), (id, number))

} // namespace leto::request

namespace leto::wire {

LETO_ROUTE(ListWebhooks, "GET", "/webhooks");
LETO_ROUTE(AddWebhook, "POST", "/webhooks");
LETO_ROUTE(RemoveWebhook, "DELETE", "/webhooks/{id}");
LETO_ROUTE(TestWebhook, "POST", "/webhooks/{id}/tests");
LETO_ROUTE(ListWebhookDeliveries, "GET", "/webhooks/{id}/deliveries");
LETO_ROUTE(RetryWebhookDelivery, "POST", "/webhooks/{id}/deliveries/{number}/retries");

} // namespace leto::wire
