#include "core/model/ip_network.h"
#include "core/service/secrets/sealed_credentials.h"
#include "core/service/webhooks/chat_services.h"
#include "core/service/webhooks/destination.h"
#include "core/service/webhooks/webhook_events.h"
#include "core/service/webhooks/webhook_handlers.h"
#include "core/service/webhooks/webhook_rights.h"
#include "core/store/tables/webhook_tables.h"

#include <QRandomGenerator>

namespace leto::service {
namespace {

constexpr std::size_t MostWebhooks = 500;
/// The last places are kept for the admins of everything.
constexpr std::size_t MostWebhooksForApps = 400;
constexpr std::ptrdiff_t MostWebhooksOfAnApp = 10;
constexpr std::size_t LongestBotSecret = 256;

Result<std::shared_ptr<const store::Webhooks>> webhooksForAdmin(Call &call)
{
    if (!call.mayAnywhere(Role::Admin))
        return fail(ErrorKind::Forbidden, QObject::tr("Webhooks take the role admin, which %1 does not have"),
                    call.user());
    return call.ledger.settings<store::Webhooks>();
}

/// Without the key, or the right to see its URL, a webhook can still be listed and removed.
Webhook withClearUrl(Call &call, Webhook webhook)
{
    const std::string hidden(SecretPlaceholder);
    webhook.url = maySeeUrl(call, webhook) ? openStoredCredential(call.ledger, webhook.url).value_or(hidden) : hidden;
    return webhook;
}

/// One that the caller may not manage looks like one that does not exist.
Result<Webhook> findWebhook(Call &call, WebhookId id)
{
    LETO_TRY(webhooks, webhooksForAdmin(call));
    const IssuedWebhook *issued = webhooks->find(id);
    if (!issued || !mayManage(call, issued->webhook))
        return fail(ErrorKind::NotFound, QObject::tr("There is no webhook %1"), id);
    return withClearUrl(call, issued->webhook);
}

/// The epoch that a new webhook is bound to, or 0.
Result<Revision> epochForWebhook(const Call &call, const Scope &scope)
{
    if (isAdminOfAll(call) || !scope.app())
        return 0;
    const Revision epoch = liveEpochOf(call.ledger, scope);
    if (epoch == 0)
        return fail(ErrorKind::NotFound, QObject::tr("There is no app %1"), *scope.app());
    return epoch;
}

Result<> checkRoomForWebhook(const Call &call, const std::vector<IssuedWebhook> &all, const Webhook &added)
{
    if (all.size() >= MostWebhooks)
        return fail(ErrorKind::Invalid, QObject::tr("A store can have at most %1 webhooks"), MostWebhooks);
    if (isAdminOfAll(call))
        return {};
    // Scopes such as */prod count as one more app.
    const auto isOfSameApp = [&](const IssuedWebhook &issued) {
        const Webhook &other = issued.webhook;
        return other.appEpoch == added.appEpoch && !other.byOwner && !other.scope.covers({})
            && sameName(other.scope.app().value_or("*"), added.scope.app().value_or("*"));
    };
    if (std::ranges::count_if(all, isOfSameApp) >= MostWebhooksOfAnApp)
        return fail(ErrorKind::Invalid, QObject::tr("An app's admins can add at most %1 webhooks: remove one"),
                    MostWebhooksOfAnApp);
    if (all.size() >= MostWebhooksForApps)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The store has so many webhooks that only an admin of everything can add more"));
    return {};
}

Result<> validateBotSecret(WebhookFormat format, std::string_view secret)
{
    if (secret.empty())
        return {};
    if (const ChatService *chat = findChatService(format); !chat || !chat->takesSecret)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The format %1 takes no secret from you: only dingtalk and feishu do"), nameOf(format));
    if (secret.size() > LongestBotSecret || std::ranges::any_of(secret, [](char c) { return c <= ' ' || c > '~'; }))
        return fail(ErrorKind::Invalid,
                    QObject::tr("A bot's secret must be at most %1 printable ASCII characters, with no space"),
                    LongestBotSecret);
    return {};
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
    // The app's admins see a record that is filed under the scope, and with it the host.
    const bool isOfLiveApp = webhook.appEpoch != 0 && webhook.appEpoch == liveEpochOf(call.ledger, webhook.scope);
    const std::string scope = webhook.scope.toString();
    const QString host = QUrl(toQString(webhook.url)).host();
    return call.audit(action, isOfLiveApp || !isAdminOfAll(call) ? scope : "*",
                      host.isEmpty() ? fill(QStringLiteral("webhook %1 for %2"), webhook.id, scope)
                                     : fill(QStringLiteral("webhook %1 to %2 for %3"), webhook.id, host, scope));
}

} // namespace

Result<WebhookSettings> handle(Call &call, const request::ListWebhooks &)
{
    LETO_TRY(webhooks, webhooksForAdmin(call));
    WebhookSettings settings;
    if (isAdminOfAll(call))
        settings.networks = webhooks->networks;
    for (const IssuedWebhook &issued : webhooks->all) {
        if (mayManage(call, issued.webhook))
            settings.webhooks.push_back(withClearUrl(call, issued.webhook));
    }
    return settings;
}

Result<IssuedWebhook> handle(Call &call, const request::AddWebhook &request)
{
    LETO_CHECK(Scope::parse(request.scope.toString()));
    LETO_CHECK(call.require(Role::Admin, request.scope));
    LETO_TRY(webhooks, call.ledger.settings<store::Webhooks>());
    LETO_TRY(url, parseWebhookUrl(request.url));
    if (!request.onRelease && !request.onProposal)
        return fail(ErrorKind::Invalid, QObject::tr("A webhook must be for releases, proposals or both"));
    const WebhookFormat format = request.format.value_or(formatOfHost(url));
    LETO_CHECK(validateBotSecret(format, request.secret));
    LETO_TRY(appEpoch, epochForWebhook(call, request.scope));
    // This only tells the admin early. Each attempt checks the address that the name has then.
    if (const std::string host = url.host() == u"localhost" ? "127.0.0.1" : toUtf8(url.host()); IpNetwork::parse(host))
        LETO_CHECK(WebhookReach{call.isOwner(), webhooks->networks}.check(host));

    LETO_TRY(id, store::nextWebhookId(call.ledger.database()));
    const IssuedWebhook issued{{id, request.url, request.scope, request.onRelease, request.onProposal, call.user(),
                                call.now, call.isOwner(), format, appEpoch},
                               format == WebhookFormat::Leto ? newSigningSecret() : std::string()};
    LETO_CHECK(checkRoomForWebhook(call, webhooks->all, issued.webhook));
    // A bot's secret is not sent back. An empty one is sealed too, or it would count as left in clear.
    IssuedWebhook stored{issued.webhook, format == WebhookFormat::Leto ? issued.secret : request.secret};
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
    LETO_TRY(webhook, findWebhook(call, request.id));
    LETO_TRY(deliveries,
             store::loadWebhookDeliveries(call.ledger.database(), request.id, request.before.value_or(INT64_MAX),
                                          request.limit));
    std::erase_if(deliveries,
                  [&](const WebhookDelivery &delivery) { return !maySeeDelivery(call, webhook, delivery); });
    return std::move(deliveries);
}

Result<WebhookDelivery> handle(Call &call, const request::RetryWebhookDelivery &request)
{
    LETO_TRY(webhook, findWebhook(call, request.id));
    LETO_TRY(delivery, store::loadWebhookDelivery(call.ledger.database(), request.id, request.number));
    if (!delivery || !maySeeDelivery(call, webhook, *delivery))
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
