#include "core/service/webhooks/webhook_rights.h"

namespace leto::service {

bool isAdminOfAll(const Call &call)
{
    return call.may(Role::Admin, Scope{});
}

bool mayManage(const Call &call, const Webhook &webhook)
{
    if (isAdminOfAll(call))
        return true;
    if (!call.may(Role::Admin, webhook.scope))
        return false;
    const Revision live = liveEpochOf(call.ledger, webhook.scope);
    return !webhook.scope.app() || (live != 0 && hearsOf(webhook, webhook.scope, live));
}

bool maySeeUrl(const Call &call, const Webhook &webhook)
{
    return isAdminOfAll(call) || webhook.appEpoch != 0
        || (!webhook.byOwner && !webhook.scope.app() && sameName(webhook.author, call.user()));
}

bool maySeeDelivery(const Call &call, const Webhook &webhook, const WebhookDelivery &delivery)
{
    // An epoch is the time at which its app was created.
    return isAdminOfAll(call) || webhook.appEpoch != 0
        || delivery.created.time_since_epoch().count() >= liveEpochOf(call.ledger, webhook.scope);
}

bool hearsOf(const Webhook &webhook, const Scope &subject, Revision appEpoch)
{
    return webhook.scope.covers(subject) && (webhook.appEpoch == 0 || webhook.appEpoch == appEpoch);
}

bool mayOverhear(const Call &call, const Webhook &webhook, const Scope &subject, Revision appEpoch)
{
    if (webhook.byOwner)
        return true;
    if (webhook.appEpoch != 0 && !sameName(webhook.scope.app().value_or(""), subject.app().value_or("")))
        return false;
    return call.rightsOf(webhook.author).value_or(Rights()).holds(Role::View, subject, appEpoch);
}

} // namespace leto::service
