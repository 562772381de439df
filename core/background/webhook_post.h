#pragma once

#include "core/background/webhook_request.h"

#include <QHostAddress>
#include <QNetworkAccessManager>
#include <QTimer>

namespace leto {

/// One attempt on the network. It has a connection of its own, so that no receiver waits for another. Destroying it
/// breaks it off.
class WebhookPost : public QObject {
public:
    using Done = std::function<void(AttemptOutcome)>;

    /// `done` is called once, from the event loop and within the timeout.
    WebhookPost(WebhookAttempt attempt, WebhookRequest request, std::chrono::milliseconds timeout, Done done);

    const WebhookAttempt &attempt() const { return m_attempt; }

private:
    void resolve();
    void takeAddresses(const QList<QHostAddress> &addresses);
    QNetworkRequest requestTo(const QHostAddress &address) const;
    void postToNextAddress();
    void judge(QNetworkReply &reply);
    void judgeSuccess(QNetworkReply &reply, int status);
    void finish(AttemptOutcome outcome);

    const WebhookAttempt m_attempt;
    const WebhookRequest m_request;
    Done m_done;
    /// Those that may be called and have not been tried.
    QList<QHostAddress> m_addresses;
    QTimer m_timeout;
    QNetworkAccessManager m_network;
};

} // namespace leto
