#include "core/background/webhook_post.h"

#include <QHostInfo>
#include <QMessageAuthenticationCode>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace leto {

WebhookPost::WebhookPost(WebhookAttempt attempt, Time now, std::chrono::milliseconds timeout, Done done)
    : m_attempt(std::move(attempt)), m_url(toQString(m_attempt.url), QUrl::StrictMode), m_time(now),
      m_done(std::move(done))
{
    // Through a proxy, or after a redirect, the address that is called would not be the one that was checked.
    m_network.setProxy(QNetworkProxy::NoProxy);
    m_network.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    connect(&m_timeout, &QTimer::timeout, this, [this] {
        finish({AttemptOutcome::Failed, QObject::tr("No answer in time")});
    });
    m_timeout.start(timeout);
    QMetaObject::invokeMethod(
        this, [this] { resolve(); }, Qt::QueuedConnection);
}

void WebhookPost::resolve()
{
    if (const QHostAddress literal(m_url.host()); !literal.isNull())
        return takeAddresses({literal});
    QHostInfo::lookupHost(m_url.host(), this, [this](const QHostInfo &host) {
        if (host.addresses().isEmpty())
            return finish({AttemptOutcome::Failed, host.errorString()});
        takeAddresses(host.addresses());
    });
}

void WebhookPost::takeAddresses(const QList<QHostAddress> &addresses)
{
    QString refusal;
    for (const QHostAddress &address : addresses) {
        if (const Result<> allowed = m_attempt.reach.check(toUtf8(address.toString())))
            m_addresses.append(address);
        else
            refusal = allowed.error().message;
    }
    if (m_addresses.isEmpty())
        return finish({AttemptOutcome::Failed, refusal});
    postToNextAddress();
}

QNetworkRequest WebhookPost::requestTo(const QHostAddress &address) const
{
    // The name is not looked up again, since a second answer could be another address.
    QUrl pinned = m_url;
    pinned.setHost(address.toString());
    QNetworkRequest request(pinned);
    request.setPeerVerifyName(m_url.host(QUrl::FullyEncoded));
    request.setRawHeader("Host", m_url.authority(QUrl::FullyEncoded).toLatin1());
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setRawHeader("Accept-Encoding", "identity");
    request.setRawHeader("Content-Type", "application/json");
    request.setRawHeader("User-Agent", "Leto");

    const QByteArray id = QByteArray::fromStdString(m_attempt.message.id);
    const QByteArray timestamp =
        QByteArray::number(qint64{std::chrono::floor<std::chrono::seconds>(m_time).time_since_epoch().count()});
    const QByteArray key = QByteArray::fromBase64(QByteArray::fromStdString(m_attempt.secret).mid(qstrlen("whsec_")));
    const QByteArray signature =
        QMessageAuthenticationCode::hash(id + '.' + timestamp + '.' + QByteArray::fromStdString(m_attempt.message.body),
                                         key, QCryptographicHash::Sha256);
    request.setRawHeader("webhook-id", id);
    request.setRawHeader("webhook-timestamp", timestamp);
    request.setRawHeader("webhook-signature", "v1," + signature.toBase64());
    return request;
}

void WebhookPost::postToNextAddress()
{
    if (!m_done)
        return;
    QNetworkReply *reply =
        m_network.post(requestTo(m_addresses.takeFirst()), QByteArray::fromStdString(m_attempt.message.body));
    // The status is all that counts, so the attempt ends with the head, however long a body follows.
    reply->setReadBufferSize(4096);
    connect(reply, &QNetworkReply::metaDataChanged, this, [this, reply] { judge(*reply); });
    connect(reply, &QNetworkReply::finished, this, [this, reply] { judge(*reply); });
}

void WebhookPost::judge(QNetworkReply &reply)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status >= 200)
        return finish({status < 300 ? AttemptOutcome::Delivered : AttemptOutcome::Failed,
                       fill(QStringLiteral("HTTP %1"), status)});
    if (!reply.isFinished())
        return;
    if (!m_addresses.isEmpty())
        return postToNextAddress();
    finish({AttemptOutcome::Failed, reply.errorString().left(200)});
}

void WebhookPost::finish(AttemptOutcome outcome)
{
    m_timeout.stop();
    if (const Done done = std::exchange(m_done, nullptr))
        done(std::move(outcome));
}

} // namespace leto
