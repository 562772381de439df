#pragma once

#include "core/model/requests/account_requests.h"
#include "core/model/requests/activity_requests.h"
#include "core/model/requests/delivery_requests.h"
#include "core/model/requests/policy_requests.h"
#include "core/model/requests/rule_requests.h"
#include "core/model/requests/schedule_requests.h"
#include "core/model/requests/search_requests.h"
#include "core/model/requests/secret_requests.h"
#include "core/model/requests/served_requests.h"
#include "core/model/requests/sign_on_requests.h"
#include "core/model/requests/upkeep_requests.h"
#include "core/model/requests/webhook_requests.h"

namespace leto::request {

/// What an embedded store and a server both answer.
using Common = boost::mp11::mp_append<Basics, AccountRequests, PolicyRequests, ServedRequests, DeliveryRequests,
                                      SecretRequests, RuleRequests, SearchRequests, ScheduleRequests, WebhookRequests,
                                      UpkeepRequests, ActivityRequests>;
using All = boost::mp11::mp_append<Common, SignOnRequests>;
/// With those that only the store's owner can make, and no server answers.
using AllEmbedded = boost::mp11::mp_push_back<Common, AllowWebhookNetwork, SetRetention>;

} // namespace leto::request
