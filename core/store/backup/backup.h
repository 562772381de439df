#pragma once

#include "core/model/change/change.h"
#include "core/store/store.h"

/// A backup is an SQLite file with the store's tables, a checksum of each, and an application_id of its own.
namespace leto::store {

struct BackupSummary {
    std::string storeId;
    /// The store's, when it was copied; after a restore, the new one.
    Revision revision = 0;
    /// Deleted ones too.
    std::int64_t namespaces = 0;
    std::int64_t releases = 0;
    /// Access keys and webhooks that were copied in clear, because no key file can be had.
    std::int64_t clearCredentials = 0;
    /// After a restore: why the store's secrets cannot be opened here, or empty.
    QString keyFault{};
    /// After a restore: why the store's files may still hold what was replaced, or empty.
    QString purgeFault{};
};

/// Copies one state of the store, while others go on writing. The file appears whole or not at all, and replaces only
/// another backup. An older store is not upgraded, but the credentials that it holds in clear are sealed in the copy,
/// for which the key file is made if there is none.
Result<BackupSummary> writeBackup(StoreOptions options, const QString &path);

/// Makes the store what the backup holds, in one transaction, and returns once every node serves that. A store with
/// data is refused unless `replace` is set. `user` goes into the audit log.
Result<BackupSummary> restoreBackup(StoreOptions options, const QString &path, const std::string &user, bool replace);

} // namespace leto::store
