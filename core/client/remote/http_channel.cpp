#include "core/client/remote/http_channel.h"

#include <QHostAddress>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QSslConfiguration>
#include <QSslSocket>
#include <QTimer>

namespace leto {

bool isLoopback(const QUrl &url)
{
    return url.host() == u"localhost" || QHostAddress(url.host()).isLoopback();
}

HttpChannel::HttpChannel(Lifecycle &lifecycle, QUrl url, QList<QSslCertificate> authorities)
    : m_url(std::move(url)), m_authorities(std::move(authorities))
{
    m_thread.setObjectName("leto-http");
    m_context.moveToThread(&m_thread);
    QObject::connect(
        &m_thread, &QThread::finished, &m_context, [this] { m_manager.reset(); }, Qt::DirectConnection);
    m_thread.start();
    m_registration = lifecycle.add(fill(QObject::tr("the connection to %1"), m_url.toString()), Phase::Drain,
                                   std::bind_front(&HttpChannel::close, this));
}

HttpChannel::~HttpChannel()
{
    m_registration = {};
    m_thread.wait();
}

void HttpChannel::post(std::function<void()> work, std::chrono::milliseconds delay)
{
    std::unique_lock lock(m_mutex);
    if (m_closing) {
        lock.unlock();
        return work();
    }
    QMetaObject::invokeMethod(
        &m_context,
        [this, work = std::move(work), delay] {
            if (delay.count() == 0)
                return work();
            auto *timer = new QTimer(&m_context);
            timer->callOnTimeout([timer, work] {
                timer->stop();
                timer->setParent(nullptr);
                timer->deleteLater();
                work();
            });
            timer->start(delay);
        },
        Qt::QueuedConnection);
}

void HttpChannel::send(const HttpCall &call, const std::function<void(const HttpAnswer &)> &done)
{
    if (m_closing)
        return done({.fault = QObject::tr("Leto is shutting down")});
    if (!m_manager) {
        m_manager = std::make_unique<QNetworkAccessManager>();
        m_manager->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
        if (isLoopback(m_url))
            m_manager->setProxy(QNetworkProxy::NoProxy);
    }
    QNetworkRequest request(QUrl::fromEncoded(m_url.toEncoded() + call.target));
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    request.setTransferTimeout(static_cast<int>(call.timeout.count()));
    for (const auto &[name, value] : call.headers)
        request.setRawHeader(name, value);
    if (!m_authorities.isEmpty()) {
        QSslConfiguration tls = request.sslConfiguration();
        tls.setCaCertificates(m_authorities);
        request.setSslConfiguration(tls);
    }

    QNetworkReply *reply = m_manager->sendCustomRequest(request, call.method, call.body);
    m_replies.emplace(reply, call.writes);
    const auto answer = std::make_shared<HttpAnswer>();
    // Qt sends a request again by itself after a dropped connection, so its last error does not tell if one went out.
    QObject::connect(reply, &QNetworkReply::requestSent,
                     [answer] { answer->resent = std::exchange(answer->sent, true); });
    // Schannel trusts the system's authorities beside those that it is given. This comes before the request is sent.
    if (!m_authorities.isEmpty() && QSslSocket::activeBackend() == u"schannel") {
        QObject::connect(reply, &QNetworkReply::encrypted, &m_context, [this, reply, answer] {
            answer->untrusted =
                std::ranges::none_of(reply->sslConfiguration().peerCertificateChain(),
                                     [this](const QSslCertificate &link) { return m_authorities.contains(link); });
            if (answer->untrusted)
                reply->abort();
        });
    }
    QObject::connect(reply, &QNetworkReply::finished, &m_context, [this, reply, answer, done] {
        m_replies.erase(reply);
        reply->deleteLater();
        const QNetworkReply::NetworkError error = reply->error();
        // Qt numbers the faults of the network and of proxies below 200, and those of an HTTP status above.
        if (error == QNetworkReply::NoError || error >= QNetworkReply::ContentAccessDenied)
            answer->status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        if (answer->status != 0)
            answer->body = reply->readAll();
        answer->fault = answer->untrusted ? QObject::tr("its certificate is not from an authority in the CA file")
            : error == QNetworkReply::OperationCanceledError ? QObject::tr("no answer came in time")
                                                             : reply->errorString();
        answer->headers = reply->rawHeaderPairs();
        answer->untrusted |= error == QNetworkReply::SslHandshakeFailedError;
        done(*answer);
        quitIfIdle();
    });
}

Result<> HttpChannel::close(QDeadlineTimer deadline)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_closing = true;
        QMetaObject::invokeMethod(
            &m_context, [this, deadline] { windDown(deadline); }, Qt::QueuedConnection);
    }
    if (!m_thread.wait(deadline))
        return fail(ErrorKind::Busy, QObject::tr("a reply is still being read"));
    return {};
}

void HttpChannel::windDown(QDeadlineTimer deadline)
{
    m_isWindingDown = true;
    for (QTimer *timer : m_context.findChildren<QTimer *>())
        QMetaObject::invokeMethod(timer, "timeout");
    for (const auto &[reply, writes] : m_replies)
        QTimer::singleShot(writes ? static_cast<int>(deadline.remainingTime() / 2) : 0, reply, &QNetworkReply::abort);
    quitIfIdle();
}

void HttpChannel::quitIfIdle()
{
    if (m_isWindingDown && m_replies.empty())
        m_thread.quit();
}

} // namespace leto
