#pragma once

#include "core/model/records/webhook.h"
#include "core/store/database.h"

/// Webhooks, and their deliveries, which are both the queue and the log.
namespace leto::store {

/// For Ledger::settings().
struct Webhooks {
    static Result<Webhooks> load(Database &database);
    /// Null if there is none.
    const IssuedWebhook *find(WebhookId id) const;

    /// By rising id. The URLs and secrets are as stored: see core/secrets/credential.h.
    std::vector<IssuedWebhook> all{};
    std::vector<std::string> networks{};
};

/// Above that of every webhook so far, removed ones too, so that a stale command finds no other webhook.
Result<WebhookId> nextWebhookId(Database &database);
Result<> saveWebhook(Database &database, const IssuedWebhook &issued);
/// With its deliveries.
Result<> deleteWebhook(Database &database, WebhookId id);
Result<> saveWebhookNetwork(Database &database, const std::string &network, bool allowed);

/// What every attempt of a delivery sends.
struct WebhookMessage {
    std::string id;
    std::string body;
};

/// Numbers the delivery, and drops the one that has become too old for its webhook's log, unless that is pending.
Result<> appendWebhookDelivery(Database &database, WebhookDelivery &delivery, const WebhookMessage &message);
/// Writes its state, attempts, time and result, or drops it if it is over and too old for the log.
Result<> updateWebhookDelivery(Database &database, const WebhookDelivery &delivery);
/// Newest first.
Result<std::vector<WebhookDelivery>> loadWebhookDeliveries(Database &database, WebhookId id, std::int64_t before,
                                                           std::size_t limit);
Result<std::optional<WebhookDelivery>> loadWebhookDelivery(Database &database, WebhookId id, std::int64_t number);
Result<std::vector<WebhookId>> findWebhooksWithDueDelivery(Database &database, Time now);
Result<std::int64_t> countDeliveredSince(Database &database, WebhookId id, Time since);
/// The pending one that has been due for longest.
Result<std::optional<WebhookDelivery>> findDueWebhookDelivery(Database &database, WebhookId id, Time now);
/// Empty if the delivery is gone.
Result<WebhookMessage> loadWebhookMessage(Database &database, const WebhookDelivery &delivery);

Result<std::int64_t> countFailedDeliveries(Database &database);

} // namespace leto::store
