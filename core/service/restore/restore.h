#pragma once

#include "core/store/backup/backup.h"
#include "core/store/backup/restore_tables.h"

namespace leto::service {

struct RestoreOptions {
    /// For the audit log.
    std::string user{};
    /// Without it, a store that has data is refused.
    bool replace = false;
    /// What is to be taken from the backup besides the configuration. An empty store takes all.
    std::set<StorePart> parts{};
    /// Does everything but commit.
    bool dryRun = false;
};

/// A live namespace whose release differs after a restore. Unset where it does not exist.
struct RestoredNamespace {
    Address address;
    std::optional<ReleaseNumber> before{};
    std::optional<ReleaseNumber> after{};
};

struct RestoreReport {
    /// With the store's new revision.
    store::BackupSummary summary{};
    std::vector<RestoredNamespace> namespaces{};
    std::set<StorePart> kept{};
    /// Whose values came back sealed, because their keys have become secret since the backup.
    std::vector<Address> sealed{};
    /// Those that were public in only one of the two stores, and are private.
    std::vector<std::string> privateNames{};
    /// Apps that were deleted and made anew since the backup. The grants and keys of the new ones do not apply.
    std::vector<std::string> replacedApps{};
    /// Proposals whose schedules are held.
    std::vector<std::int64_t> held{};
    /// Why the store's secrets cannot be opened here, or empty.
    QString keyFault{};
    /// Why the store's files may still hold what was replaced, or empty.
    QString purgeFault{};
};

/// Takes the store back to a backup, in one transaction, and returns once every node serves that. It works on a damaged
/// store too, and so runs beside any Core and not through one.
Result<RestoreReport> restoreBackup(StoreOptions store, const QString &path, const RestoreOptions &options);

} // namespace leto::service
