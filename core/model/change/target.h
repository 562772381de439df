#pragma once

#include "core/model/records/release.h"

/// Whether a change fits the store and the namespaces that it is sent to.
namespace leto {

Result<> checkStore(const Change &change, std::string_view storeId);

/// What the set does to `info`, the namespace with its id, or null: Edit if that is already as the set wants it.
/// `isTaken` says whether any namespace lives at the set's address.
Result<NamespaceAction> actionOn(const ItemChangeSet &set, const NamespaceInfo *info, bool isTaken);

/// For a change whose id the store knows with another fingerprint.
Failure refuseReusedId(const Change &change);

} // namespace leto
