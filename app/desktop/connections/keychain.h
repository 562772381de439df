#pragma once

#include "core/client/backend.h"

namespace leto {

/// Where tokens wait between runs, each under a key. For the window's thread.
class Keychain {
public:
    virtual ~Keychain() = default;

    /// Fails if it has no token under the key.
    virtual Reply<std::string> read(const QString &key) = 0;
    virtual Reply<> write(const QString &key, const std::string &token) = 0;
    virtual Reply<> remove(const QString &key) = 0;
};

/// The system's own: Secret Service or KWallet. Where there is none, every call fails, and nothing goes to a file.
std::unique_ptr<Keychain> systemKeychain();

} // namespace leto
