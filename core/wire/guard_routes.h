#pragma once

#include "core/model/guard_requests.h"
#include "core/wire/members.h"
#include "core/wire/routes.h"

namespace leto {

BOOST_DESCRIBE_STRUCT(Breach, (), (address, key, rule, problem))
BOOST_DESCRIBE_STRUCT(RuleReport, (), (breaches, total))
BOOST_DESCRIBE_STRUCT(DueWork, (), (released, held, delivered, undelivered))
BOOST_DESCRIBE_STRUCT(SearchHit, (), (item, inKey, inValue, inComment, after))
BOOST_DESCRIBE_STRUCT(NamespaceHits, (), (info, hits, inGray))
BOOST_DESCRIBE_STRUCT(SearchResults, (), (storeId, namespaces, total, namespaceTotal))
BOOST_DESCRIBE_STRUCT(Webhook, (), (id, url, scope, onRelease, onProposal, author, created, byOwner))
BOOST_DESCRIBE_STRUCT(IssuedWebhook, (), (webhook, secret))
BOOST_DESCRIBE_STRUCT(WebhookSettings, (), (webhooks, networks))
BOOST_DESCRIBE_STRUCT(WebhookDelivery, (), (webhook, number, event, title, created, state, attempts, time, result))

} // namespace leto

namespace leto::request {

BOOST_DESCRIBE_STRUCT(SetRules, (), (app, base, rules))
BOOST_DESCRIBE_STRUCT(CheckRules, (), (app, rules))
BOOST_DESCRIBE_STRUCT(Search, (), (text, isPattern, matchCase, keys, values, comments, scope, limit))
BOOST_DESCRIBE_STRUCT(ScheduleProposal, (), (id, fingerprint, time, accept))
BOOST_DESCRIBE_STRUCT(UnscheduleProposal, (), (id))
BOOST_DESCRIBE_STRUCT(ListWebhooks, (), ())
BOOST_DESCRIBE_STRUCT(AddWebhook, (), (url, scope, onRelease, onProposal))
BOOST_DESCRIBE_STRUCT(RemoveWebhook, (), (id))
BOOST_DESCRIBE_STRUCT(TestWebhook, (), (id))
BOOST_DESCRIBE_STRUCT(ListWebhookDeliveries, (), (id, before, limit))
BOOST_DESCRIBE_STRUCT(RetryWebhookDelivery, (), (id, number))

} // namespace leto::request

namespace leto::wire {

LETO_ROUTE(SetRules, "PUT", "/apps/{app}/rules");
LETO_ROUTE(CheckRules, "POST", "/apps/{app}/rule-checks");
// In a body, so that what is searched for stays out of proxies' logs.
LETO_ROUTE(Search, "POST", "/searches");
LETO_ROUTE(ScheduleProposal, "PUT", "/proposals/{id}/schedule");
LETO_ROUTE(UnscheduleProposal, "DELETE", "/proposals/{id}/schedule");
LETO_ROUTE(ListWebhooks, "GET", "/webhooks");
LETO_ROUTE(AddWebhook, "POST", "/webhooks");
LETO_ROUTE(RemoveWebhook, "DELETE", "/webhooks/{id}");
LETO_ROUTE(TestWebhook, "POST", "/webhooks/{id}/tests");
LETO_ROUTE(ListWebhookDeliveries, "GET", "/webhooks/{id}/deliveries");
LETO_ROUTE(RetryWebhookDelivery, "POST", "/webhooks/{id}/deliveries/{number}/retries");

} // namespace leto::wire
