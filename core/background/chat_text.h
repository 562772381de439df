#pragma once

#include "core/service/webhooks/chat_services.h"

#include <QJsonObject>

namespace leto {

/// An event of Leto's own format as a few lines of plain text, within the service's limit. What users wrote in it can
/// become no mention, markup or labelled link. `link` may be empty, and is never cut.
std::string chatTextOf(const QJsonObject &event, std::string_view link, const ChatService &chat);

} // namespace leto
