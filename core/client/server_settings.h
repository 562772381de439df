#pragma once

#include "core/client/connect.h"
#include "core/client/remote/remote_backend.h"

namespace leto {

/// Checks an http(s) URL, refuses to send a credential unencrypted to another host, and loads the authorities.
Result<RemoteBackend::Settings> serverSettings(const QString &target, const ConnectOptions &options);

} // namespace leto
