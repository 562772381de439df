#pragma once

#include "core/model/records/release.h"
#include "core/store/database.h"

/// A namespace is stored as its log: a row for each release with its entries, and now and then a checkpoint.
namespace leto::store {

/// A namespace's items at one release.
struct LogPosition {
    Release release{};
    Snapshot items{};
    /// The bytes that loading it from the store takes: the last checkpoint and the releases since.
    std::size_t loadCost = 0;
};

/// Writes the release that `position` has just reached, and a checkpoint if replaying has come to cost too much.
Result<> appendRelease(Database &database, const std::string &namespaceId, Revision revision,
                       std::span<const Entry> entries, LogPosition &position);

/// Loads a release from a checkpoint, or from `known`, an earlier position of the same log, if that is nearer.
Result<LogPosition> loadRelease(Database &database, const NamespaceInfo &info, ReleaseNumber number,
                                LogPosition known = {});

Result<std::size_t> countItemsAt(Database &database, const NamespaceInfo &info, ReleaseNumber number);
Result<std::vector<Entry>> loadEntries(Database &database, const NamespaceInfo &info, ReleaseNumber number);
Result<std::vector<HistoryRecord>> loadHistory(Database &database, const NamespaceInfo &info,
                                               const HistoryQuery &query);

} // namespace leto::store
