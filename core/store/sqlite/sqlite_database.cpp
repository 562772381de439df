#include "core/platform/bytes.h"
#include "core/store/database.h"
#include "core/store/sqlite/journal_access.h"
#include "core/text/characters.h"

#include <QScopeGuard>
#include <QUrl>

#include <sqlite3.h>

#include <map>

namespace leto {
namespace {

constexpr int BusyMilliseconds = 5000;

/// The bytes are not copied: they must outlive the binding.
int bindValue(sqlite3_stmt *statement, int place, const QVariant &value)
{
    if (value.typeId() == QMetaType::QByteArray) {
        const auto &bytes = *static_cast<const QByteArray *>(value.constData());
        return sqlite3_bind_blob64(statement, place, bytes.constData(), bytes.size(), SQLITE_STATIC);
    }
    return value.isValid() ? sqlite3_bind_int64(statement, place, value.toLongLong())
                           : sqlite3_bind_null(statement, place);
}

QVariant cellOf(sqlite3_stmt *statement, int column)
{
    const int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL)
        return {};
    if (type == SQLITE_INTEGER)
        return sqlite3_column_int64(statement, column);
    const auto *bytes = static_cast<const char *>(sqlite3_column_blob(statement, column));
    return QByteArray(bytes, sqlite3_column_bytes(statement, column));
}

/// holds(HAYSTACK, NEEDLE), for bytes. SQLite's own instr() looks at one byte at a time.
void holdsBytes(sqlite3_context *context, int /*count*/, sqlite3_value **values)
{
    const auto bytesOf = [](sqlite3_value *value) {
        const auto *data = static_cast<const char *>(sqlite3_value_blob(value));
        return std::string_view(data ? data : "", sqlite3_value_bytes(value));
    };
    const std::string_view needle = bytesOf(values[1]);
    const bool holds = needle.empty() || platform::holdsBytes(bytesOf(values[0]), needle);
    sqlite3_result_int(context, holds ? 1 : 0);
}

class SqliteDatabase : public Database {
public:
    explicit SqliteDatabase(QString label) : m_label(std::move(label)) {}

    Result<> open(const QString &path)
    {
        // Without SQLITE_OPEN_CREATE, since a file made here would get the default permissions.
        constexpr int Flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE;
        // Slashes are encoded too, or SQLite would refuse //server/share as a URI that names a host.
        const QByteArray uri = "file:" + QUrl::toPercentEncoding(path);
        shareAccessWithJournals();
        sqlite3 *connection = nullptr;
        const int code = sqlite3_open_v2(uri.constData(), &connection, Flags, nullptr);
        m_connection.reset(connection);
        LETO_CHECK(check(code));
        LETO_CHECK(check(sqlite3_create_function(connection, "holds", 2, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr,
                                                 holdsBytes, nullptr, nullptr)));
        return check(sqlite3_busy_timeout(connection, BusyMilliseconds));
    }

    SqlDialect dialect() const override { return SqlDialect::Sqlite; }

protected:
    Result<> run(std::string_view sql, std::span<const SqlValue> values, Rows, const Visitor &visitor) override
    {
        LETO_TRY(statement, findIdleStatement(sql));
        if (sqlite3_bind_parameter_count(statement) != std::ssize(values))
            return failWith(SQLITE_MISUSE, sqlite3_errstr(SQLITE_MISUSE));
        const auto release = qScopeGuard([&] {
            sqlite3_reset(statement);
            sqlite3_clear_bindings(statement);
        });
        for (int place = 0; const SqlValue &value : values)
            LETO_CHECK(check(bindValue(statement, ++place, value.variant)));
        const SqlRow::Cells cells = [&](int column) { return cellOf(statement, column); };
        int code = sqlite3_step(statement);
        for (; code == SQLITE_ROW; code = sqlite3_step(statement)) {
            SqlRow row(cells);
            LETO_TRY(more, visitor(row));
            if (!more)
                return {};
        }
        return check(code);
    }

    Result<> runBegin(bool writes) override { return execute(writes ? "BEGIN IMMEDIATE" : "BEGIN"); }
    Result<> runCommit() override { return execute("COMMIT"); }
    // This fails only when SQLite has rolled back already.
    void runRollback() override { std::ignore = execute("ROLLBACK"); }

private:
    using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

    /// A visitor may run the very statement whose rows it visits, which then needs a second copy.
    Result<sqlite3_stmt *> findIdleStatement(std::string_view sql)
    {
        for (auto [kept, end] = m_statements.equal_range(sql); kept != end; ++kept) {
            if (!sqlite3_stmt_busy(kept->second.get()))
                return kept->second.get();
        }
        sqlite3_stmt *prepared = nullptr;
        const char *rest = nullptr;
        LETO_CHECK(
            check(sqlite3_prepare_v2(m_connection.get(), sql.data(), static_cast<int>(sql.size()), &prepared, &rest)));
        Statement statement(prepared, sqlite3_finalize);
        // SQLite would run the first of several statements, and say nothing of the others.
        if (!trimmedStart(sql.substr(rest - sql.data()), " \n").empty())
            return failWith(SQLITE_MISUSE, sqlite3_errstr(SQLITE_MISUSE));
        m_statements.emplace(sql, std::move(statement));
        return prepared;
    }

    /// Takes the code of the connection's last call: https://www.sqlite.org/rescode.html
    Result<> check(int code)
    {
        return code == SQLITE_OK || code == SQLITE_DONE ? Result<>()
                                                        : failWith(code, sqlite3_errmsg(m_connection.get()));
    }

    Failure failWith(int code, std::string_view cause)
    {
        Failure failure = fail(ErrorKind::Unavailable, QObject::tr("Cannot use the store %1: %2"), m_label, cause);
        if (code == SQLITE_NOTADB)
            failure = fail(ErrorKind::Invalid, QObject::tr("%1 is not a Leto store"), m_label);
        else if (code == SQLITE_IOERR_FSYNC)
            failure.value().kind = ErrorKind::OutcomeUnknown;
        else if ((code & 0xFF) == SQLITE_BUSY)
            failure.value().kind = ErrorKind::Busy;
        return noteFailure(std::move(failure));
    }

    QString m_label;
    std::unique_ptr<sqlite3, decltype(&sqlite3_close)> m_connection{nullptr, sqlite3_close};
    /// After the connection, which closes only once these are gone.
    std::multimap<std::string, Statement, std::less<>> m_statements;
};

} // namespace

Result<std::unique_ptr<Database>> Database::openSqlite(const QString &path, const QString &label)
{
    auto database = std::make_unique<SqliteDatabase>(label);
    LETO_CHECK(database->open(path));
    return std::unique_ptr<Database>(std::move(database));
}

} // namespace leto
