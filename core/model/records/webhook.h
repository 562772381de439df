#pragma once

#include "core/model/address.h"
#include "core/model/change/change.h"
#include "core/model/clock.h"

namespace leto {

using WebhookId = std::int64_t;

/// Leto's own signed JSON, or a message for a chat service.
enum class WebhookFormat { Leto, Slack, DingTalk, Feishu, WeCom };
template<>
struct EnumNames<WebhookFormat> {
    static constexpr std::array<std::string_view, 5> values{"leto", "slack", "dingtalk", "feishu", "wecom"};
};

struct Webhook {
    WebhookId id = 0;
    std::string url{};
    /// It hears only of the namespaces in here.
    Scope scope{};
    bool onRelease = true;
    bool onProposal = true;
    std::string author{};
    Time created{};
    /// The store's owner added it, so it may call this machine and private networks.
    bool byOwner = false;
    WebhookFormat format = WebhookFormat::Leto;
    /// If not 0, an app's admin added it, and it hears only of that app, never of a later one with the same name.
    Revision appEpoch = 0;

    bool operator==(const Webhook &) const = default;
};

struct IssuedWebhook {
    Webhook webhook;
    /// The key of the signatures.
    std::string secret;
};

struct WebhookSettings {
    std::vector<Webhook> webhooks{};
    /// The private networks that the store's owner has opened to the admins' webhooks.
    std::vector<std::string> networks{};
};

enum class WebhookState { Pending, Delivered, Failed };

template<>
struct EnumNames<WebhookState> {
    static constexpr std::array<std::string_view, 3> values{"pending", "delivered", "failed"};
};

/// One event on its way to one webhook.
struct WebhookDelivery {
    WebhookId webhook = 0;
    /// From 1 for each webhook, in the order of the events.
    std::int64_t number = 0;
    /// "release", "proposal" or "test".
    std::string event{};
    /// The title of the release or proposal.
    std::string title{};
    Time created{};
    WebhookState state = WebhookState::Pending;
    std::int64_t attempts = 0;
    /// While it is pending, the time of the next attempt; afterwards, that of the last.
    Time time{};
    /// Of the last attempt: "HTTP 204", or why there was no answer.
    std::string result{};

    bool operator==(const WebhookDelivery &) const = default;
};

} // namespace leto
