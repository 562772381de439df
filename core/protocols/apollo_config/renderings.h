#pragma once

#include "core/protocols/apollo_config/client_call.h"
#include "core/protocols/replies/replies.h"
#include "core/protocols/replies/supplies.h"

/// The replies to a read of one namespace.
namespace leto {

ReplyKey replyKeyOf(ClientRoute route, const Supplies &supplies);
/// For ClientRoute::Config, the body lacks the members before "configurations", which echo the request.
Rendering renderingOf(ClientRoute route, const Supplies &supplies);
/// All of the response but that body.
http::Response frameOf(const ClientCall &call, const Supplies &supplies);

} // namespace leto
