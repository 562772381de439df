#pragma once

#include "core/client/backend.h"
#include "core/client/browser/redirect_listener.h"

#include <QTimer>
#include <QUrl>

namespace leto {

/// One sign-in through the system's browser: OpenID Connect's code flow with PKCE. Deleting it cancels that.
class BrowserFlow : public QObject {
    Q_OBJECT

public:
    /// The backend must outlive it.
    explicit BrowserFlow(Backend &server, QObject *parent = nullptr);

    /// `patience` is how long the person has in the browser.
    void start(std::chrono::milliseconds patience = std::chrono::minutes(5));

signals:
    /// The provider's page, to be opened in a browser on this machine. It is always http or https.
    void linkReady(const QUrl &link);
    /// Emitted once, perhaps before start() returns.
    void finished(const leto::Result<leto::IssuedToken> &session);

private:
    void redeem(const Result<std::string> &code);
    void giveUp(const Error &error);

    Backend &m_server;
    const QByteArray m_verifier;
    RedirectListener m_listener;
    QTimer m_patience;
};

} // namespace leto
