#pragma once

#include "core/model/change/change.h"
#include "core/store/store.h"

namespace leto::store {

struct BackupSummary {
    std::string storeId;
    /// The store's, when it was copied.
    Revision revision = 0;
    /// Deleted ones too.
    std::int64_t namespaces = 0;
    std::int64_t releases = 0;
    /// Access keys and webhooks that were copied in clear, because no key file can be had.
    std::int64_t clearCredentials = 0;
};

/// Copies one state of the store, while others go on writing. The file appears whole or not at all, and replaces only
/// another backup. An older store is not upgraded, but the credentials that it holds in clear are sealed in the copy,
/// for which the key file is made if there is none.
Result<BackupSummary> writeBackup(StoreOptions options, const QString &path);

} // namespace leto::store
