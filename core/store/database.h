#pragma once

#include "core/model/clock.h"
#include "core/model/result.h"

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariant>

#include <functional>
#include <unordered_map>

namespace leto {

/// A bound parameter. Text is bound as bytes, because the drivers alter it: SQLite's drops a leading U+FEFF.
struct SqlValue {
    SqlValue(std::string_view bytes);
    SqlValue(const std::string &bytes) : SqlValue(std::string_view(bytes)) {}
    SqlValue(std::integral auto number) : variant(static_cast<qlonglong>(number)) {}
    SqlValue(Time time) : SqlValue(time.time_since_epoch().count()) {}

    QVariant variant;
};
using SqlValues = std::initializer_list<SqlValue>;

/// Reads the columns of one result row, from left to right.
class SqlRow {
public:
    explicit SqlRow(const QSqlQuery &query) : m_query(query) {}

    QByteArray blob() { return m_query.value(m_column++).toByteArray(); }
    std::string text() { return blob().toStdString(); }
    std::int64_t number() { return m_query.value(m_column++).toLongLong(); }
    std::size_t count() { return static_cast<std::size_t>(number()); }
    bool flag() { return number() != 0; }
    Time time() { return Time(std::chrono::microseconds(number())); }

private:
    const QSqlQuery &m_query;
    int m_column = 0;
};

/// One SQL connection, used only on the thread that opened it. Statements are string literals, prepared once.
class Database {
public:
    /// Returns whether to go on to the next row.
    using Visitor = std::function<Result<bool>(SqlRow &)>;

    /// The file must exist; an empty path gives a database in memory. `label` names it in errors.
    static Result<std::unique_ptr<Database>> openSqlite(const QString &path, const QString &label);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    Result<> execute(std::string_view sql, SqlValues values = {});
    /// For a statement that is not a literal, and so is not kept.
    Result<> executeOnce(const std::string &sql);
    Result<> visit(std::string_view sql, SqlValues values, const Visitor &visitor);
    /// The first column of the first row, or 0.
    Result<std::int64_t> selectNumber(std::string_view sql, SqlValues values = {});

    template<typename Read>
    auto select(std::string_view sql, SqlValues values, Read read)
        -> Result<std::vector<std::invoke_result_t<Read, SqlRow &>>>
    {
        std::vector<std::invoke_result_t<Read, SqlRow &>> rows;
        LETO_CHECK(visit(sql, values, [&](SqlRow &row) -> Result<bool> {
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

    Result<> beginRead();
    Result<> beginWrite();
    /// After a statement of the transaction has failed, later ones are refused and this rolls back.
    Result<> commit();
    void rollback();

private:
    explicit Database(QString label);
    Result<> begin(std::string_view sql);
    Failure noteFailure(const QSqlError &error);

    QString m_label;
    QSqlDatabase m_connection;
    std::unordered_map<std::string_view, QSqlQuery> m_statements;
    bool m_inTransaction = false;
    std::optional<Error> m_failure;
};

} // namespace leto
