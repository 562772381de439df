#include "core/store/database.h"

#include <QScopeGuard>
#include <QSqlError>
#include <QUrl>

#include <atomic>

namespace leto {
namespace {

// https://www.sqlite.org/rescode.html
constexpr int SqliteBusy = 5;
constexpr int SqliteNotADatabase = 26;
constexpr int SqliteSyncFailed = 1034;

} // namespace

SqlValue::SqlValue(std::string_view bytes) : variant(QByteArray(bytes.empty() ? "" : bytes.data(), std::ssize(bytes)))
{
}

Database::Database(QString label) : m_label(std::move(label)) {}

Result<std::unique_ptr<Database>> Database::openSqlite(const QString &path, const QString &label)
{
    static std::atomic<int> connections;
    std::unique_ptr<Database> database(new Database(label));
    QSqlDatabase &connection = database->m_connection;
    connection = QSqlDatabase::addDatabase("QSQLITE", "leto-" + QString::number(++connections));
    // mode=rw: never create the file, which would get the default permissions.
    connection.setDatabaseName(path.isEmpty() ? ":memory:" : "file:" + QUrl::toPercentEncoding(path, "/") + "?mode=rw");
    connection.setConnectOptions("QSQLITE_OPEN_URI");
    if (!connection.open())
        return database->noteFailure(connection.lastError());
    return database;
}

Database::~Database()
{
    const QString name = m_connection.connectionName();
    m_statements.clear();
    m_connection = {};
    QSqlDatabase::removeDatabase(name);
}

Result<> Database::execute(std::string_view sql, SqlValues values)
{
    return visit(sql, values, [](SqlRow &) { return true; });
}

Result<> Database::executeOnce(const std::string &sql)
{
    Result<> done = execute(sql);
    m_statements.erase(sql);
    return done;
}

Result<> Database::visit(std::string_view sql, SqlValues values, const Visitor &visitor)
{
    // SQLite may have rolled back by itself, and a later statement would then be committed alone.
    if (m_failure)
        return Failure(*m_failure);
    auto statement = m_statements.find(sql);
    if (statement == m_statements.end()) {
        QSqlQuery prepared(m_connection);
        prepared.setForwardOnly(true);
        if (!prepared.prepare(toQString(sql)))
            return noteFailure(prepared.lastError());
        statement = m_statements.emplace(sql, std::move(prepared)).first;
    }
    QSqlQuery &query = statement->second;
    const auto release = qScopeGuard([&] {
        query.finish();
        for (int i = 0; i < std::ssize(values); ++i)
            query.bindValue(i, {});
    });
    for (int i = 0; const SqlValue &value : values)
        query.bindValue(i++, value.variant);
    if (!query.exec())
        return noteFailure(query.lastError());
    while (query.next()) {
        SqlRow row(query);
        LETO_TRY(more, visitor(row));
        if (!more)
            break;
    }
    if (query.lastError().isValid())
        return noteFailure(query.lastError());
    return {};
}

Result<std::int64_t> Database::selectNumber(std::string_view sql, SqlValues values)
{
    LETO_TRY(number, selectOne(sql, values, [](SqlRow &row) { return row.number(); }));
    return number.value_or(0);
}

Result<> Database::beginRead()
{
    return begin("BEGIN");
}

Result<> Database::beginWrite()
{
    return begin("BEGIN IMMEDIATE");
}

Result<> Database::begin(std::string_view sql)
{
    LETO_CHECK(execute(sql));
    m_inTransaction = true;
    return {};
}

Result<> Database::commit()
{
    Result<> committed = execute("COMMIT");
    if (!committed)
        rollback();
    m_inTransaction = false;
    return committed;
}

void Database::rollback()
{
    m_inTransaction = false;
    m_failure.reset();
    // This fails only when SQLite has rolled back already.
    std::ignore = execute("ROLLBACK");
}

Failure Database::noteFailure(const QSqlError &error)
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
    if (m_inTransaction)
        m_failure = failure.value();
    return failure;
}

} // namespace leto
