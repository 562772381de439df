#include "core/store/database.h"
#include "core/store/qt_connection.h"

#include <QScopeGuard>
#include <QSqlError>
#include <QSqlQuery>
#include <QUrl>

#include <map>

namespace leto {
namespace {

// https://www.sqlite.org/rescode.html
constexpr int SqliteBusy = 5;
constexpr int SqliteNotADatabase = 26;
constexpr int SqliteSyncFailed = 1034;

class SqliteDatabase : public Database {
public:
    explicit SqliteDatabase(QString label) : m_label(std::move(label)) {}

    Result<> open(const QString &path)
    {
        // mode=rw: never create the file, which would get the default permissions.
        m_connection->setDatabaseName(path.isEmpty() ? "file:"
                                                     : "file:" + QUrl::toPercentEncoding(path, "/") + "?mode=rw");
        m_connection->setConnectOptions("QSQLITE_OPEN_URI");
        return m_connection->open() ? Result<>() : failWith(m_connection->lastError());
    }

    SqlDialect dialect() const override { return SqlDialect::Sqlite; }

protected:
    Result<> run(std::string_view sql, std::span<const SqlValue> values, Rows, const Visitor &visitor) override
    {
        LETO_TRY(statement, findIdleStatement(sql));
        QSqlQuery &query = *statement;
        const auto release = qScopeGuard([&] {
            query.finish();
            for (int i = 0; i < std::ssize(values); ++i)
                query.bindValue(i, {});
        });
        for (int i = 0; const SqlValue &value : values)
            query.bindValue(i++, value.variant);
        if (!query.exec())
            return failWith(query.lastError());
        const SqlRow::Cells cells = [&query](int column) { return query.value(column); };
        while (query.next()) {
            SqlRow row(cells);
            LETO_TRY(more, visitor(row));
            if (!more)
                break;
        }
        return query.lastError().isValid() ? failWith(query.lastError()) : Result<>();
    }

    Result<> runBegin(bool writes) override { return execute(writes ? "BEGIN IMMEDIATE" : "BEGIN"); }
    Result<> runCommit() override { return execute("COMMIT"); }
    // This fails only when SQLite has rolled back already.
    void runRollback() override { std::ignore = execute("ROLLBACK"); }

private:
    /// A visitor may run the very statement whose rows it visits, which then needs a second copy.
    Result<QSqlQuery *> findIdleStatement(std::string_view sql)
    {
        for (auto [kept, end] = m_statements.equal_range(sql); kept != end; ++kept) {
            if (!kept->second.isActive())
                return &kept->second;
        }
        QSqlQuery prepared(*m_connection);
        prepared.setForwardOnly(true);
        if (!prepared.prepare(toQString(sql)))
            return failWith(prepared.lastError());
        return &m_statements.emplace(sql, std::move(prepared))->second;
    }

    Failure failWith(const QSqlError &error)
    {
        const int code = error.nativeErrorCode().toInt();
        const QString cause = error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
        Failure failure = fail(ErrorKind::Unavailable, QObject::tr("Cannot use the store %1: %2"), m_label, cause);
        if (code == SqliteNotADatabase)
            failure = fail(ErrorKind::Invalid, QObject::tr("%1 is not a Leto store"), m_label);
        else if (code == SqliteSyncFailed)
            failure.value().kind = ErrorKind::OutcomeUnknown;
        else if ((code & 0xFF) == SqliteBusy)
            failure.value().kind = ErrorKind::Busy;
        return noteFailure(std::move(failure));
    }

    QString m_label;
    QtConnection m_connection{"QSQLITE"};
    std::multimap<std::string, QSqlQuery, std::less<>> m_statements;
};

} // namespace

Result<std::unique_ptr<Database>> Database::openSqlite(const QString &path, const QString &label)
{
    auto database = std::make_unique<SqliteDatabase>(label);
    LETO_CHECK(database->open(path));
    return std::unique_ptr<Database>(std::move(database));
}

} // namespace leto
