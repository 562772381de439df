#pragma once

#include "core/store/cache_budget.h"
#include "core/store/database.h"
#include "core/store/sqlite/store_lock.h"

namespace leto {

struct Presence;

struct StoreOptions {
    /// The file or, for PostgreSQL, the URL without its password. Fit to be shown.
    QString path;
    /// Also create the folders above the store, on the first write.
    bool createFolder = false;
    std::chrono::milliseconds lockTimeout = std::chrono::seconds(10);
    /// The file of the secrets' private key; empty for the usual place.
    QString keyFile{};
    /// The whole URL of a PostgreSQL store, never to be shown; empty for SQLite.
    QString postgresUrl{};
    /// Whether opening brings an older schema up to date.
    bool upgrade = true;
    /// Whether an empty file beside the files of a store counts as damage, and not as a store that is yet to be made.
    bool refusesEmptied = true;
    /// What the connections of one core share. Peers::make() sets it.
    std::shared_ptr<Presence> presence{};
    CacheBudget cacheBudget{};

    bool isPostgres() const { return !postgresUrl.isEmpty(); }
};

/// The store that a user's target names: a path, a postgresql:// URL or, if empty, the user's own store.
Result<StoreOptions> locateStore(const QString &target);

/// One connection to a store: its making, its lock and its transactions. Used on one thread.
///
/// Until the store exists, transactions run on an empty temporary one, so reading never creates anything.
class Store {
public:
    static std::unique_ptr<Store> make(StoreOptions options);
    virtual ~Store() = default;
    Q_DISABLE_COPY_MOVE(Store)

    /// Opens and migrates the store if it is there now. Returns whether it is.
    virtual Result<bool> open() = 0;
    /// Makes the store, unless someone else has, and opens it. It appears whole or not at all.
    virtual Result<> create(std::string_view user) = 0;

    /// Both need a successful open() or create(), and end with commit() or rollback().
    virtual Result<> beginRead() = 0;
    virtual Result<> beginWrite(std::string_view user, const std::stop_token &stop) = 0;
    /// Returns once the transaction is on disk. Other nodes hear of `revision`, unless it is 0.
    virtual Result<> commit(std::int64_t revision) = 0;
    virtual void rollback() = 0;

    /// Only inside a transaction: between two, the connection may be replaced.
    virtual Database &database() = 0;

    virtual Result<std::optional<LockHolder>> lockHolder() = 0;
    /// Whether a program of Leto 0.2 is connected to the database server. Inside a transaction.
    virtual Result<bool> hasOlderNodes() { return false; }
    /// Rids the store's files of what was overwritten or deleted. Outside a transaction.
    virtual Result<> purge() = 0;

    const StoreOptions &options() const { return m_options; }

protected:
    explicit Store(StoreOptions options) : m_options(std::move(options)) {}

private:
    const StoreOptions m_options;
};

} // namespace leto
