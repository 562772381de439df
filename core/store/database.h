#pragma once

#include "core/model/clock.h"
#include "core/model/result.h"

#include <QVariant>

#include <functional>
#include <optional>
#include <span>

namespace leto {

/// A bound parameter. Text is bound as bytes, which no database converts, collates or cuts at a zero.
struct SqlValue {
    SqlValue() = default;
    SqlValue(std::string_view bytes);
    SqlValue(const std::string &bytes) : SqlValue(std::string_view(bytes)) {}
    SqlValue(std::integral auto number) : variant(static_cast<qlonglong>(number)) {}
    SqlValue(Time time) : SqlValue(time.time_since_epoch().count()) {}

    /// What a row held, for another statement.
    static SqlValue ofCell(const QVariant &cell);

    /// Bytes, a number, or null.
    QVariant variant;
};
/// For a parameter only: a list in braces lives no longer than the call.
struct SqlValues : std::span<const SqlValue> {
    SqlValues() = default;
    SqlValues(std::initializer_list<SqlValue> values) : span(values.begin(), values.size()) {}
    SqlValues(const std::vector<SqlValue> &values) : span(values) {}
};

/// Reads the columns of one result row, from left to right.
class SqlRow {
public:
    using Cells = std::function<QVariant(int column)>;

    explicit SqlRow(const Cells &cells) : m_cells(cells) {}

    QVariant value() { return m_cells(m_column++); }
    QByteArray blob() { return value().toByteArray(); }
    std::string text() { return blob().toStdString(); }
    void skip(int columns = 1) { m_column += columns; }
    std::int64_t number() { return value().toLongLong(); }
    std::size_t count() { return static_cast<std::size_t>(number()); }
    bool flag() { return number() != 0; }
    Time time() { return Time(std::chrono::microseconds(number())); }

private:
    const Cells &m_cells;
    int m_column = 0;
};

enum class SqlDialect { Sqlite, Postgres };

/// One SQL connection, used only on the thread that opened it. Statements are in SQLite's dialect, and each distinct
/// text is prepared once and kept.
class Database {
public:
    /// Returns whether to go on to the next row. It may run other statements.
    using Visitor = std::function<Result<bool>(SqlRow &)>;

    /// The file must exist; an empty path gives a temporary database, which is in memory while it is small. `label`
    /// names it in errors.
    static Result<std::unique_ptr<Database>> openSqlite(const QString &path, const QString &label);
    virtual ~Database() = default;
    Q_DISABLE_COPY_MOVE(Database)

    virtual SqlDialect dialect() const = 0;

    /// In a transaction, the statement may travel with a later one, which then reports its failure.
    Result<> execute(std::string_view sql, SqlValues values = {}) { return executeWith(sql, values); }
    Result<> executeWith(std::string_view sql, std::span<const SqlValue> values);
    /// Fetches rows as they are needed, so it suits a result of any size. For a few rows, select() is quicker.
    Result<> visit(std::string_view sql, SqlValues values, const Visitor &visitor);
    /// Fetches all rows at once.
    Result<> visitAll(std::string_view sql, SqlValues values, const Visitor &visitor);
    /// The first column of the first row, or 0.
    Result<std::int64_t> selectNumber(std::string_view sql, SqlValues values = {});

    template<typename Read>
    auto select(std::string_view sql, SqlValues values, Read read)
        -> Result<std::vector<std::invoke_result_t<Read, SqlRow &>>>
    {
        std::vector<std::invoke_result_t<Read, SqlRow &>> rows;
        LETO_CHECK(visitAll(sql, values, [&](SqlRow &row) -> Result<bool> {
            rows.push_back(read(row));
            return true;
        }));
        return rows;
    }

    template<typename Read>
    auto selectOne(std::string_view sql, SqlValues values, Read read)
        -> Result<std::optional<std::invoke_result_t<Read, SqlRow &>>>
    {
        LETO_TRY(rows, select(sql, values, read));
        return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
    }

    Result<> beginRead() { return begin(false); }
    Result<> beginWrite() { return begin(true); }
    /// After a statement of the transaction has failed, later ones are refused and this rolls back.
    Result<> commit();
    void rollback();
    /// The error of the open transaction's first statement that failed.
    Result<> soundness() const;
    /// Makes the open transaction fail. Every failure of the engine goes through here.
    Failure noteFailure(Failure failure);
    /// How many statements that may write have been run.
    std::uint64_t writeCount() const { return m_writeCount; }

    /// Savepoints nest. Each ends with one of the other two, or with its transaction.
    Result<> setSavepoint() { return execute("SAVEPOINT attempt"); }
    Result<> releaseSavepoint() { return execute("RELEASE SAVEPOINT attempt"); }
    Result<> rollBackToSavepoint();

protected:
    enum class Rows { None, All, AsNeeded };

    Database() = default;

    virtual Result<> run(std::string_view sql, std::span<const SqlValue> values, Rows rows, const Visitor &visitor) = 0;
    virtual Result<> runBegin(bool writes) = 0;
    virtual Result<> runCommit() = 0;
    virtual void runRollback() = 0;

    static bool mayWrite(std::string_view sql) { return !sql.starts_with("SELECT") && !sql.starts_with("PRAGMA"); }
    bool inTransaction() const { return m_inTransaction; }

private:
    Result<> begin(bool writes);
    Result<> runUnlessFailed(std::string_view sql, std::span<const SqlValue> values, Rows rows, const Visitor &visitor);

    bool m_inTransaction = false;
    std::uint64_t m_writeCount = 0;
    std::optional<Error> m_failure;
};

} // namespace leto
