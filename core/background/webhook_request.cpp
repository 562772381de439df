#include "core/background/webhook_request.h"

#include "core/background/chat_text.h"
#include "core/formats/json/json_writer.h"
#include "core/model/records/proposal.h"

#include <QJsonDocument>
#include <QMessageAuthenticationCode>

namespace leto {
namespace {

QByteArray base64Hmac(const QByteArray &message, const QByteArray &key)
{
    return QMessageAuthenticationCode::hash(message, key, QCryptographicHash::Sha256).toBase64();
}

template<typename Unit>
QByteArray timestampIn(Time time)
{
    return QByteArray::number(qint64{std::chrono::floor<Unit>(time).time_since_epoch().count()});
}

/// By the Standard Webhooks scheme.
WebhookRequest signedEvent(QUrl url, const WebhookAttempt &attempt, const std::string &link, Time now)
{
    std::string event = attempt.message.body;
    if (!link.empty()) {
        std::string member = R"(,"link":)";
        appendJsonString(member, link);
        event.insert(event.rfind('}'), member);
    }
    const QByteArray body = QByteArray::fromStdString(event);
    const QByteArray id = QByteArray::fromStdString(attempt.message.id);
    const QByteArray timestamp = timestampIn<std::chrono::seconds>(now);
    const QByteArray key = QByteArray::fromBase64(QByteArray::fromStdString(attempt.secret).mid(qstrlen("whsec_")));
    return {std::move(url),
            body,
            {{"webhook-id", id},
             {"webhook-timestamp", timestamp},
             {"webhook-signature", "v1," + base64Hmac(id + '.' + timestamp + '.' + body, key)}}};
}

QUrl signedForDingTalk(QUrl url, const QByteArray &secret, Time now)
{
    const QByteArray timestamp = timestampIn<std::chrono::milliseconds>(now);
    const QByteArray signature = base64Hmac(timestamp + '\n' + secret, secret).toPercentEncoding();
    const QString given = url.query(QUrl::FullyEncoded);
    url.setQuery((given.isEmpty() ? given : given + u'&')
                 + QString::fromLatin1("timestamp=" + timestamp + "&sign=" + signature));
    return url;
}

void signForFeishu(JsonWriter &json, const QByteArray &secret, Time now)
{
    const QByteArray timestamp = timestampIn<std::chrono::seconds>(now);
    // Unlike DingTalk's, this text is the key, and the message is empty.
    json.member("timestamp", timestamp.toStdString());
    json.member("sign", base64Hmac({}, timestamp + '\n' + secret).toStdString());
}

WebhookRequest chatMessage(QUrl url, const WebhookAttempt &attempt, const std::string &text, Time now)
{
    const QByteArray secret = QByteArray::fromStdString(attempt.secret);
    JsonWriter json(JsonStyle::Compact);
    json.beginObject();
    if (attempt.format == WebhookFormat::Slack) {
        json.member("text", text).member("mrkdwn", false).member("unfurl_links", false).member("unfurl_media", false);
    } else if (attempt.format == WebhookFormat::Feishu) {
        if (!secret.isEmpty())
            signForFeishu(json, secret, now);
        json.member("msg_type", "text").key("content").beginObject().member("text", text).endObject();
    } else {
        if (attempt.format == WebhookFormat::DingTalk && !secret.isEmpty())
            url = signedForDingTalk(url, secret, now);
        json.member("msgtype", "text").key("text").beginObject().member("content", text).endObject();
    }
    return {std::move(url), QByteArray::fromStdString(json.endObject().take())};
}

} // namespace

WebhookRequest WebhookRequest::of(const WebhookAttempt &attempt, std::string_view serverUrl, Time now)
{
    QUrl url(toQString(attempt.url), QUrl::StrictMode);
    const QJsonObject event = QJsonDocument::fromJson(QByteArray::fromStdString(attempt.message.body)).object();
    const std::string link = event.contains(u"proposal") ? proposalLink(serverUrl, event[u"proposal"].toInteger()) : "";
    if (const ChatService *chat = findChatService(attempt.format))
        return chatMessage(std::move(url), attempt, chatTextOf(event, link, *chat), now);
    return signedEvent(std::move(url), attempt, link, now);
}

} // namespace leto
