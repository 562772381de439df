#include "core/background/chat_answer.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace leto {

const ChatService *findAnsweringService(WebhookFormat format, const QUrl &url)
{
    const WebhookFormat ofHost = formatOfHost(url);
    const ChatService *chat = findChatService(ofHost == WebhookFormat::Leto ? format : ofHost);
    return chat && !chat->codeMember.empty() ? chat : nullptr;
}

AttemptOutcome judgeChatAnswer(const ChatService &chat, int status, const QByteArray &body)
{
    const QJsonObject answer = QJsonDocument::fromJson(body.left(LongestChatAnswer)).object();
    QJsonValue code = answer[toQString(chat.codeMember)];
    // Feishu's older form of success.
    if (chat.format == WebhookFormat::Feishu && code.isUndefined())
        code = answer[u"StatusCode"];
    bool isNumber = false;
    const qint64 number = code.toVariant().toString().toLongLong(&isNumber);
    if (!isNumber)
        return {AttemptOutcome::Failed,
                fill(QObject::tr("HTTP %1, but not the answer that %2 gives"), status, nameOf(chat.format))};
    if (number == 0)
        return {AttemptOutcome::Delivered, fill(QStringLiteral("HTTP %1"), status)};
    return {AttemptOutcome::Failed,
            fill(QObject::tr("Refused by %1 with code %2: %3"), nameOf(chat.format), number,
                 inQuotes(answer[toQString(chat.messageMember)].toString().toStdString()))};
}

} // namespace leto
