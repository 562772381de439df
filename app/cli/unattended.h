#pragma once

#include "app/cli/session.h"

namespace leto::cli {

/// Whether the backend is a server, which runs schedules and webhooks by itself.
Result<bool> isServed(Session &session);

/// On a store that letoctl has opened itself, says what it takes for schedules and webhooks to run.
void noticeIfUnattended(Session &session);

} // namespace leto::cli
