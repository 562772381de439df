#pragma once

#include "core/background/due_work.h"
#include "core/service/webhooks/chat_services.h"

/// DingTalk, Feishu and WeCom answer 200 to a message that they refuse, and tell the outcome in the body.
namespace leto {

/// A longer body is none of theirs, and is not read.
inline constexpr qsizetype LongestChatAnswer = 8192;

/// The service by whose rules a body must be read, also if Leto's own format is posted to its host. Null if the status
/// says it all.
const ChatService *findAnsweringService(WebhookFormat format, const QUrl &url);

/// For a 2xx status. The result quotes the code and message of a refusal, and nothing of any other body.
AttemptOutcome judgeChatAnswer(const ChatService &chat, int status, const QByteArray &body);

} // namespace leto
