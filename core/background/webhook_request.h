#pragma once

#include "core/background/due_work.h"

#include <QUrl>

namespace leto {

/// What one attempt posts: the event in the webhook's format, signed for that moment.
struct WebhookRequest {
    /// `serverUrl` gives an event about a proposal its link, unless it is empty.
    static WebhookRequest of(const WebhookAttempt &attempt, std::string_view serverUrl, Time now);

    QUrl url;
    QByteArray body{};
    std::vector<std::pair<QByteArray, QByteArray>> headers{};
};

} // namespace leto
