#include "core/background/due_work.h"

#include "core/service/catalog/retention.h"
#include "core/service/proposals/schedules.h"
#include "core/service/secrets/sealed_credentials.h"
#include "core/service/webhooks/chat_services.h"
#include "core/store/tables/proposal_tables.h"

namespace leto {
namespace {

using namespace std::chrono_literals;

/// Several times what an attempt may take, to allow for a busy lock and for the nodes' clocks.
constexpr auto AttemptLease = 2min;
/// After each failed attempt but the last.
constexpr std::array<std::chrono::seconds, 7> RetryPauses{5s, 30s, 2min, 10min, 30min, 2h, 6h};
/// After a node has found that it lacks the key. Another node may have it, or it may be supplied.
constexpr auto MissingKeyPause = 5s;

bool hasAttemptsLeft(const WebhookDelivery &delivery)
{
    return delivery.attempts <= std::ssize(RetryPauses);
}

/// DingTalk shuts a bot out for ten minutes if it sends too fast, so a burst waits here instead.
Result<bool> isAtChatRate(Ledger &ledger, const Webhook &webhook, Time now)
{
    const ChatService *chat = findChatService(webhook.format);
    if (!chat)
        return false;
    LETO_TRY(sent, store::countDeliveredSince(ledger.database(), webhook.id, now - 1min));
    return sent >= chat->messagesPerMinute;
}

Result<std::vector<WebhookDelivery>> findDueDeliveries(Ledger &ledger, Time now, const std::set<WebhookId> &skipped)
{
    LETO_TRY(webhooks, ledger.settings<store::Webhooks>());
    std::vector<WebhookDelivery> deliveries;
    if (webhooks->all.empty())
        return deliveries;
    LETO_TRY(ids, store::findWebhooksWithDueDelivery(ledger.database(), now));
    for (const WebhookId id : ids) {
        const IssuedWebhook *issued = webhooks->find(id);
        if (!issued || skipped.contains(id))
            continue;
        LETO_TRY(mustWait, isAtChatRate(ledger, issued->webhook, now));
        if (mustWait)
            continue;
        LETO_TRY(due, store::findDueWebhookDelivery(ledger.database(), id, now));
        if (due)
            deliveries.push_back(std::move(*due));
    }
    return deliveries;
}

Result<IssuedWebhook> openWebhook(Ledger &ledger, IssuedWebhook stored)
{
    for (std::string *credential : {&stored.webhook.url, &stored.secret}) {
        LETO_TRY(clear, service::openStoredCredential(ledger, *credential));
        *credential = std::move(clear);
    }
    return stored;
}

} // namespace

Result<bool> isAnythingDue(Ledger &ledger, Time now, const std::set<WebhookId> &skipped)
{
    LETO_TRY(schedule, store::findDueSchedule(ledger.database(), now));
    LETO_TRY(removes, service::isRemovalDue(ledger, now));
    if (schedule || removes)
        return true;
    LETO_TRY(deliveries, findDueDeliveries(ledger, now, skipped));
    return !deliveries.empty();
}

Result<TakenWork> takeDueWork(Ledger &ledger, Time now, const std::set<WebhookId> &skipped)
{
    TakenWork taken;
    LETO_CHECK(service::runDueSchedule(ledger, now, taken.done));
    // Deliveries wait for the next call, so that a fault among them cannot undo the release.
    if (!taken.done.released.empty() || !taken.done.held.empty())
        return taken;
    LETO_CHECK(service::removeIfDue(ledger, now));
    LETO_TRY(webhooks, ledger.settings<store::Webhooks>());
    LETO_TRY(deliveries, findDueDeliveries(ledger, now, skipped));
    for (WebhookDelivery &delivery : deliveries) {
        const Result<IssuedWebhook> opened = openWebhook(ledger, *webhooks->find(delivery.webhook));
        if (!opened) {
            delivery.time = now + MissingKeyPause;
            delivery.result = toUtf8(opened.error().message);
            taken.unopened.push_back(delivery.webhook);
        } else if (hasAttemptsLeft(delivery)) {
            ++delivery.attempts;
            delivery.time = now + AttemptLease;
            LETO_TRY(message, store::loadWebhookMessage(ledger.database(), delivery));
            const auto &[webhook, secret] = *opened;
            taken.attempts.push_back({delivery,
                                      std::move(message),
                                      webhook.url,
                                      secret,
                                      {webhook.byOwner, webhooks->networks},
                                      webhook.format});
        } else {
            delivery.state = WebhookState::Failed;
            delivery.result = toUtf8(QObject::tr("Leto stopped during the attempt"));
        }
        LETO_CHECK(store::updateWebhookDelivery(ledger.database(), delivery));
    }
    return taken;
}

Result<> recordAttempt(Ledger &ledger, Time now, const WebhookAttempt &attempt, const AttemptOutcome &outcome)
{
    WebhookDelivery delivery = attempt.delivery;
    LETO_TRY(stored, store::loadWebhookDelivery(ledger.database(), delivery.webhook, delivery.number));
    if (stored != delivery)
        return {};
    delivery.time = now;
    delivery.result = toUtf8(outcome.result);
    if (outcome.kind == AttemptOutcome::Delivered)
        delivery.state = WebhookState::Delivered;
    else if (outcome.kind == AttemptOutcome::Interrupted)
        --delivery.attempts;
    else if (hasAttemptsLeft(delivery))
        delivery.time += RetryPauses.at(delivery.attempts - 1);
    else
        delivery.state = WebhookState::Failed;
    return store::updateWebhookDelivery(ledger.database(), delivery);
}

} // namespace leto
