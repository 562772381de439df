#pragma once

#include "core/model/records/webhook.h"
#include "core/service/call.h"

/// Who may manage a webhook, and what it may be told.
namespace leto::service {

bool isAdminOfAll(const Call &call);

/// An admin of everything may. Another admin of its scope may only while the app that it was added for exists.
bool mayManage(const Call &call, const Webhook &webhook);
/// For one who may manage it. A URL that came from above the app is no business of the app's admins.
bool maySeeUrl(const Call &call, const Webhook &webhook);
/// For one who may manage its webhook. An app's admin does not see those of an earlier app of the same name.
bool maySeeDelivery(const Call &call, const Webhook &webhook, const WebhookDelivery &delivery);

/// Whether it hears of what happens to all of `subject`, in the app of that epoch.
bool hearsOf(const Webhook &webhook, const Scope &subject, Revision appEpoch);
/// Whether it may get a title or description, which can tell of `subject`, although it does not hear of that.
bool mayOverhear(const Call &call, const Webhook &webhook, const Scope &subject, Revision appEpoch);

} // namespace leto::service
