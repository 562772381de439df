#pragma once

#include "core/model/records/webhook.h"

#include <QUrl>

namespace leto {

/// What a chat service's bots accept.
struct ChatService {
    WebhookFormat format;
    std::array<std::string_view, 2> hosts;
    /// The most text that Leto sends it, in bytes of UTF-8.
    std::size_t textBytes;
    std::int64_t messagesPerMinute;
    /// Whether a bot can have a secret that signs its messages.
    bool takesSecret;
    /// The members of a 200 answer that tell of a refusal. Empty if the status tells.
    std::string_view codeMember{};
    std::string_view messageMember{};
};

/// Null for Leto's own format.
const ChatService *findChatService(WebhookFormat format);

/// That of the chat service whose host the URL names, or else Leto's own.
WebhookFormat formatOfHost(const QUrl &url);

} // namespace leto
