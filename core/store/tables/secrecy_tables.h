#pragma once

#include "core/model/records/release.h"
#include "core/store/database.h"

#include <map>
#include <set>

/// What must be known of a namespace's past in order to keep its secrets.
namespace leto::store {

/// The keys that are or were secret, and have not been unmarked, in the namespaces with that name of either app.
Result<std::vector<std::string>> loadSecretKeys(Database &database, std::string_view name, std::string_view app,
                                                std::string_view otherApp);
/// By folded address.
using SecretKeysByAddress = std::map<std::string, std::set<std::string>>;
Result<SecretKeysByAddress> loadAllSecretKeys(Database &database);
Result<> saveSecretKey(Database &database, const NamespaceInfo &info, std::string_view key);
Result<> deleteSecretKey(Database &database, const NamespaceInfo &info, std::string_view key);
/// Fills that record in from the releases and gray changes, for a store that had none.
Result<> findSecretKeys(Database &database);

/// The keys that a namespace's releases have sealed in the store, and in clear in an earlier copy of it. Damaged
/// releases are passed over.
Result<std::set<std::string>> findSealedSince(Database &database, Database &earlier, const std::string &namespaceId);

/// Notes that a proposal or gray change of the address has been overwritten, so the store's files may hold values that
/// no row does.
Result<> noteOverwritten(Database &database, const Address &address);
/// Whether that has been noted since the last call, after which the files must be purged.
Result<bool> takeOverwritten(Database &database, const Address &address);

} // namespace leto::store
