#pragma once

#include "core/secrets/key_ring.h"
#include "core/service/call.h"

/// The secrets of access keys, and the secrets and URLs of webhooks, which the store keeps sealed.
namespace leto::service {

/// The form to store. The store makes its key if it has none.
Result<std::string> sealNewCredential(Call &call, std::string_view clear);

/// No rights are asked for. One that is stored in clear needs no key.
Result<std::string> openStoredCredential(Ledger &ledger, std::string_view stored);

/// For a rotation: seals them all to the ring's current key. One that cannot be opened stays as it is.
Result<> resealCredentials(Ledger &ledger, const KeyRing &ring);

/// How many access keys and webhooks an earlier Leto has left in clear. It runs SQL only after access has changed.
Result<std::int64_t> countClearCredentials(Ledger &ledger);
/// Fails with what keeps this process from sealing those now.
Result<> checkCredentialsCanBeSealed(Ledger &ledger);
/// Seals them, if there are any and it can be done, and has their old bytes purged.
Result<> sealClearCredentials(Call &call);

} // namespace leto::service
