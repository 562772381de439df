#pragma once

#include "core/model/result.h"

#include <QUrl>

/// Where a webhook may point. A server stands where its admins may not, so it must not make requests for them there.
namespace leto {

/// An http or https URL with a host, and with no user name or password.
Result<QUrl> parseWebhookUrl(std::string_view text);

struct WebhookReach {
    /// The store's owner added the webhook, and could make the same request by hand.
    bool byOwner = false;
    /// What the owner has opened to all webhooks.
    std::vector<std::string> networks{};

    /// Public addresses pass, and those in `networks`. For the owner so does every other, but for link-local ones,
    /// where clouds hand out credentials.
    Result<> check(std::string_view ipAddress) const;
};

} // namespace leto
