#pragma once

#include "core/client/backend.h"
#include "core/lifecycle/lifecycle.h"

namespace leto {

struct ConnectOptions {
    /// What the user gave with -c. If empty: LETO_CONNECT, else the default store.
    QString target{};
};

/// The user's own embedded store, in the system's place for application data.
QString defaultStorePath();

/// Makes the backend for a target and registers it with the lifecycle. It touches neither disk nor network: a store
/// that cannot be opened fails the first call, and one that does not exist is empty until the first write.
Result<std::unique_ptr<Backend>> connectBackend(Lifecycle &lifecycle, const ConnectOptions &options);

} // namespace leto
