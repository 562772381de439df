#pragma once

#include "core/store/database.h"
#include "core/store/log/log_records.h"

/// A namespace is stored as its log: a row for each release with what it changed, and now and then a checkpoint.
namespace leto::store {

/// Writes the release that a table's `position` has just reached, and a checkpoint if replaying has come to cost too
/// much.
Result<> appendRelease(Database &database, const NamespaceInfo &info, std::span<const Entry> entries,
                       LogPosition &position);
/// The same for a document, whose `position` follows `head`. The entries are the keys and hunks that were reviewed.
Result<> appendDocumentRelease(Database &database, const NamespaceInfo &info, std::span<const Entry> reviewed,
                               LogPosition head, LogPosition &position);

/// Loads a release from a checkpoint, or from `known`, an earlier position of the same log, if that is nearer.
Result<LogPosition> loadRelease(Database &database, const NamespaceInfo &info, ReleaseNumber number,
                                LogPosition known = {});

/// As NamespaceInfo::itemCount was then.
Result<std::size_t> countItemsAt(Database &database, const NamespaceInfo &info, ReleaseNumber number);
/// Counts each document's keys, for a store that counted its text as one item.
Result<> recountDocuments(Database &database);

/// Of a document, its keys and hunks.
Result<std::vector<Entry>> loadEntries(Database &database, const NamespaceInfo &info, ReleaseNumber number);
Result<std::vector<HistoryRecord>> loadHistory(Database &database, const NamespaceInfo &info,
                                               const HistoryQuery &query);

/// Whether the release is in the key's history.
Result<bool> changesKey(Database &database, const NamespaceInfo &info, ReleaseNumber number, std::string_view key);
/// The release that was current at the time, or 0.
Result<ReleaseNumber> findReleaseAt(Database &database, const NamespaceInfo &info, Time time);

/// Is given a document's stored form at a release, and what that release did to its keys if that was recorded.
using PastVisitor = std::function<Result<>(ReleaseNumber, const Snapshot &stored, std::span<const Entry> keys)>;
/// From the current release back to the first.
Result<> visitPast(Database &database, const NamespaceInfo &info, const PastVisitor &visit);

struct PastRewriter {
    /// Gives what is to be stored for a release, or nothing to leave it. It is not asked about the current one.
    std::function<Result<std::optional<Snapshot>>(ReleaseNumber, const Snapshot &stored)> stored;
    /// For the entries that are recorded of a release's keys. Returns whether it changed any.
    std::function<Result<bool>(std::span<Entry>)> keys;
    /// What is to be stored for the current release, unless it stays.
    std::optional<Snapshot> current{};
};
/// Rewrites a document's releases and checkpoints, and returns the ids of the changes that this concerned.
Result<std::vector<std::string>> rewritePast(Database &database, const NamespaceInfo &info,
                                             const PastRewriter &rewriter);

} // namespace leto::store
