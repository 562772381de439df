#include "core/service/webhooks/chat_services.h"

namespace leto {
namespace {

// DingTalk and Feishu take a body of 20,000 bytes, and JSON's escapes can triple a text. DingTalk and WeCom take 20
// messages a minute and Feishu 100; the rest is left for what other nodes are sending at the moment.
constexpr std::array<ChatService, 4> ChatServices{{
    {WebhookFormat::Slack, {"hooks.slack.com", "hooks.slack-gov.com"}, 4000, 60, false},
    {WebhookFormat::DingTalk, {"oapi.dingtalk.com"}, 6000, 18, true, "errcode", "errmsg"},
    {WebhookFormat::Feishu, {"open.feishu.cn", "open.larksuite.com"}, 6000, 90, true, "code", "msg"},
    {WebhookFormat::WeCom, {"qyapi.weixin.qq.com"}, 2048, 18, false, "errcode", "errmsg"},
}};

} // namespace

const ChatService *findChatService(WebhookFormat format)
{
    const auto *found = std::ranges::find(ChatServices, format, &ChatService::format);
    return found == ChatServices.end() ? nullptr : found;
}

WebhookFormat formatOfHost(const QUrl &url)
{
    std::string host = toUtf8(url.host());
    if (host.ends_with('.'))
        host.pop_back();
    for (const ChatService &chat : ChatServices) {
        if (!host.empty() && std::ranges::count(chat.hosts, std::string_view(host)) > 0)
            return chat.format;
    }
    return WebhookFormat::Leto;
}

} // namespace leto
