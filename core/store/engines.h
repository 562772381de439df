#pragma once

#include "core/store/peers.h"

/// What each kind of store supplies.
namespace leto {

/// Who holds the lock for work that no user asked for.
inline constexpr std::string_view Housekeeping = "Leto";

/// Every process must lock the same file, by whatever link it came.
QString resolveLinks(const QString &path);
/// What stands in for a store that does not exist.
Result<std::unique_ptr<Database>> openEmptyStore(const QString &label);
std::unique_ptr<Store> makeSqliteStore(StoreOptions options);
std::unique_ptr<Peers> makeSqlitePeers(const StoreOptions &options);

std::unique_ptr<Store> makePostgresStore(StoreOptions options);
std::unique_ptr<Peers> makePostgresPeers(StoreOptions &options, bool serves, const std::function<void()> &onNews);

/// A notification on PostgreSQL is "KIND NODE REVISION". Nodes of different releases exchange them.
enum class PeerMessage : char { Committed = 'c', Renewed = 'r', Promised = 'p', Asked = 'a', Left = 'l' };
Result<> tellPeers(Database &database, PeerMessage kind, const std::string &node, Revision revision);

} // namespace leto
