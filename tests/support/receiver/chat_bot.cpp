#include "tests/support/receiver/chat_bot.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QMessageAuthenticationCode>
#include <QUrlQuery>

namespace leto::test {
namespace {

constexpr qsizetype LongestBotBody = 20'000;

Receiver::Answer errcodeAnswer(int code, const char *message)
{
    return {200, QJsonDocument(QJsonObject{{"errcode", code}, {"errmsg", message}}).toJson()};
}

Receiver::Answer feishuAnswer(int code, const char *message)
{
    return {200, QJsonDocument(QJsonObject{{"code", code}, {"msg", message}, {"data", QJsonObject()}}).toJson()};
}

bool isBotSignature(const QString &given, const QByteArray &message, const QByteArray &key, qint64 milliseconds)
{
    return std::abs(milliseconds - QDateTime::currentMSecsSinceEpoch()) <= 3'600'000
        && given.toLatin1() == QMessageAuthenticationCode::hash(message, key, QCryptographicHash::Sha256).toBase64();
}

} // namespace

ChatBot::ChatBot(WebhookFormat format, QByteArray secret)
    : m_secret(std::move(secret)), m_receiver(std::nullopt, [this, format](const Receiver::Post &post) {
          const QJsonObject body = QJsonDocument::fromJson(post.body).object();
          if (format == WebhookFormat::Slack)
              return answerAsSlack(body);
          if (format == WebhookFormat::DingTalk)
              return answerAsDingTalk(post, body);
          return format == WebhookFormat::Feishu ? answerAsFeishu(post, body) : answerAsWeCom(body);
      })
{
}

QStringList ChatBot::messages()
{
    const std::scoped_lock lock(m_mutex);
    return m_messages;
}

void ChatBot::nextMinute()
{
    const std::scoped_lock lock(m_mutex);
    m_inThisMinute = 0;
}

bool ChatBot::accept(const QString &text, int perMinute)
{
    const std::scoped_lock lock(m_mutex);
    if (++m_inThisMinute > perMinute)
        return false;
    m_messages.append(text);
    return true;
}

Receiver::Answer ChatBot::answerAsSlack(const QJsonObject &body)
{
    const QString text = body["text"].toString();
    if (text.isEmpty())
        return {400, "no_text"};
    return accept(text, 60) ? Receiver::Answer{200, "ok"} : Receiver::Answer{429, "rate_limited"};
}

Receiver::Answer ChatBot::answerAsDingTalk(const Receiver::Post &post, const QJsonObject &body)
{
    // A server reads a plus sign in a query as a space.
    const QUrlQuery query(QString::fromLatin1(post.path).section(u'?', 1).replace(u'+', u' '));
    if (query.queryItemValue("access_token") != "token")
        return errcodeAnswer(300001, "token is not exist");
    const QByteArray time = query.queryItemValue("timestamp").toLatin1();
    if (!m_secret.isEmpty()
        && !isBotSignature(query.queryItemValue("sign", QUrl::FullyDecoded), time + '\n' + m_secret, m_secret,
                           time.toLongLong()))
        return errcodeAnswer(310000, "sign not match");
    if (post.body.size() > LongestBotBody)
        return errcodeAnswer(460101, "message too long, exceed 20000 bytes");
    const QString text = body["text"]["content"].toString();
    if (body["msgtype"] != "text" || text.isEmpty())
        return errcodeAnswer(40035, "missing parameter");
    return accept(text, 20) ? errcodeAnswer(0, "ok")
                            : errcodeAnswer(130101, "send too fast, exceed 20 times per minute");
}

Receiver::Answer ChatBot::answerAsFeishu(const Receiver::Post &post, const QJsonObject &body)
{
    const QString text = body["content"]["text"].toString();
    if (post.body.size() > LongestBotBody || body["msg_type"] != "text" || text.isEmpty())
        return feishuAnswer(9499, "Bad Request");
    const QByteArray time = body["timestamp"].toString().toLatin1();
    if (!m_secret.isEmpty()
        && !isBotSignature(body["sign"].toString(), {}, time + '\n' + m_secret, time.toLongLong() * 1000))
        return feishuAnswer(19021, "sign match fail or timestamp is not within one hour from current time");
    return accept(text, 100) ? feishuAnswer(0, "success") : feishuAnswer(11232, "frequency limited");
}

Receiver::Answer ChatBot::answerAsWeCom(const QJsonObject &body)
{
    const QString text = body["text"]["content"].toString();
    if (body["msgtype"] != "text" || text.isEmpty())
        return errcodeAnswer(40008, "invalid message type");
    if (text.toUtf8().size() > 2048)
        return errcodeAnswer(40058, "text.content exceed max length 2048");
    return accept(text, 20) ? errcodeAnswer(0, "ok") : errcodeAnswer(45009, "api freq out of limit");
}

} // namespace leto::test
