#pragma once

#include "core/secrets/key_ring.h"
#include "core/service/call.h"

/// The store's key, for the rest of the service. A plain item costs nothing here, and needs no key.
namespace leto::service {

/// Empty until the store has made its key.
Result<std::string> publicKeyOf(Ledger &ledger);

/// Fails, naming the file, if the store has a key and this node lacks its private half.
Result<> checkSecretKey(Ledger &ledger);

/// Fails as checkSecretKey() does, and if the store has no key. The ring can be kept, and used on any thread.
Result<std::shared_ptr<const KeyRing>> keyRingOf(Ledger &ledger);
/// The same, but a store that has no key makes one. No rights are asked for.
Result<std::shared_ptr<const KeyRing>> keyRingMadeIfNeeded(Call &call);

/// For an application's read, and for checking the store. No rights are asked for, so the item must come from a
/// release or a gray change, never from a caller.
Result<std::string> clearValue(Ledger &ledger, const Item &item);

} // namespace leto::service
