#include "core/store/log/release_log.h"

#include "core/model/change/digest.h"
#include "core/store/log/codec.h"

#define LETO_RELEASE_COLUMNS                                                                                           \
    "number, author, time, title, origin, change_id, fingerprint, creates, updates, deletes, emergency, "              \
    "released_by, on_behalf_of"

namespace leto::store {
namespace {

/// What fetching a row costs beyond its entries, and what an item takes beyond its text, in bytes.
constexpr std::size_t RowOverhead = 512;
constexpr std::size_t ItemOverhead = 8;
/// A replay this short is never worth a checkpoint.
constexpr std::size_t FreeReplay = std::size_t{256} * 1024;

Release readRelease(SqlRow &row)
{
    return {row.number(),
            row.text(),
            row.time(),
            row.text(),
            fromName<Origin>(row.text()).value_or(Origin::Edit),
            row.text(),
            row.text(),
            {row.count(), row.count(), row.count()},
            row.text(),
            row.text(),
            row.text()};
}

Failure damaged(const NamespaceInfo &info, ReleaseNumber number)
{
    return fail(ErrorKind::Unavailable, QObject::tr("The store is damaged at release %1 of %2"), number,
                info.address.toString());
}

/// The "checksum, blob" columns of a row.
struct CheckedBlob {
    explicit CheckedBlob(SqlRow &row) : checksum(row.text()), blob(row.blob()) {}

    std::string_view bytes() const { return {blob.constData(), static_cast<std::size_t>(blob.size())}; }

    template<typename T>
    Result<T> decode(std::optional<T> (*decoder)(std::string_view), const NamespaceInfo &info,
                     ReleaseNumber number) const
    {
        std::optional<T> value = digest(bytes()) == checksum ? decoder(bytes()) : std::nullopt;
        if (!value)
            return damaged(info, number);
        return std::move(*value);
    }

    std::string checksum;
    QByteArray blob;
};

Result<LogPosition> loadCheckpoint(Database &database, const NamespaceInfo &info, ReleaseNumber number)
{
    LETO_TRY(stored,
             database.selectOne("SELECT checksum, items FROM checkpoints WHERE namespace_id = ? AND number = ?",
                                {info.id, number}, [](SqlRow &row) { return CheckedBlob(row); }));
    LETO_TRY(release,
             database.selectOne("SELECT " LETO_RELEASE_COLUMNS " FROM releases WHERE namespace_id = ? AND number = ?",
                                {info.id, number}, readRelease));
    if (!stored || !release)
        return damaged(info, number);
    LETO_TRY(items, stored->decode(codec::decodeSnapshot, info, number));
    return LogPosition{std::move(*release), std::move(items), stored->bytes().size()};
}

} // namespace

Result<> appendRelease(Database &database, const std::string &namespaceId, Revision revision,
                       std::span<const Entry> entries, LogPosition &position)
{
    const Release &release = position.release;
    const std::string encoded = codec::encodeEntries(entries);
    LETO_CHECK(database.execute("INSERT INTO releases (namespace_id, revision, " LETO_RELEASE_COLUMNS
                                ", checksum, entries) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                {namespaceId, revision, release.number, release.author, release.time, release.title,
                                 nameOf(release.origin), release.changeId, release.fingerprint, release.counts.creates,
                                 release.counts.updates, release.counts.deletes, release.emergency, release.releasedBy,
                                 release.onBehalfOf, digest(encoded), encoded}));
    position.loadCost += encoded.size() + RowOverhead;
    const std::size_t checkpointCost = position.items.byteSize() + position.items.size() * ItemOverhead;
    if (position.loadCost <= 2 * checkpointCost + FreeReplay)
        return {};
    const std::string items = codec::encodeSnapshot(position.items);
    position.loadCost = items.size();
    return database.execute("INSERT INTO checkpoints VALUES (?, ?, ?, ?)",
                            {namespaceId, release.number, digest(items), items});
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
    const auto replay = [&](SqlRow &row) -> Result<bool> {
        Release release = readRelease(row);
        if (release.number != position.release.number + 1)
            return false;
        const CheckedBlob stored(row);
        LETO_TRY(entries, stored.decode(codec::decodeEntries, info, release.number));
        position.items.apply(entries,
                             std::make_shared<const Stamp>(Stamp{release.number, release.author, release.time}));
        position.release = std::move(release);
        position.loadCost += stored.bytes().size() + RowOverhead;
        return true;
    };
    LETO_CHECK(database.visit("SELECT " LETO_RELEASE_COLUMNS ", checksum, entries FROM releases "
                              "WHERE namespace_id = ? AND number > ? AND number <= ? ORDER BY number",
                              {info.id, position.release.number, number}, replay));
    if (position.release.number != number)
        return damaged(info, position.release.number + 1);
    return position;
}

Result<std::size_t> countItemsAt(Database &database, const NamespaceInfo &info, ReleaseNumber number)
{
    LETO_TRY(gained,
             database.selectNumber("SELECT sum(creates - deletes) FROM releases "
                                   "WHERE namespace_id = ? AND number > ?",
                                   {info.id, number}));
    return static_cast<std::size_t>(static_cast<std::int64_t>(info.itemCount) - gained);
}

Result<std::vector<Entry>> loadEntries(Database &database, const NamespaceInfo &info, ReleaseNumber number)
{
    LETO_TRY(stored,
             database.selectOne("SELECT checksum, entries FROM releases WHERE namespace_id = ? AND number = ?",
                                {info.id, number}, [](SqlRow &row) { return CheckedBlob(row); }));
    if (!stored)
        return damaged(info, number);
    return stored->decode(codec::decodeEntries, info, number);
}

Result<std::vector<HistoryRecord>> loadHistory(Database &database, const NamespaceInfo &info, const HistoryQuery &query)
{
    const ReleaseNumber before = query.before.value_or(INT64_MAX);
    if (!query.key) {
        return database.select("SELECT " LETO_RELEASE_COLUMNS " FROM releases "
                               "WHERE namespace_id = ? AND number < ? ORDER BY number DESC LIMIT ?",
                               {info.id, before, std::min<std::size_t>(query.limit, INT64_MAX)},
                               [](SqlRow &row) { return HistoryRecord{readRelease(row)}; });
    }
    std::vector<HistoryRecord> records;
    const auto collect = [&](SqlRow &row) -> Result<bool> {
        if (records.size() == query.limit)
            return false;
        Release release = readRelease(row);
        const CheckedBlob stored(row);
        // A key is stored as its bytes, so most releases can be passed over without decoding them.
        if (stored.bytes().find(*query.key) == std::string_view::npos)
            return true;
        LETO_TRY(entries, stored.decode(codec::decodeEntries, info, release.number));
        if (const auto entry = std::ranges::find(entries, *query.key, &Entry::key); entry != entries.end())
            records.push_back({std::move(release), std::move(*entry)});
        return true;
    };
    LETO_CHECK(database.visit("SELECT " LETO_RELEASE_COLUMNS ", checksum, entries FROM releases "
                              "WHERE namespace_id = ? AND number < ?  ORDER BY number DESC",
                              {info.id, before}, collect));
    return records;
}

} // namespace leto::store
