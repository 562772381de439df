#pragma once

#include "core/service/access/account_handlers.h"
#include "core/service/activity/activity_handlers.h"
#include "core/service/catalog/retention.h"
#include "core/service/catalog/search_handlers.h"
#include "core/service/catalog/upkeep_handlers.h"
#include "core/service/core.h"
#include "core/service/delivery/delivery_handlers.h"
#include "core/service/handlers.h"
#include "core/service/policy/policy_handlers.h"
#include "core/service/proposals/schedule_handlers.h"
#include "core/service/rules/rule_handlers.h"
#include "core/service/secrets/secret_handlers.h"
#include "core/service/served/served_handlers.h"
#include "core/service/webhooks/webhook_handlers.h"

namespace leto {

template<typename Request>
void Core::handle(const Caller &caller, Request request, std::function<void(request::ResultOf<Request>)> done)
{
    if constexpr (std::is_same_v<Request, request::CheckStore>) {
        // Damage can keep the check from beginning, and is then what it has found.
        done = [done = std::move(done)](request::ResultOf<Request> report) {
            const bool isStopped = !report && report.error().isDamage;
            done(isStopped ? CheckReport{.damages = {toUtf8(report.error().message)}} : std::move(report));
        };
    }
    if constexpr (requires { m_passwords.handle(caller, request, done); }) {
        m_passwords.handle(caller, request, done);
    } else {
        run(
            Request::traits.lane, caller,
            [request = std::move(request)](Call &call) { return service::handle(call, request); }, std::move(done));
    }
}

} // namespace leto
