#pragma once

#include "core/model/change/digest.h"
#include "core/store/tables/table.h"

/// The encoded entries of a release, or items of a checkpoint. A client library and its database each copy a value
/// whole, so large ones are stored as rows of `log_parts`, and their own row's column is then empty.
namespace leto::store {

inline constexpr std::size_t LogPartBytes = std::size_t{4} << 20;

/// Names a row of `releases` or `checkpoints`.
struct LogRow {
    const Table &table;
    std::string_view namespaceId;
    ReleaseNumber number = 0;
};

class StoredBytes {
public:
    /// Takes the row's next two columns: the checksum and the bytes.
    explicit StoredBytes(SqlRow &row) : m_checksum(row.text()), m_bytes(row.blob()) {}

    /// Loads the parts, if there are any.
    Result<> gather(Database &database, const LogRow &row);
    std::string_view bytes() const { return {m_bytes.constData(), static_cast<std::size_t>(m_bytes.size())}; }

    bool isSound() const { return digest(bytes()) == m_checksum; }

    /// Nothing if the bytes are damaged. It frees them.
    template<typename T>
    std::optional<T> decode(std::optional<T> (*decoder)(std::string_view))
    {
        std::optional<T> value = isSound() ? decoder(bytes()) : std::nullopt;
        m_bytes.clear();
        return value;
    }

private:
    std::string m_checksum;
    QByteArray m_bytes;
};

/// What goes into the row itself.
struct WrittenBytes {
    std::string checksum{};
    std::string column{};
    /// With the parts.
    std::size_t size = 0;
};

/// For a row that is about to be inserted.
Result<WrittenBytes> writeLogBytes(Database &database, const LogRow &row, const ByteSource &source);
Result<> replaceLogBytes(Database &database, const LogRow &row, std::string_view bytes);
Result<> deleteCheckpoints(Database &database, std::string_view namespaceId);
/// `bytes` is unset if they are damaged, or too many to be in the row.
using LogBytesVisitor = std::function<void(const std::string &namespaceId, std::optional<std::string_view> bytes)>;
/// Visits what loading the current release of every namespace would read, in one pass and in no order. Each key, value
/// and comment of a table is in one of these.
Result<> visitCurrentLogBytes(Database &database, const LogBytesVisitor &visit);

} // namespace leto::store
