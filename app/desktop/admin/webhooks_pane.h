#pragma once

#include "app/desktop/admin/admin_pane.h"
#include "core/model/records/webhook.h"

namespace leto {

/// The addresses that are told of releases and proposals.
class WebhooksPane : public AdminPane {
    Q_OBJECT

public:
    explicit WebhooksPane(Workspace &workspace);

signals:
    /// 0 for none.
    void webhookSelected(leto::WebhookId id);

protected:
    void reload() override;

private:
    const Webhook &selected() const;
    QString obstacle() const;
    void showWebhooks(WebhookSettings settings);
    void askForWebhook();
    void showAdded(const IssuedWebhook &issued);

    WebhookSettings m_settings;
};

/// What was sent to one webhook, and what is still to be.
class WebhookLogPane : public AdminPane {
    Q_OBJECT

public:
    explicit WebhookLogPane(Workspace &workspace);

    void setWebhook(WebhookId id);

protected:
    void reload() override;

private:
    const WebhookDelivery &selected() const;
    void showDeliveries(std::vector<WebhookDelivery> deliveries);

    WebhookId m_id = 0;
    std::size_t m_limit = 0;
    std::vector<WebhookDelivery> m_deliveries;
};

} // namespace leto
