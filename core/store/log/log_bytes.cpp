#include "core/store/log/log_bytes.h"

#include "core/store/tables/tables.h"

namespace leto::store {
namespace {

const std::string OfOneRow = "WHERE namespace_id = ? AND owner = ? AND number = ?";

} // namespace

Result<> StoredBytes::gather(Database &database, const LogRow &row)
{
    if (!m_bytes.isEmpty())
        return {};
    const std::vector<SqlValue> key{row.namespaceId, row.table.layout().name, row.number};
    LETO_TRY(size, database.selectNumber("SELECT sum(length(bytes)) FROM log_parts " + OfOneRow, key));
    m_bytes.reserve(size);
    // The checksum of the whole shows a part that is damaged or missing.
    return database.visit("SELECT bytes FROM log_parts " + OfOneRow + " ORDER BY place", key, [this](SqlRow &part) {
        m_bytes += part.blob();
        return true;
    });
}

Result<WrittenBytes> writeLogBytes(Database &database, const LogRow &row, const ByteSource &source)
{
    WrittenBytes written;
    std::int64_t parts = 0;
    Result<> stored;
    const auto storePart = [&] {
        if (stored)
            stored = tables::LogParts.insert(
                database, {row.namespaceId, row.table.layout().name, row.number, parts++, written.column});
        written.column.clear();
    };
    written.checksum = digestOfPieces([&](const ByteSink &hash) {
        source([&](std::string_view piece) {
            hash(piece);
            written.size += piece.size();
            while (!piece.empty()) {
                if (written.column.size() == LogPartBytes)
                    storePart();
                const std::string_view fitting = piece.substr(0, LogPartBytes - written.column.size());
                written.column += fitting;
                piece.remove_prefix(fitting.size());
            }
        });
    });
    if (parts > 0)
        storePart();
    LETO_CHECK(stored);
    return written;
}

Result<> replaceLogBytes(Database &database, const LogRow &row, std::string_view bytes)
{
    const Table::Layout &layout = row.table.layout();
    LETO_CHECK(database.execute("DELETE FROM log_parts " + OfOneRow, {row.namespaceId, layout.name, row.number}));
    LETO_TRY(written, writeLogBytes(database, row, [bytes](const ByteSink &sink) { sink(bytes); }));
    LETO_CHECK(row.table.update(database, "WHERE namespace_id = ? AND number = ?", {row.namespaceId, row.number},
                                {{"checksum", written.checksum}, {layout.bulk, written.column}}));
    return {};
}

Result<> deleteCheckpoints(Database &database, std::string_view namespaceId)
{
    LETO_CHECK(database.execute("DELETE FROM log_parts WHERE namespace_id = ? AND owner = ?",
                                {namespaceId, tables::Checkpoints.layout().name}));
    return database.execute("DELETE FROM checkpoints WHERE namespace_id = ?", {namespaceId});
}

Result<> visitCurrentLogBytes(Database &database, const LogBytesVisitor &visit)
{
    const Database::Visitor read = [&visit](SqlRow &row) {
        const std::string id = row.text();
        const StoredBytes stored(row);
        visit(id, stored.isSound() ? std::optional(stored.bytes()) : std::nullopt);
        return true;
    };
    const std::string last = "(SELECT max(number) FROM checkpoints c WHERE c.namespace_id = own.namespace_id)";
    LETO_CHECK(
        database.visit("SELECT namespace_id, checksum, items FROM checkpoints own WHERE number = " + last, {}, read));
    return database.visit(
        "SELECT namespace_id, checksum, entries FROM releases own WHERE number > coalesce(" + last + ", 0)", {}, read);
}

} // namespace leto::store
