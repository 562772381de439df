#pragma once

#include "core/secrets/key_ring.h"
#include "core/store/store.h"

/// The file that holds a store's private keys. Whoever writes it holds the store's lock.
namespace leto::store {

/// Fails for a PostgreSQL store whose options name none.
Result<QString> keyFileOf(const StoreOptions &options);

/// Fails, naming the file, unless it holds the private half of that key. With no `publicKey`, its last key will do.
Result<KeyRing> openKeyFile(const StoreOptions &options, std::string_view publicKey);

/// The file is on disk before the store refers to the key, so a crash leaves at worst a key that nothing uses.
Result<KeyRing> addKeyToFile(const StoreOptions &options);

/// For a store that has no key yet. A file that is there already was put there for this, or is left from a backup or
/// from an attempt that did not commit.
Result<KeyRing> openOrMakeKeyFile(const StoreOptions &options);
/// Whether openOrMakeKeyFile() can be expected to succeed. Writes nothing.
Result<> checkKeyFileCanBeHad(const StoreOptions &options);

} // namespace leto::store
