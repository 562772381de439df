#include "app/desktop/admin/webhooks_pane.h"

#include "app/desktop/admin/scope_field.h"
#include "app/desktop/admin/secret_dialog.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/workspace/rights.h"
#include "core/model/requests/webhook_requests.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace leto {
namespace {

constexpr std::size_t WebhookLogPage = 200;

QStringList webhookFormatNames()
{
    return {QObject::tr("Leto's signed JSON"), QStringLiteral("Slack"), QObject::tr("DingTalk"), QObject::tr("Feishu"),
            QObject::tr("WeCom")};
}

} // namespace

WebhooksPane::WebhooksPane(Workspace &workspace)
    : AdminPane(
        workspace, tr("These addresses are told of each release or proposal."),
        new TextTable(
            "webhooks", tr("Webhooks"),
            {{tr("URL")}, {tr("Format"), 140}, {tr("Scope"), 180, true}, {tr("Events"), 160}, {tr("Added by"), 110}}))
{
    const auto whyBarred = [this] { return obstacle(); };
    addButton(tr("Add a webhook…"), false, whyBarred, [this] { askForWebhook(); });
    addButton(tr("Send a test"), true, whyBarred, [this] { write(request::TestWebhook{selected().id}); });
    addButton(tr("Remove"), true, whyBarred, [this] {
        confirm(fill(tr("This also removes the log of %1 and its pending deliveries."), selected().url),
                tr("Remove it"), [this, id = selected().id] { write(request::RemoveWebhook{id}); });
    });
    connect(&table(), &TextTable::selectedRowChanged, this,
            [this] { emit webhookSelected(table().selectedRow() ? selected().id : 0); });
}

const Webhook &WebhooksPane::selected() const
{
    return m_settings.webhooks.at(table().selectedRow().value_or(0));
}

QString WebhooksPane::obstacle() const
{
    const QString missing = whyNot(workspace(), Feature::Webhooks);
    return missing.isEmpty() ? whyNotAnywhere(workspace(), Role::Admin) : missing;
}

void WebhooksPane::reload()
{
    if (!isBarredBy(obstacle()))
        read(request::ListWebhooks{}, [this](WebhookSettings settings) { showWebhooks(std::move(settings)); });
}

void WebhooksPane::showWebhooks(WebhookSettings settings)
{
    m_settings = std::move(settings);
    std::vector<TextTable::Row> rows;
    rows.reserve(m_settings.webhooks.size());
    for (const Webhook &webhook : m_settings.webhooks) {
        QStringList events;
        if (webhook.onRelease)
            events += tr("releases");
        if (webhook.onProposal)
            events += tr("proposals");
        rows.push_back({QString::number(webhook.id),
                        {printable(webhook.url), webhookFormatNames().at(static_cast<int>(webhook.format)),
                         scopeText(webhook.scope), events.join(u", "), printable(webhook.author)}});
    }
    table().setPlaceholder(tr("No webhooks. Add one to send releases and proposals to a chat or a pipeline."));
    table().setRows(std::move(rows));
    if (!table().selectedRow())
        table().selectRow(0);
}

void WebhooksPane::askForWebhook()
{
    auto *dialog = new FormDialog(tr("Add a webhook"), tr("Add"), this);
    const QLineEdit *url = dialog->addField("url", tr("URL"), QStringLiteral("https://chat.example.com/hooks/leto"));
    auto *format = new QComboBox;
    format->addItem(tr("Chosen by the URL's host"));
    format->addItems(webhookFormatNames());
    dialog->addRow("format", tr("Format"), format);
    const auto chosenFormat = [format] {
        return format->currentIndex() == 0 ? std::nullopt
                                           : std::optional(static_cast<WebhookFormat>(format->currentIndex() - 1));
    };
    QLineEdit *secret = dialog->addSecret("botSecret", tr("Bot's secret"));
    secret->setPlaceholderText(tr("If a DingTalk or Feishu bot has one"));
    connect(format, &QComboBox::currentIndexChanged, dialog, [=] {
        const std::optional<WebhookFormat> chosen = chosenFormat();
        dialog->setRowVisible(secret, !chosen || chosen == WebhookFormat::DingTalk || chosen == WebhookFormat::Feishu);
    });
    const bool coversAll = workspace().catalog().allows(Role::Admin, {});
    const QLineEdit *scope =
        addScopeField(*dialog, workspace().catalog(), tr("Scope"),
                      coversAll ? tr("Everything, or APP, APP/ENV or an address") : tr("APP, APP/ENV or an address"));
    auto *onRelease = new QCheckBox(tr("Releases"));
    auto *onProposal = new QCheckBox(tr("Proposals"));
    onRelease->setChecked(true);
    onProposal->setChecked(true);
    dialog->addRow("onRelease", tr("Events"), onRelease);
    dialog->addRow("onProposal", {}, onProposal);
    if (workspace().backend().capabilities().signIn) {
        QStringList networks;
        for (const std::string &network : m_settings.networks)
            networks += printable(network);
        dialog->addNote(networks.isEmpty()
                            ? tr("Private addresses work only once the store's owner allows them.")
                            : fill(tr("The private networks that the server may call: %1."), networks.join(u", ")));
    }
    dialog->setAction([=, this] {
        const Result<Scope> typed =
            typedScope(*scope, coversAll ? QString() : tr("Enter a scope that you are an admin of."));
        if (!typed)
            return dialog->finish(Failure(typed.error()));
        write(request::AddWebhook{toUtf8(url->text().trimmed()), *typed, onRelease->isChecked(),
                                  onProposal->isChecked(), chosenFormat(),
                                  secret->isHidden() ? "" : toUtf8(secret->text().trimmed())},
              dialog, [this](const IssuedWebhook &issued) { showAdded(issued); });
    });
    dialog->open();
}

void WebhooksPane::showAdded(const IssuedWebhook &issued)
{
    table().selectById(QString::number(issued.webhook.id));
    if (issued.webhook.format == WebhookFormat::Leto)
        showIssuedSecret(tr("The webhook's secret"), issued.secret,
                         tr("The receiver checks each request's signature with it."), this);
}

WebhookLogPane::WebhookLogPane(Workspace &workspace)
    : AdminPane(workspace, tr("Deliveries"),
                new TextTable("webhookLog", tr("Deliveries"),
                              {{QStringLiteral("#"), 45},
                               {tr("Event"), 80},
                               {tr("Title")},
                               {tr("Queued"), 90},
                               {tr("State"), 240},
                               {tr("Attempts"), 75},
                               {tr("Last result")}}))
{
    const auto whyNotAgain = [this, &workspace] {
        return selected().state == WebhookState::Pending ? tr("It is still being tried.") : whyUnreachable(workspace);
    };
    addButton(
        tr("Show older"), false,
        [this] { return m_id == 0 || m_deliveries.size() < m_limit ? tr("There are no older ones.") : QString(); },
        [this] {
            m_limit += WebhookLogPage;
            reload();
        });
    addButton(tr("Send again"), true, whyNotAgain, [this] {
        write(request::RetryWebhookDelivery{selected().webhook, selected().number});
    });
    poll();
}

const WebhookDelivery &WebhookLogPane::selected() const
{
    return m_deliveries.at(table().selectedRow().value_or(0));
}

void WebhookLogPane::setWebhook(WebhookId id)
{
    if (std::exchange(m_id, id) == id)
        return;
    m_limit = WebhookLogPage;
    table().setRows({});
    reload();
}

void WebhookLogPane::reload()
{
    if (!isBarredBy(m_id == 0 ? tr("Select a webhook to see its deliveries.") : QString()))
        read(request::ListWebhookDeliveries{m_id, {}, m_limit},
             [this](std::vector<WebhookDelivery> deliveries) { showDeliveries(std::move(deliveries)); });
}

void WebhookLogPane::showDeliveries(std::vector<WebhookDelivery> deliveries)
{
    m_deliveries = std::move(deliveries);
    const std::array states{tr("next attempt at %1"), tr("delivered at %1"), tr("given up at %1")};
    static constexpr std::array<std::optional<Tone>, 3> Tones{Tone::Update, std::nullopt, Tone::Delete};
    std::vector<TextTable::Row> rows;
    rows.reserve(m_deliveries.size());
    for (const WebhookDelivery &delivery : m_deliveries) {
        const auto state = static_cast<std::size_t>(delivery.state);
        const QString number = QString::number(delivery.number);
        rows.push_back({number,
                        {number, printable(delivery.event), printable(delivery.title), relativeTime(delivery.created),
                         fill(states.at(state), absoluteTime(delivery.time)), QString::number(delivery.attempts),
                         printable(delivery.result)},
                        Tones.at(state)});
    }
    table().setPlaceholder(tr("Nothing has been sent yet. Send a test to try the receiver."));
    table().setRows(std::move(rows));
}

} // namespace leto
