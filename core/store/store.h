#pragma once

#include "core/store/database.h"
#include "core/store/store_lock.h"

namespace leto {

struct StoreOptions {
    QString path;
    /// Also create the folders above the store, on the first write.
    bool createFolder = false;
    std::chrono::milliseconds lockTimeout = std::chrono::seconds(10);
};

/// The store that a user's target names: a path or, if empty, the user's own store.
Result<StoreOptions> locateStore(const QString &target);

/// One connection to an SQLite store: its file, its lock and its transactions. Used on one thread.
///
/// Until the file exists, transactions run on an empty store in memory, so reading never creates anything.
class Store {
public:
    explicit Store(StoreOptions options);
    ~Store();
    Q_DISABLE_COPY_MOVE(Store)

    /// Opens and migrates the file if it is there now. Returns whether it is.
    Result<bool> open();
    /// Makes the file, unless someone else has, and opens it. It appears whole or not at all.
    Result<> create(std::string_view user);

    /// Both need a successful open() or create(), and end with commit() or rollback().
    Result<> beginRead();
    Result<> beginWrite(std::string_view user, const std::stop_token &stop = {});
    /// Returns once the transaction is on disk.
    Result<> commit();
    void rollback();

    Database &database() { return *m_database; }
    Result<std::optional<LockHolder>> lockHolder();

private:
    Result<> openFile();
    Result<> upgrade();
    void unlock();

    StoreOptions m_options;
    std::unique_ptr<Database> m_database;
    /// Null while the store is in memory.
    std::unique_ptr<StoreLock> m_lock;
    bool m_locked = false;
};

} // namespace leto
