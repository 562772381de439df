#include "app/cli/listing.h"
#include "app/cli/secret_input.h"
#include "app/cli/unattended.h"
#include "core/wire/webhook_routes.h"

namespace leto::cli {
enum class WebhookTopic { Release, Proposal };
}

template<>
struct leto::EnumNames<leto::cli::WebhookTopic> {
    static constexpr std::array<std::string_view, 2> values{"release", "proposal"};
};

namespace leto::cli {
namespace {

class WebhookAddCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Add a webhook, for a chat or for a program"); }
    void define(Syntax &syntax) override
    {
        syntax.argument("URL", m_url, QObject::tr("Where to post the events"));
        syntax.option("--scope", "SCOPE", m_scope,
                      QObject::tr("Only for APP, APP/ENV or one namespace; any part may be *"));
        syntax.option("--on", "EVENT", m_only, QObject::tr("Only for this kind of event"));
        syntax.option("--format", "FORMAT", m_format, QObject::tr("What to post, if the URL's host is not to decide"));
        syntax.flag("--secret-stdin", m_readsSecret,
                    QObject::tr("Read the signing secret of a DingTalk or Feishu bot from standard input"));
        syntax.details = QObject::tr("It takes the role admin on the scope. For the format leto, it prints the secret "
                                     "that signs the events.");
        syntax.examples = {"webhook add https://hooks.example.com/leto --scope '*/prod' --on release",
                           "webhook add \"$BOT_URL\" --scope shop --secret-stdin < bot-secret.txt"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, Scope::parse(m_scope));
        const auto hears = [this](WebhookTopic topic) {
            return m_only.empty() || std::ranges::count(m_only, topic) > 0;
        };
        LETO_CHECK(session.backend());
        const std::string secret = m_readsSecret ? readSecret(session, QObject::tr("Secret:")).value_or("") : "";
        if (m_readsSecret && secret.empty())
            return fail(ErrorKind::Invalid, QObject::tr("There is no secret on standard input"));
        LETO_TRY(issued,
                 session.call(request::AddWebhook{m_url, scope, hears(WebhookTopic::Release),
                                                  hears(WebhookTopic::Proposal), m_format, secret}));
        const Webhook &webhook = issued.webhook;
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            json.beginObject().member("id", webhook.id).member("format", nameOf(webhook.format));
            if (webhook.format == WebhookFormat::Leto)
                json.member("secret", issued.secret);
            session.print(json.endObject());
        } else if (webhook.format != WebhookFormat::Leto) {
            session.printDone(fill(QObject::tr("Added webhook %1 for %2. Try it with \"letoctl webhook test %1\"."),
                                   webhook.id, nameOf(webhook.format)));
        } else {
            session.notice(fill(QObject::tr("Added webhook %1. Its secret is shown only this once. It is sealed with "
                                            "the store's key: keep a copy of the key file."),
                                webhook.id));
            session.out.line(label(issued.secret));
        }
        noticeIfUnattended(session);
        return Status::Done;
    }

private:
    std::string m_url;
    std::string m_scope;
    std::vector<WebhookTopic> m_only;
    std::optional<WebhookFormat> m_format;
    bool m_readsSecret = false;
};

class WebhookListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List the webhooks whose scope you are an admin of"); }
    void define(Syntax &syntax) override
    {
        syntax.flag("--networks", m_listsNetworks,
                    QObject::tr("List the private networks that are open to them instead"));
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(settings, session.call(request::ListWebhooks{}));
        if (m_listsNetworks)
            return printListing(session, settings.networks, {QObject::tr("Network")},
                                QObject::tr("No private network is open to webhooks."),
                                [](const std::string &network) { return Table::Cells{label(network)}; });
        return printListing(session, settings.webhooks,
                            {QObject::tr("Id"), QObject::tr("Scope"), QObject::tr("Events"), QObject::tr("Format"),
                             QObject::tr("Author"), QObject::tr("URL")},
                            QObject::tr("There is no webhook."), [](const Webhook &webhook) {
                                const char *one = webhook.onRelease ? "release" : "proposal";
                                return Table::Cells{std::to_string(webhook.id),
                                                    webhook.scope.toString(),
                                                    webhook.onRelease && webhook.onProposal ? "release,proposal" : one,
                                                    std::string(nameOf(webhook.format)),
                                                    label(webhook.author),
                                                    label(webhook.url)};
                            });
    }

private:
    bool m_listsNetworks = false;
};

class WebhookCommand : public Command {
public:
    void define(Syntax &syntax) override { syntax.argument("ID", m_id, QObject::tr("As \"webhook list\" shows it")); }

protected:
    Result<Status> reportQueued(Session &session, const Result<WebhookDelivery> &delivery) const
    {
        if (!delivery)
            return Failure(delivery.error());
        session.printDone(fill(QObject::tr("Queued delivery %1. \"letoctl webhook log %2\" shows how it goes."),
                               delivery->number, m_id));
        noticeIfUnattended(session);
        return Status::Done;
    }

    WebhookId m_id = 0;
};

class WebhookRemoveCommand : public WebhookCommand {
public:
    QString summary() const override { return QObject::tr("Remove a webhook, with its log and what is undelivered"); }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(session.call(request::RemoveWebhook{m_id}));
        session.printDone(fill(QObject::tr("Removed webhook %1"), m_id));
        return Status::Done;
    }
};

class WebhookTestCommand : public WebhookCommand {
public:
    QString summary() const override { return QObject::tr("Send a webhook a test event"); }
    Result<Status> run(Session &session) override
    {
        return reportQueued(session, session.call(request::TestWebhook{m_id}));
    }
};

class WebhookRetryCommand : public WebhookCommand {
public:
    QString summary() const override { return QObject::tr("Send one of a webhook's deliveries again"); }
    void define(Syntax &syntax) override
    {
        WebhookCommand::define(syntax);
        syntax.argument("NUMBER", m_number, QObject::tr("As \"webhook log\" shows it"));
    }
    Result<Status> run(Session &session) override
    {
        return reportQueued(session, session.call(request::RetryWebhookDelivery{m_id, m_number}));
    }

private:
    std::int64_t m_number = 0;
};

class WebhookLogCommand : public WebhookCommand {
public:
    QString summary() const override { return QObject::tr("List a webhook's deliveries, newest first"); }
    void define(Syntax &syntax) override
    {
        WebhookCommand::define(syntax);
        syntax.option("--limit", "N", m_limit, QObject::tr("At most so many; 50 unless given"));
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(deliveries, session.call(request::ListWebhookDeliveries{m_id, {}, static_cast<std::size_t>(m_limit)}));
        return printListing(session, deliveries,
                            {QObject::tr("Number"), QObject::tr("Time"), QObject::tr("Event"), QObject::tr("State"),
                             QObject::tr("Attempts"), QObject::tr("Result"), QObject::tr("Title")},
                            QObject::tr("The webhook has had no event."), cellsOf);
    }

private:
    static Table::Cells cellsOf(const WebhookDelivery &delivery)
    {
        const bool isRetried = delivery.state == WebhookState::Pending && !delivery.result.empty();
        return {std::to_string(delivery.number),
                label(delivery.created),
                label(delivery.event),
                std::string(nameOf(delivery.state)),
                std::to_string(delivery.attempts),
                isRetried ? toUtf8(fill(QObject::tr("%1; again at %2"), delivery.result, label(delivery.time)))
                          : label(delivery.result),
                label(delivery.title)};
    }

    std::int64_t m_limit = 50;
};

template<bool Allows>
class WebhookNetworkCommand : public Command {
public:
    QString summary() const override
    {
        return Allows ? QObject::tr("Let the admins' webhooks call a private network")
                      : QObject::tr("Close a private network to the admins' webhooks again");
    }
    void define(Syntax &syntax) override
    {
        syntax.argument("NETWORK", m_network, QObject::tr("ADDRESS or ADDRESS/BITS"));
        syntax.details = QObject::tr("Only the store's owner can, so give the store itself with -c, not its server.");
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(served, isServed(session));
        if (served)
            return Failure(Error{ErrorKind::Forbidden,
                                 QObject::tr("Only the store's owner decides which networks the server may call. Run "
                                             "this on the store itself, with letoctl -c STORE")});
        LETO_CHECK(session.call(request::AllowWebhookNetwork{m_network, Allows}));
        session.printDone(
            fill(Allows ? QObject::tr("Opened %1 to webhooks") : QObject::tr("Closed %1 to webhooks"), m_network));
        return Status::Done;
    }

private:
    std::string m_network;
};

using WebhookAllowCommand = WebhookNetworkCommand<true>;
using WebhookDenyCommand = WebhookNetworkCommand<false>;

LETO_COMMAND(WebhookAddCommand, "webhook add", Topic::Administration);
LETO_COMMAND(WebhookAllowCommand, "webhook allow", Topic::Administration);
LETO_COMMAND(WebhookDenyCommand, "webhook disallow", Topic::Administration);
LETO_COMMAND(WebhookListCommand, "webhook list", Topic::Administration);
LETO_COMMAND(WebhookLogCommand, "webhook log", Topic::Administration);
LETO_COMMAND(WebhookRemoveCommand, "webhook remove", Topic::Administration);
LETO_COMMAND(WebhookRetryCommand, "webhook retry", Topic::Administration);
LETO_COMMAND(WebhookTestCommand, "webhook test", Topic::Administration);

} // namespace
} // namespace leto::cli
