#include "core/store/log/release_log.h"

#include "core/document/document.h"
#include "core/model/limits.h"
#include "core/store/damage.h"
#include "core/store/log/codec.h"
#include "core/store/log/document_release.h"
#include "core/store/log/key_record.h"
#include "core/store/log/log_bytes.h"
#include "core/store/log/log_replay.h"
#include "core/store/tables/catalog_tables.h"
#include "core/store/tables/tables.h"

namespace leto::store {
namespace {

/// A page of history ends once its entries hold this many bytes.
constexpr std::size_t PageBytes = 16 * limits::MiB;

constexpr std::string_view OfOneRelease = "WHERE namespace_id = ? AND number = ?";

/// Leaves the row before its checksum.
Release readRelease(SqlRow &row)
{
    Release release{row.number(),
                    row.text(),
                    row.time(),
                    row.text(),
                    fromName<Origin>(row.text()).value_or(Origin::Edit),
                    row.text(),
                    row.text(),
                    {row.count(), row.count(), row.count()},
                    row.text(),
                    row.text(),
                    row.text(),
                    codec::decodeNames(row.text())};
    row.skip(2);
    return release;
}

Result<LoggedRelease> decodeLogged(StoredBytes &stored, const NamespaceInfo &info, ReleaseNumber number)
{
    std::optional<LoggedRelease> logged = stored.decode(codec::decodeRelease);
    if (!logged)
        return damagedRelease(info.address, number);
    return std::move(*logged);
}

Result<LogPosition> loadCheckpoint(Database &database, const NamespaceInfo &info, ReleaseNumber number)
{
    const auto read = [](SqlRow &row) {
        row.skip(2);
        return StoredBytes(row);
    };
    LETO_TRY(stored,
             tables::Checkpoints.selectOne(database, OfOneRelease, {info.id, number}, read, Table::Reading::WithBulk));
    LETO_TRY(release, tables::Releases.selectOne(database, OfOneRelease, {info.id, number}, readRelease));
    if (!stored || !release)
        return damagedRelease(info.address, number);
    LETO_CHECK(stored->gather(database, {tables::Checkpoints, info.id, number}));
    const std::size_t size = stored->bytes().size();
    std::optional<Checkpoint> checkpoint = stored->decode(codec::decodeCheckpoint);
    if (!checkpoint)
        return damagedRelease(info.address, number);
    return LogPosition{std::move(*release), std::move(checkpoint->items), size, std::move(checkpoint->keyStamps)};
}

Result<> checkpointIfDue(Database &database, const NamespaceInfo &info, LogReplay &replay)
{
    if (!replay.needsCheckpoint())
        return {};
    LogPosition &position = replay.position();
    const ReleaseNumber number = position.release.number;
    LETO_TRY(written,
             writeLogBytes(database, {tables::Checkpoints, info.id, number},
                           std::bind_front(codec::streamCheckpoint, Checkpoint{position.items, position.keyStamps})));
    position.loadCost = written.size;
    return tables::Checkpoints.insert(database, {info.id, number, written.checksum, written.column});
}

/// Returns the size of its bytes.
Result<std::size_t> insertRelease(Database &database, const NamespaceInfo &info, const Release &release,
                                  const ByteSource &source)
{
    LETO_TRY(written, writeLogBytes(database, {tables::Releases, info.id, release.number}, source));
    LETO_CHECK(tables::Releases.insert(
        database,
        {release.number, release.author, release.time, release.title, nameOf(release.origin), release.changeId,
         release.fingerprint, release.counts.creates, release.counts.updates, release.counts.deletes, release.emergency,
         release.releasedBy, release.onBehalfOf, codec::encodeNames(release.approvers), info.id, info.revision,
         written.checksum, written.column}));
    return written.size;
}

enum class Checkpoints { Leave, Write };

Result<> replayTo(Database &database, const NamespaceInfo &info, ReleaseNumber number, LogReplay &replay,
                  Checkpoints checkpoints)
{
    const auto advance = [&](SqlRow &row) -> Result<bool> {
        Release release = readRelease(row);
        if (release.number != replay.number() + 1)
            return false;
        StoredBytes stored(row);
        LETO_CHECK(stored.gather(database, {tables::Releases, info.id, release.number}));
        const std::size_t size = stored.bytes().size();
        LETO_TRY(logged, decodeLogged(stored, info, release.number));
        if (!replay.apply(std::move(release), logged, size))
            return false;
        if (checkpoints == Checkpoints::Write)
            LETO_CHECK(checkpointIfDue(database, info, replay));
        return true;
    };
    LETO_CHECK(tables::Releases.visit(database, "WHERE namespace_id = ? AND number > ? AND number <= ? ORDER BY number",
                                      {info.id, replay.number(), number}, advance, Table::Reading::WithBulk));
    if (replay.number() != number)
        return damagedRelease(info.address, replay.number() + 1);
    return {};
}

struct ReleaseRow {
    LoggedRelease logged;
    std::string changeId;
};

Result<ReleaseRow> loadRow(Database &database, const NamespaceInfo &info, ReleaseNumber number)
{
    const auto read = [](SqlRow &row) { return std::pair{readRelease(row).changeId, StoredBytes(row)}; };
    LETO_TRY(stored,
             tables::Releases.selectOne(database, OfOneRelease, {info.id, number}, read, Table::Reading::WithBulk));
    if (!stored)
        return damagedRelease(info.address, number);
    LETO_CHECK(stored->second.gather(database, {tables::Releases, info.id, number}));
    LETO_TRY(logged, decodeLogged(stored->second, info, number));
    return ReleaseRow{std::move(logged), std::move(stored->first)};
}

/// Gives the sides of a document's releases. It is quickest when each is the one before the last.
class BackwardReader {
public:
    BackwardReader(Database &database, const NamespaceInfo &info) : m_database(database), m_info(info) {}

    Result<ReleaseSides> sidesOf(ReleaseNumber number, const LoggedRelease &logged)
    {
        if (m_number != number)
            LETO_CHECK(load(number));
        const Snapshot after = m_items;
        if (std::optional<Snapshot> before = undoRelease(after, logged)) {
            m_items = std::move(*before);
            --m_number;
        } else {
            LETO_CHECK(load(number - 1));
        }
        return ReleaseSides{m_items, after};
    }

private:
    Result<> load(ReleaseNumber number)
    {
        LETO_TRY(position, loadRelease(m_database, m_info, number));
        m_items = std::move(position.items);
        m_number = number;
        return {};
    }

    Database &m_database;
    const NamespaceInfo &m_info;
    ReleaseNumber m_number = 0;
    Snapshot m_items;
};

std::optional<Entry> findEntry(std::span<const Entry> entries, std::string_view key)
{
    const auto found = std::ranges::find(entries, key, &Entry::key);
    return found == entries.end() ? std::nullopt : std::optional(*found);
}

Result<std::optional<Entry>> findDocumentEntry(DocumentKind kind, ReleaseNumber number, const LoggedRelease &logged,
                                               std::string_view key, BackwardReader &reader)
{
    if (key == DocumentKey && logged.splices.empty())
        return findEntry(logged.entries, key);
    if (key != DocumentKey && logged.keys && tellsOf(*logged.keys, key))
        return findEntry(logged.keys->entries, key);
    LETO_TRY(sides, reader.sidesOf(number, logged));
    return entryOfKey(kind, sides, key);
}

} // namespace

Result<> appendRelease(Database &database, const NamespaceInfo &info, std::span<const Entry> entries,
                       LogPosition &position)
{
    LETO_TRY(size, insertRelease(database, info, position.release, std::bind_front(codec::streamEntries, entries)));
    // The position has the items already, so only the row's cost is left to add.
    LogReplay replay(info, std::move(position));
    replay.addCost(size);
    LETO_CHECK(checkpointIfDue(database, info, replay));
    position = std::move(replay.position());
    return {};
}

Result<> appendDocumentRelease(Database &database, const NamespaceInfo &info, std::span<const Entry> reviewed,
                               LogPosition head, LogPosition &position)
{
    LoggedRelease logged = logDifference({head.items, position.items}, reviewed);
    logged.keys = recordKeys(*info.documentKind(), head.items, position.items, reviewed);
    const std::string bytes = codec::encodeRelease(logged);
    LETO_CHECK(insertRelease(database, info, position.release, [&bytes](const ByteSink &sink) { sink(bytes); }));
    LogReplay replay(info, std::move(head));
    if (!replay.apply(position.release, logged, bytes.size()))
        return damagedRelease(info.address, position.release.number);
    LETO_CHECK(checkpointIfDue(database, info, replay));
    position = std::move(replay.position());
    return {};
}

Result<LogPosition> loadRelease(Database &database, const NamespaceInfo &info, ReleaseNumber number, LogPosition known)
{
    LogPosition position = known.release.number <= number ? std::move(known) : LogPosition{};
    if (position.release.number == number)
        return position;
    LETO_TRY(checkpoint,
             database.selectNumber("SELECT max(number) FROM checkpoints WHERE namespace_id = ? AND number <= ?",
                                   {info.id, number}));
    if (checkpoint > position.release.number) {
        LETO_TRY(loaded, loadCheckpoint(database, info, checkpoint));
        position = std::move(loaded);
    }
    LogReplay replay(info, std::move(position));
    LETO_CHECK(replayTo(database, info, number, replay, Checkpoints::Leave));
    return std::move(replay.position());
}

Result<std::size_t> countItemsAt(Database &database, const NamespaceInfo &info, ReleaseNumber number)
{
    // A document's counts include its hunks.
    if (info.documentKind()) {
        LETO_TRY(position, loadRelease(database, info, number));
        return keysOf(info.documentKind(), position.items).size();
    }
    LETO_TRY(gained,
             database.selectNumber("SELECT sum(creates - deletes) FROM releases "
                                   "WHERE namespace_id = ? AND number > ?",
                                   {info.id, number}));
    return static_cast<std::size_t>(static_cast<std::int64_t>(info.itemCount) - gained);
}

Result<> recountDocuments(Database &database)
{
    LETO_TRY(namespaces, loadNamespacesSince(database, INT64_MIN));
    for (NamespaceInfo &info : namespaces) {
        if (!info.documentKind())
            continue;
        // Damage is for a check to name, and must not keep the store from opening.
        info.itemCount = countItemsAt(database, info, info.release).value_or(info.itemCount);
        LETO_CHECK(saveNamespace(database, info));
    }
    return {};
}

Result<std::vector<Entry>> loadEntries(Database &database, const NamespaceInfo &info, ReleaseNumber number)
{
    LETO_TRY(row, loadRow(database, info, number));
    const std::optional<DocumentKind> kind = info.documentKind();
    if (!kind)
        return std::move(row.logged.entries);
    LETO_TRY(sides, BackwardReader(database, info).sidesOf(number, row.logged));
    return entriesToShow(*kind, row.logged, sides);
}

Result<std::vector<HistoryRecord>> loadHistory(Database &database, const NamespaceInfo &info, const HistoryQuery &query)
{
    const ReleaseNumber before = query.before.value_or(INT64_MAX);
    if (!query.key) {
        return tables::Releases.select(database, "WHERE namespace_id = ? AND number < ? ORDER BY number DESC LIMIT ?",
                                       {info.id, before, std::min<std::size_t>(query.limit, INT64_MAX)},
                                       [](SqlRow &row) { return HistoryRecord{readRelease(row)}; });
    }
    const std::optional<DocumentKind> kind = info.documentKind();
    BackwardReader reader(database, info);
    std::vector<HistoryRecord> records;
    std::size_t bytes = 0;
    const auto collect = [&](SqlRow &row) -> Result<bool> {
        if (records.size() == query.limit)
            return false;
        if (bytes >= PageBytes) {
            records.back().endsPageEarly = true;
            return false;
        }
        Release release = readRelease(row);
        StoredBytes stored(row);
        LETO_CHECK(stored.gather(database, {tables::Releases, info.id, release.number}));

        LETO_TRY(logged, decodeLogged(stored, info, release.number));
        LETO_TRY(entry,
                 kind ? findDocumentEntry(*kind, release.number, logged, *query.key, reader)
                      : findEntry(logged.entries, *query.key));
        if (entry) {
            bytes += (entry->base ? entry->base->byteSize() : 0) + (entry->wanted ? entry->wanted->byteSize() : 0);
            records.push_back({std::move(release), std::move(entry)});
        }
        return true;
    };
    // A table's key is stored as its bytes, so the database can pass over most releases. A row in parts has none.
    LETO_CHECK(tables::Releases.visit(database,
                                      "WHERE namespace_id = ? AND number < ? AND (holds(entries, ?) OR "
                                      "length(entries) = 0) ORDER BY number DESC",
                                      {info.id, before, kind ? std::string() : *query.key}, collect,
                                      Table::Reading::WithBulk));
    return records;
}

Result<bool> changesKey(Database &database, const NamespaceInfo &info, ReleaseNumber number, std::string_view key)
{
    LETO_TRY(row, loadRow(database, info, number));
    const std::optional<DocumentKind> kind = info.documentKind();
    BackwardReader reader(database, info);
    LETO_TRY(entry,
             kind ? findDocumentEntry(*kind, number, row.logged, key, reader) : findEntry(row.logged.entries, key));
    return entry.has_value();
}

Result<ReleaseNumber> findReleaseAt(Database &database, const NamespaceInfo &info, Time time)
{
    LETO_TRY(release,
             tables::Releases.selectOne(database, "WHERE namespace_id = ? AND time <= ? ORDER BY number DESC LIMIT 1",
                                        {info.id, time}, std::mem_fn(&SqlRow::number)));
    return release.value_or(0);
}

Result<> visitPast(Database &database, const NamespaceInfo &info, const PastVisitor &visit)
{
    BackwardReader reader(database, info);
    for (ReleaseNumber number = info.release; number > 0; --number) {
        LETO_TRY(row, loadRow(database, info, number));
        LETO_TRY(sides, reader.sidesOf(number, row.logged));
        LETO_CHECK(visit(number, sides.after, row.logged.keys ? row.logged.keys->entries : std::vector<Entry>()));
    }
    return {};
}

Result<std::vector<std::string>> rewritePast(Database &database, const NamespaceInfo &info,
                                             const PastRewriter &rewriter)
{
    // From the newest, so that the rows below the one in hand still agree with their checkpoints.
    BackwardReader reader(database, info);
    std::vector<std::string> changeIds;
    std::optional<Snapshot> before = rewriter.current;
    for (ReleaseNumber number = info.release; number > 0; --number) {
        LETO_TRY(row, loadRow(database, info, number));
        LETO_TRY(sides, reader.sidesOf(number, row.logged));
        LETO_TRY(earlier, rewriter.stored(number - 1, sides.before));
        const std::optional<Snapshot> after = std::exchange(before, std::move(earlier));
        sides = {before.value_or(sides.before), after.value_or(sides.after)};
        std::optional<KeyRecord> &keys = row.logged.keys;
        const bool dropsKeys = keys && sides.hasSecretText();
        LETO_TRY(changesKeys, keys && !dropsKeys ? rewriter.keys(keys->entries) : dropsKeys);
        if (!before && !after && !changesKeys)
            continue;
        LoggedRelease logged = logDifference(sides, row.logged.entries);
        if (!dropsKeys)
            logged.keys = std::move(keys);
        LETO_CHECK(replaceLogBytes(database, {tables::Releases, info.id, number}, codec::encodeRelease(logged)));
        changeIds.push_back(std::move(row.changeId));
    }
    if (changeIds.empty())
        return changeIds;
    LETO_CHECK(deleteCheckpoints(database, info.id));
    LogReplay replay(info, {});
    LETO_CHECK(replayTo(database, info, info.release, replay, Checkpoints::Write));
    return changeIds;
}

} // namespace leto::store
