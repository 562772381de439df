#pragma once

#include "core/model/records/webhook.h"
#include "core/model/requests/requests.h"

namespace leto::request {

/// Admin of anything. Those whose scope the caller is an admin of.
struct ListWebhooks {
    static constexpr Traits traits{Lane::Read, Feature::Webhooks, Body::None, Timeout::Short, Resend::Always};
    using Response = WebhookSettings;
};

/// Admin of the scope. The reply is the only place where the signing secret appears.
struct AddWebhook {
    static constexpr Traits traits{Lane::Write, Feature::Webhooks, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = IssuedWebhook;
    std::string url;
    Scope scope{};
    bool onRelease = true;
    bool onProposal = true;
    /// If unset, the URL's host decides.
    std::optional<WebhookFormat> format{};
    /// The signing secret of a DingTalk or Feishu bot that has one.
    std::string secret{};
};

/// Admin of the webhook's scope. Its log goes too, with what was still to be delivered.
struct RemoveWebhook {
    static constexpr Traits traits{Lane::Write, Feature::Webhooks, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    WebhookId id = 0;
};

/// Admin of the webhook's scope. Queues a test event.
struct TestWebhook {
    static constexpr Traits traits{Lane::Write, Feature::Webhooks, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = WebhookDelivery;
    WebhookId id = 0;
};

/// Admin of the webhook's scope. Newest first. Attempts do not show in the feed of changes: ask again to see them.
struct ListWebhookDeliveries {
    static constexpr Traits traits{Lane::SlowRead, Feature::Webhooks, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<WebhookDelivery>;
    WebhookId id = 0;
    /// If set, only deliveries below this number: the next page.
    std::optional<std::int64_t> before{};
    std::size_t limit = 200;
};

/// Admin of the webhook's scope. Gives a delivery that is no longer pending a new round of attempts.
struct RetryWebhookDelivery {
    static constexpr Traits traits{Lane::Write, Feature::Webhooks, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = WebhookDelivery;
    WebhookId id = 0;
    std::int64_t number = 0;
};

/// Only the store's owner, never through a server. Opens or closes a private network to the admins' webhooks.
struct AllowWebhookNetwork {
    static constexpr Traits traits{Lane::Write, Feature::Webhooks, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    /// ADDRESS or ADDRESS/BITS.
    std::string network;
    bool allowed = true;
};

/// Without the one that no server answers.
using WebhookRequests = boost::mp11::mp_list<ListWebhooks, AddWebhook, RemoveWebhook, TestWebhook,
                                             ListWebhookDeliveries, RetryWebhookDelivery>;

} // namespace leto::request
