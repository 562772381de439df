#pragma once

#include "core/client/backend.h"
#include "core/lifecycle/lifecycle.h"

namespace leto {

struct ConnectOptions {
    /// What the user gave with -c. If empty: LETO_CONNECT, else the default store.
    QString target{};
    /// For a server. If unset: LETO_TOKEN.
    std::optional<std::string> token{};
    /// Lets a credential travel unencrypted to a host other than this one.
    bool allowPlainHttp = false;
    /// A PEM file of the authorities to trust instead of the system's. If empty: LETO_CA_FILE.
    QString caFile{};
    /// Where to keep what was last read from a server, to answer from while it cannot be reached. Empty for nowhere.
    QString cacheFolder{};
    /// For how long what git or Nacos has said is used without asking again, so that one command asks once.
    std::chrono::milliseconds listingAge{};
};

/// The user's own embedded store, in the system's place for application data.
QString defaultStorePath();

/// The target that the options stand for; empty for the default store.
Result<QString> resolveTarget(const ConnectOptions &options);

/// Makes the backend for a target and registers it with the lifecycle. It touches neither store nor network: a target
/// that cannot be opened fails the first call, and a store that does not exist is empty until the first write.
Result<std::unique_ptr<Backend>> connectBackend(Lifecycle &lifecycle, const ConnectOptions &options);

} // namespace leto
