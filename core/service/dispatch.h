#pragma once

#include "core/service/core.h"
#include "core/service/delivery_handlers.h"
#include "core/service/guard_handlers.h"
#include "core/service/handlers.h"
#include "core/service/secret_handlers.h"
#include "core/service/sharing_handlers.h"
#include "core/service/upkeep_handlers.h"

namespace leto {

template<typename Request>
void Core::handle(const Caller &caller, Request request, std::function<void(request::ResultOf<Request>)> done)
{
    if constexpr (requires { m_passwords.handle(caller, request, done); }) {
        m_passwords.handle(caller, request, done);
    } else {
        run(
            Request::traits.lane, caller,
            [request = std::move(request)](Call &call) { return service::handle(call, request); }, std::move(done));
    }
}

} // namespace leto
