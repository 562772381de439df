#pragma once

#include "core/model/records/webhook.h"
#include "tests/support/receiver/receiver.h"

#include <QJsonObject>

namespace leto::test {

/// A mock of a chat service's bot, on loopback. It checks a message's shape, signature and size, and how many have
/// come, and refuses as that service does.
class ChatBot {
public:
    /// With a secret, it takes only signed messages.
    explicit ChatBot(WebhookFormat format, QByteArray secret = {});

    std::string url() const { return m_receiver.url("/send?access_token=token"); }
    /// The texts that it has accepted.
    QStringList messages();
    /// Its limit of messages starts again.
    void nextMinute();

private:
    Receiver::Answer answerAsSlack(const QJsonObject &body);
    Receiver::Answer answerAsDingTalk(const Receiver::Post &post, const QJsonObject &body);
    Receiver::Answer answerAsFeishu(const Receiver::Post &post, const QJsonObject &body);
    Receiver::Answer answerAsWeCom(const QJsonObject &body);
    /// Returns false if this minute has had its messages.
    bool accept(const QString &text, int perMinute);

    const QByteArray m_secret;
    std::mutex m_mutex;
    QStringList m_messages;
    int m_inThisMinute = 0;
    Receiver m_receiver;
};

} // namespace leto::test
