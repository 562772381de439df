#include "core/store/tables/webhook_tables.h"

#include "core/store/tables/tables.h"

namespace leto::store {
namespace {

/// How many of a webhook's latest deliveries are kept. An older one stays for as long as it is pending.
constexpr std::int64_t WebhookLogLength = 2000;
/// An empty message with this number, which no delivery has, keeps the id of a removed webhook taken.
constexpr std::int64_t RemovedWebhookMark = 0;

WebhookDelivery readWebhookDelivery(SqlRow &row)
{
    return {row.number(), row.number(), row.text(),
            row.text(),   row.time(),   fromName<WebhookState>(row.text()).value_or(WebhookState::Failed),
            row.number(), row.time(),   row.text()};
}

Result<std::int64_t> lastWebhookDelivery(Database &database, WebhookId id)
{
    return database.selectNumber("SELECT max(number) FROM webhook_deliveries WHERE webhook_id = ?", {id});
}

Result<> deleteWebhookDelivery(Database &database, WebhookId id, std::int64_t number)
{
    LETO_CHECK(database.execute("DELETE FROM webhook_messages WHERE webhook_id = ? AND number = ?", {id, number}));
    return database.execute("DELETE FROM webhook_deliveries WHERE webhook_id = ? AND number = ?", {id, number});
}

} // namespace

Result<Webhooks> Webhooks::load(Database &database)
{
    Webhooks webhooks;
    const auto read = [&webhooks](SqlRow &row) -> Result<bool> {
        LETO_TRY(scope, Scope::parse(row.text()));
        webhooks.all.push_back(
            {{row.number(), row.text(), scope, row.flag(), row.flag(), row.text(), row.time(), row.flag(),
              fromName<WebhookFormat>(row.text()).value_or(WebhookFormat::Leto), row.number()},
             row.text()});
        return true;
    };
    LETO_CHECK(tables::Webhooks.visit(database, "ORDER BY id", {}, read));
    LETO_TRY(networks, tables::WebhookNetworks.select(database, "ORDER BY network", {}, std::mem_fn(&SqlRow::text)));
    webhooks.networks = std::move(networks);
    return webhooks;
}

const IssuedWebhook *Webhooks::find(WebhookId id) const
{
    const auto found = std::ranges::find(all, id, [](const IssuedWebhook &issued) { return issued.webhook.id; });
    return found == all.end() ? nullptr : &*found;
}

Result<WebhookId> nextWebhookId(Database &database)
{
    LETO_TRY(present, database.selectNumber("SELECT max(id) FROM webhooks"));
    LETO_TRY(removed, database.selectNumber("SELECT max(webhook_id) FROM webhook_messages"));
    return std::max(present, removed) + 1;
}

Result<> saveWebhook(Database &database, const IssuedWebhook &issued)
{
    const Webhook &webhook = issued.webhook;
    return tables::Webhooks.insert(database,
                                   {webhook.scope.toString(), webhook.id, webhook.url, webhook.onRelease,
                                    webhook.onProposal, webhook.author, webhook.created, webhook.byOwner,
                                    nameOf(webhook.format), webhook.appEpoch, issued.secret});
}

Result<> deleteWebhook(Database &database, WebhookId id)
{
    LETO_TRY(next, nextWebhookId(database));
    LETO_CHECK(database.execute("DELETE FROM webhook_messages WHERE webhook_id = ?", {id}));
    if (id == next - 1)
        LETO_CHECK(tables::WebhookMessages.insert(database, {std::string(), std::string(), id, RemovedWebhookMark}));
    LETO_CHECK(database.execute("DELETE FROM webhook_deliveries WHERE webhook_id = ?", {id}));
    return database.execute("DELETE FROM webhooks WHERE id = ?", {id});
}

Result<> saveWebhookNetwork(Database &database, const std::string &network, bool allowed)
{
    if (allowed)
        return tables::WebhookNetworks.insertIfAbsent(database, {network});
    return database.execute("DELETE FROM webhook_networks WHERE network = ?", {network});
}

Result<> appendWebhookDelivery(Database &database, WebhookDelivery &delivery, const WebhookMessage &message)
{
    LETO_TRY(last, lastWebhookDelivery(database, delivery.webhook));
    delivery.number = last + 1;
    if (delivery.number > WebhookLogLength) {
        // A damaged one stays for a check to name, and holds up no release.
        const auto old =
            loadWebhookDelivery(database, delivery.webhook, delivery.number - WebhookLogLength).value_or(std::nullopt);
        if (old && old->state != WebhookState::Pending)
            LETO_CHECK(deleteWebhookDelivery(database, old->webhook, old->number));
    }
    LETO_CHECK(tables::WebhookMessages.insert(database, {message.id, message.body, delivery.webhook, delivery.number}));
    return tables::WebhookDeliveries.insert(database,
                                            {delivery.webhook, delivery.number, delivery.event, delivery.title,
                                             delivery.created, nameOf(delivery.state), delivery.attempts, delivery.time,
                                             delivery.result});
}

Result<> updateWebhookDelivery(Database &database, const WebhookDelivery &delivery)
{
    LETO_TRY(last, lastWebhookDelivery(database, delivery.webhook));
    if (delivery.state != WebhookState::Pending && delivery.number <= last - WebhookLogLength)
        return deleteWebhookDelivery(database, delivery.webhook, delivery.number);
    LETO_CHECK(tables::WebhookDeliveries.update(database, "WHERE webhook_id = ? AND number = ?",
                                                {delivery.webhook, delivery.number},
                                                {{"state", nameOf(delivery.state)},
                                                 {"attempts", delivery.attempts},
                                                 {"due", delivery.time},
                                                 {"result", delivery.result}}));
    return {};
}

Result<std::vector<WebhookDelivery>> loadWebhookDeliveries(Database &database, WebhookId id, std::int64_t before,
                                                           std::size_t limit)
{
    return tables::WebhookDeliveries.select(
        database, "WHERE webhook_id = ? AND number < ? ORDER BY number DESC LIMIT ?",
        {id, before, std::min<std::size_t>(limit, WebhookLogLength)}, readWebhookDelivery);
}

Result<std::optional<WebhookDelivery>> loadWebhookDelivery(Database &database, WebhookId id, std::int64_t number)
{
    return tables::WebhookDeliveries.selectOne(database, "WHERE webhook_id = ? AND number = ?", {id, number},
                                               readWebhookDelivery);
}

Result<std::vector<WebhookId>> findWebhooksWithDueDelivery(Database &database, Time now)
{
    // The subquery is one probe of the index for each webhook, however long the logs are.
    return database.select("SELECT id FROM webhooks WHERE (SELECT min(due) FROM webhook_deliveries WHERE webhook_id = "
                           "webhooks.id AND state = ?) <= ? ORDER BY id",
                           {nameOf(WebhookState::Pending), now}, [](SqlRow &row) { return WebhookId{row.number()}; });
}

Result<std::int64_t> countDeliveredSince(Database &database, WebhookId id, Time since)
{
    return database.selectNumber(
        "SELECT count(*) FROM webhook_deliveries WHERE webhook_id = ? AND state = ? AND due > ?",
        {id, nameOf(WebhookState::Delivered), since});
}

Result<std::optional<WebhookDelivery>> findDueWebhookDelivery(Database &database, WebhookId id, Time now)
{
    return tables::WebhookDeliveries.selectOne(
        database, "WHERE webhook_id = ? AND state = ? AND due <= ? ORDER BY due, number LIMIT 16",
        {id, nameOf(WebhookState::Pending), now}, readWebhookDelivery, Table::Reading::SkippingDamage);
}

Result<WebhookMessage> loadWebhookMessage(Database &database, const WebhookDelivery &delivery)
{
    LETO_TRY(message,
             tables::WebhookMessages.selectOne(database, "WHERE webhook_id = ? AND number = ?",
                                               {delivery.webhook, delivery.number}, [](SqlRow &row) {
                                                   return WebhookMessage{row.text(), row.text()};
                                               }));
    return std::move(message).value_or(WebhookMessage{});
}

Result<std::int64_t> countFailedDeliveries(Database &database)
{
    return database.selectNumber(
        "SELECT count(*) FROM webhook_deliveries WHERE webhook_id IN (SELECT id FROM webhooks) AND state = ?",
        {nameOf(WebhookState::Failed)});
}

} // namespace leto::store
