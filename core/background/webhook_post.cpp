#include "core/background/webhook_post.h"

#include "core/background/chat_answer.h"

#include <QHostInfo>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace leto {

WebhookPost::WebhookPost(WebhookAttempt attempt, WebhookRequest request, std::chrono::milliseconds timeout, Done done)
    : m_attempt(std::move(attempt)), m_request(std::move(request)), m_done(std::move(done))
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
    if (const QHostAddress literal(m_request.url.host()); !literal.isNull())
        return takeAddresses({literal});
    QHostInfo::lookupHost(m_request.url.host(), this, [this](const QHostInfo &host) {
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
    if (!m_addresses.isEmpty())
        return postToNextAddress();
    // An app's admin reads the log too, and must not learn from it where internal names point.
    if (QHostAddress(m_request.url.host()).isNull())
        refusal = QObject::tr("The host is not a public address. Whoever owns the store can open its network to "
                              "webhooks with: letoctl -c STORE webhook allow NETWORK");
    finish({AttemptOutcome::Failed, refusal});
}

QNetworkRequest WebhookPost::requestTo(const QHostAddress &address) const
{
    // The name is not looked up again, since a second answer could be another address.
    QUrl pinned = m_request.url;
    pinned.setHost(address.toString());
    QNetworkRequest request(pinned);
    request.setPeerVerifyName(m_request.url.host(QUrl::FullyEncoded));
    request.setRawHeader("Host", m_request.url.authority(QUrl::FullyEncoded).toLatin1());
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setRawHeader("Accept-Encoding", "identity");
    request.setRawHeader("Content-Type", "application/json");
    request.setRawHeader("User-Agent", "Leto");
    for (const auto &[name, value] : m_request.headers)
        request.setRawHeader(name, value);
    return request;
}

void WebhookPost::postToNextAddress()
{
    if (!m_done)
        return;
    QNetworkReply *reply = m_network.post(requestTo(m_addresses.takeFirst()), m_request.body);
    reply->setReadBufferSize(2 * LongestChatAnswer);
    connect(reply, &QNetworkReply::readyRead, this, [this, reply] { judge(*reply); });
    connect(reply, &QNetworkReply::metaDataChanged, this, [this, reply] { judge(*reply); });
    connect(reply, &QNetworkReply::finished, this, [this, reply] { judge(*reply); });
}

void WebhookPost::judge(QNetworkReply &reply)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status >= 300)
        return finish({AttemptOutcome::Failed, fill(QStringLiteral("HTTP %1"), status)});
    if (status >= 200)
        return judgeSuccess(reply, status);
    if (!reply.isFinished())
        return;
    if (!m_addresses.isEmpty())
        return postToNextAddress();
    finish({AttemptOutcome::Failed, reply.errorString().left(200)});
}

void WebhookPost::judgeSuccess(QNetworkReply &reply, int status)
{
    const ChatService *chat = findAnsweringService(m_attempt.format, m_request.url);
    // Where the status is all that counts, the attempt ends with the head, however long a body follows.
    if (!chat)
        return finish({AttemptOutcome::Delivered, fill(QStringLiteral("HTTP %1"), status)});
    if (reply.isFinished() || reply.bytesAvailable() >= LongestChatAnswer)
        finish(judgeChatAnswer(*chat, status, reply.peek(LongestChatAnswer)));
}

void WebhookPost::finish(AttemptOutcome outcome)
{
    m_timeout.stop();
    if (const Done done = std::exchange(m_done, nullptr))
        done(std::move(outcome));
}

} // namespace leto
