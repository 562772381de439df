#pragma once

#include "core/lifecycle/lifecycle.h"

#include <QNetworkAccessManager>
#include <QSslCertificate>
#include <QThread>
#include <QUrl>

namespace leto {

struct HttpCall {
    QByteArray method;
    /// The path and query, percent-encoded, below the channel's URL.
    QByteArray target;
    QList<std::pair<QByteArray, QByteArray>> headers{};
    QByteArray body{};
    /// How long the exchange may be silent.
    std::chrono::milliseconds timeout = std::chrono::seconds(30);
    /// Closing waits for the answer to a write, and drops any other call.
    bool writes = false;
};

struct HttpAnswer {
    /// 0 if no whole reply came; `fault` then says why.
    int status = 0;
    QByteArray body{};
    QString fault{};
    /// The server may have received the request.
    bool sent = false;
    /// The server's certificate was not accepted.
    bool untrusted = false;
    QList<std::pair<QByteArray, QByteArray>> headers{};
    /// The request went out more than once, so the server may have acted on an earlier copy.
    bool resent = false;

    std::string_view text() const { return {body.constData(), static_cast<std::size_t>(body.size())}; }
};

/// HTTP to one server, on a thread of its own, so that callers need no event loop. Certificates are verified and
/// redirects are not followed, since a request carries a credential.
class HttpChannel {
public:
    /// With `authorities` given, only certificates that they have signed are accepted.
    HttpChannel(Lifecycle &lifecycle, QUrl url, QList<QSslCertificate> authorities);
    ~HttpChannel();
    Q_DISABLE_COPY_MOVE(HttpChannel)

    /// Thread-safe. Runs `work` once: on the channel's thread after the delay or, when closing, at once.
    void post(std::function<void()> work, std::chrono::milliseconds delay = {});
    /// Only from work that was posted. `done` is called once, on the same thread.
    void send(const HttpCall &call, const std::function<void(const HttpAnswer &)> &done);
    bool isClosing() const { return m_closing; }

private:
    Result<> close(QDeadlineTimer deadline);
    void windDown(QDeadlineTimer deadline);
    void quitIfIdle();

    const QUrl m_url;
    const QList<QSslCertificate> m_authorities;
    std::mutex m_mutex;
    std::atomic<bool> m_closing = false;
    QThread m_thread;
    // These live on the thread.
    QObject m_context;
    std::unique_ptr<QNetworkAccessManager> m_manager;
    /// Each call in flight, and whether it writes.
    std::map<QNetworkReply *, bool> m_replies;
    bool m_isWindingDown = false;
    Lifecycle::Registration m_registration;
};

/// Whether the URL's host is this machine, by its spelling alone.
bool isLoopback(const QUrl &url);

} // namespace leto
