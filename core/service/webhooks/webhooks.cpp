#include "core/model/ip_network.h"
#include "core/service/secrets/sealed_credentials.h"
#include "core/service/webhooks/destination.h"
#include "core/service/webhooks/webhook_events.h"
#include "core/service/webhooks/webhook_handlers.h"
#include "core/store/tables/webhook_tables.h"

#include <QRandomGenerator>

namespace leto::service {
namespace {

constexpr std::size_t MostWebhooks = 100;

Result<std::shared_ptr<const store::Webhooks>> webhooksForAdmin(Call &call)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    return call.ledger.settings<store::Webhooks>();
}

/// Without the key a webhook can still be listed and removed, but its URL cannot be told.
Webhook withClearUrl(Ledger &ledger, Webhook webhook)
{
    webhook.url = openStoredCredential(ledger, webhook.url).value_or(std::string(SecretPlaceholder));
    return webhook;
}

Result<Webhook> findWebhook(Call &call, WebhookId id)
{
    LETO_TRY(webhooks, webhooksForAdmin(call));
    const IssuedWebhook *issued = webhooks->find(id);
    if (!issued)
        return fail(ErrorKind::NotFound, QObject::tr("There is no webhook %1"), id);
    return withClearUrl(call.ledger, issued->webhook);
}

/// In the form that the libraries for Standard Webhooks take.
std::string newSigningSecret()
{
    std::array<quint32, 8> words{};
    QRandomGenerator::system()->generate(words.begin(), words.end());
    return "whsec_" + QByteArray(reinterpret_cast<const char *>(words.data()), sizeof(words)).toBase64().toStdString();
}

/// The path stays out of the log, because many services put a credential there.
Result<> auditWebhook(Call &call, std::string_view action, const Webhook &webhook)
{
    return call.audit(action, "*",
                      fill(QStringLiteral("webhook %1 to %2 for %3"), webhook.id, QUrl(toQString(webhook.url)).host(),
                           webhook.scope.toString()));
}

} // namespace

Result<WebhookSettings> handle(Call &call, const request::ListWebhooks &)
{
    LETO_TRY(webhooks, webhooksForAdmin(call));
    WebhookSettings settings{.networks = webhooks->networks};
    for (const IssuedWebhook &issued : webhooks->all)
        settings.webhooks.push_back(withClearUrl(call.ledger, issued.webhook));
    return settings;
}

Result<IssuedWebhook> handle(Call &call, const request::AddWebhook &request)
{
    LETO_TRY(webhooks, webhooksForAdmin(call));
    LETO_TRY(url, parseWebhookUrl(request.url));
    LETO_CHECK(Scope::parse(request.scope.toString()));
    if (!request.onRelease && !request.onProposal)
        return fail(ErrorKind::Invalid, QObject::tr("A webhook must be for releases, proposals or both"));
    if (webhooks->all.size() >= MostWebhooks)
        return fail(ErrorKind::Invalid, QObject::tr("A store can have at most %1 webhooks"), MostWebhooks);
    // This only tells the admin early. Each attempt checks the address that the name has then.
    if (const std::string host = url.host() == u"localhost" ? "127.0.0.1" : toUtf8(url.host()); IpNetwork::parse(host))
        LETO_CHECK(WebhookReach{call.isOwner(), webhooks->networks}.check(host));

    const WebhookId id = webhooks->all.empty() ? 1 : webhooks->all.back().webhook.id + 1;
    const IssuedWebhook issued{
        {id, request.url, request.scope, request.onRelease, request.onProposal, call.user(), call.now, call.isOwner()},
        newSigningSecret()};
    IssuedWebhook stored = issued;
    for (std::string *credential : {&stored.webhook.url, &stored.secret}) {
        Result<std::string> sealed = sealNewCredential(call, *credential);
        if (!sealed)
            return failAt(QObject::tr("The secret of the webhook cannot be sealed"), sealed.error());
        *credential = std::move(*sealed);
    }
    LETO_CHECK(store::saveWebhook(call.ledger.database(), stored));
    LETO_CHECK(call.ledger.accessChanged());
    LETO_CHECK(auditWebhook(call, "add-webhook", issued.webhook));
    return issued;
}

Result<> handle(Call &call, const request::RemoveWebhook &request)
{
    LETO_TRY(webhook, findWebhook(call, request.id));
    LETO_CHECK(store::deleteWebhook(call.ledger.database(), webhook.id));
    LETO_CHECK(call.ledger.accessChanged());
    return auditWebhook(call, "remove-webhook", webhook);
}

Result<WebhookDelivery> handle(Call &call, const request::TestWebhook &request)
{
    LETO_TRY(webhook, findWebhook(call, request.id));
    LETO_CHECK(auditWebhook(call, "test-webhook", webhook));
    return announceTest(call, webhook);
}

Result<std::vector<WebhookDelivery>> handle(Call &call, const request::ListWebhookDeliveries &request)
{
    LETO_CHECK(findWebhook(call, request.id));
    return store::loadWebhookDeliveries(call.ledger.database(), request.id, request.before.value_or(INT64_MAX),
                                        request.limit);
}

Result<WebhookDelivery> handle(Call &call, const request::RetryWebhookDelivery &request)
{
    LETO_TRY(webhook, findWebhook(call, request.id));
    LETO_TRY(delivery, store::loadWebhookDelivery(call.ledger.database(), request.id, request.number));
    if (!delivery)
        return fail(ErrorKind::NotFound, QObject::tr("Webhook %1 has no delivery %2"), request.id, request.number);
    if (delivery->state == WebhookState::Pending)
        return fail(ErrorKind::Conflict, QObject::tr("Delivery %1 is still pending: its next attempt is at %2"),
                    request.number, toIsoString(delivery->time));
    delivery->state = WebhookState::Pending;
    delivery->attempts = 0;
    delivery->time = call.now;
    LETO_CHECK(store::updateWebhookDelivery(call.ledger.database(), *delivery));
    LETO_CHECK(auditWebhook(call, "retry-webhook", webhook));
    return std::move(*delivery);
}

Result<> handle(Call &call, const request::AllowWebhookNetwork &request)
{
    if (!call.isOwner())
        return fail(ErrorKind::Forbidden,
                    QObject::tr("Only the store's owner decides which networks the server may call. Run this on the "
                                "store itself, with letoctl -c STORE"));
    LETO_CHECK(IpNetwork::parse(request.network));
    LETO_TRY(webhooks, call.ledger.settings<store::Webhooks>());
    if (!request.allowed && std::ranges::count(webhooks->networks, request.network) == 0)
        return fail(ErrorKind::NotFound, QObject::tr("%1 is not one of the networks that are open to webhooks"),
                    request.network);
    LETO_CHECK(store::saveWebhookNetwork(call.ledger.database(), request.network, request.allowed));
    LETO_CHECK(call.ledger.accessChanged());
    return call.audit(request.allowed ? "allow-webhook-network" : "deny-webhook-network", "*",
                      printable(request.network));
}

} // namespace leto::service
