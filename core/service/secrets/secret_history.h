#pragma once

#include "core/secrets/key_ring.h"
#include "core/service/call.h"
#include "core/service/secrets/past_values.h"
#include "core/store/tables/secret_tables.h"

/// Sealing what the store holds already. After a pass that wrote, the caller calls Ledger::historyRewritten().
namespace leto::service {

/// Seals the plain values that the keys have in a namespace's releases, gray change and proposals, and returns whether
/// there were any. `changeId` is the change that makes them secret, and `salt` that of its stored values. For a
/// document see DocumentPast.
Result<bool> sealEarlierValues(Ledger &ledger, const NamespaceInfo &info, std::span<const std::string> keys,
                               std::string_view changeId, const std::string &salt);

/// The same for keys whose current values are plain too, as after a restore. A document's are given by their
/// secrecyNameOf(), and its lists keep the `plain` elements.
Result<bool> sealAllValues(Ledger &ledger, const NamespaceInfo &info, std::span<const std::string> keys,
                           const PlainElements &plain, const std::string &salt);

/// Seals every secret to the ring's current key, and returns how many namespaces had one.
Result<std::size_t> resealHistory(Call &call, const KeyRing &ring, store::Pass pass);

} // namespace leto::service
