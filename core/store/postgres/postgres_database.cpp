#include "core/store/postgres/postgres_database.h"

#include "core/model/change/digest.h"
#include "core/platform/socket_waiter.h"
#include "core/store/postgres/postgres_dialect.h"
#include "core/store/postgres/postgres_url.h"
#include "core/store/postgres/postgres_values.h"

#include <QScopeGuard>

#include <algorithm>

namespace leto {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t BatchBytes = std::size_t{4} * 1024 * 1024;
constexpr std::size_t BatchStatements = 2000;

constexpr int OldestServer = 140'000;

/// These end with the transaction, since a pooler may hand the session on. Every statement has an index to use, and a
/// plan that is kept must not date from when its table was small.
constexpr std::string_view TransactionSettings =
    "SELECT set_config('lock_timeout', CAST(? AS text), true), set_config('statement_timeout', '0', true), "
    "set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true), "
    "set_config('plan_cache_mode', 'force_generic_plan', true), "
    "set_config('idle_in_transaction_session_timeout', '120s', true), "
    "set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true)";

/// libpq gives a line for each host that it has tried, and indents its hints.
QString causesIn(const QString &message)
{
    QStringList lines = message.split('\n', Qt::SkipEmptyParts);
    lines.removeIf([](const QString &line) { return line.startsWith('\t'); });
    lines.removeDuplicates();
    return lines.join(u"; ").simplified();
}

bool startsWithAny(std::string_view sql, std::initializer_list<std::string_view> words)
{
    return std::ranges::any_of(words, [sql](std::string_view word) { return sql.starts_with(word); });
}

} // namespace

PostgresDatabase::PostgresDatabase(StoreOptions options, std::chrono::milliseconds patience)
    : m_options(std::move(options)), m_patience(patience)
{
}

PostgresDatabase::~PostgresDatabase()
{
    PQfinish(m_handle);
}

Result<std::unique_ptr<PostgresDatabase>> PostgresDatabase::open(const StoreOptions &options, const QString &name,
                                                                 std::chrono::milliseconds patience)
{
    std::unique_ptr<PostgresDatabase> database(new PostgresDatabase(options, patience));
    LETO_CHECK(database->connect(name));
    return database;
}

Result<> PostgresDatabase::connect(const QString &name)
{
    LETO_TRY(given, parsePostgresUrl(m_options.postgresUrl));
    QMap<QString, QString> parameters{{"connect_timeout", "3"},
                                      {"target_session_attrs", "read-write"},
                                      {"keepalives_idle", "10"},
                                      {"keepalives_interval", "5"},
                                      {"tcp_user_timeout", "30000"}};
    parameters.insert(given);
    parameters.insert("application_name", name);
    parameters.insert("client_encoding", "UTF8");
    QStringList settings;
    for (auto [keyword, value] : parameters.asKeyValueRange())
        settings << keyword + "='" + value.replace('\\', "\\\\").replace('\'', "\\'") + '\'';
    m_handle = PQconnectdb(qUtf8Printable(settings.join(' ')));
    if (PQstatus(m_handle) != CONNECTION_OK)
        return failureOf(QString::fromUtf8(PQerrorMessage(m_handle)));
    if (PQserverVersion(m_handle) < OldestServer)
        return fail(ErrorKind::Invalid,
                    QObject::tr("Cannot use the database %1: it is PostgreSQL %2, and Leto needs 14 or later"),
                    m_options.path, std::string_view(PQparameterStatus(m_handle, "server_version")));
    PQsetNoticeReceiver(
        m_handle, [](void *, const PGresult *) {}, nullptr);
    if (PQsetnonblocking(m_handle, 1) != 0 || PQenterPipelineMode(m_handle) != 1)
        return failureOf(QString::fromUtf8(PQerrorMessage(m_handle)));
    return {};
}

/// A wait for a lock ends soon and is begun again, so that it cannot be taken for a server that hangs.
std::chrono::milliseconds PostgresDatabase::lockWait() const
{
    return std::clamp(m_options.lockTimeout, 10ms, 500ms);
}

Result<> PostgresDatabase::requireOwnSession()
{
    // No statement is prepared here, since such a pooler may lose those too.
    const std::shared_ptr<Answer> process = queueUnprepared("SELECT pg_backend_pid()");
    LETO_CHECK(settle());
    // A pooler makes up the process number that it gives with the connection.
    LETO_TRY(isPooled,
             visitAnswer(process->get(), [this](SqlRow &row) { return row.number() != PQbackendPID(m_handle); }));
    if (!isPooled)
        return {};
    const std::string channel = "leto_probe_" + digest(newId());
    queueUnprepared("LISTEN " + channel);
    LETO_CHECK(settle());
    LETO_TRY(other, open(m_options, "leto probe", m_patience));
    other->queueUnprepared("NOTIFY " + channel);
    LETO_CHECK(other->settle());
    bool hasHeard = false;
    for (const QDeadlineTimer deadline(2s); !hasHeard && !deadline.hasExpired();) {
        platform::waitForSocket(socket(), false, 50ms);
        LETO_TRY(messages, takeNotifications());
        hasHeard = !messages.empty();
    }
    queueUnprepared("UNLISTEN " + channel);
    LETO_CHECK(settle());
    if (hasHeard)
        return {};
    return fail(ErrorKind::Invalid,
                QObject::tr("Cannot use the database %1: a pooler in front of it loses LISTEN, by which nodes hear of "
                            "releases. Connect to PostgreSQL itself, or put the pooler in session mode"),
                m_options.path);
}

Result<> PostgresDatabase::run(std::string_view sql, std::span<const SqlValue> values, Rows rows,
                               const Visitor &visitor)
{
    if (rows == Rows::AsNeeded && inTransaction())
        return visitByCursor(sql, values, visitor);
    if (mayWrite(sql)) {
        m_hasWritten = true;
        m_prefetched.clear();
    }
    const auto ahead = m_prefetched.extract(sql);
    const std::shared_ptr<Answer> answer = ahead ? ahead.mapped() : queue(sql, values);
    if (rows == Rows::None && inTransaction() && m_bytesQueued < BatchBytes && m_owed.size() < BatchStatements)
        return {};
    if (!*answer)
        LETO_CHECK(settle());
    LETO_CHECK(visitAnswer(answer->get(), visitor));
    return {};
}

Result<> PostgresDatabase::visitByCursor(std::string_view sql, std::span<const SqlValue> values, const Visitor &visitor)
{
    // A cursor's query is planned anew each time, which costs more than fetching the few rows that most visits have.
    constexpr int FewRows = 4;
    if (sql.find("LIMIT") == std::string_view::npos) {
        const std::shared_ptr<Answer> first = queue(std::string(sql) + " LIMIT " + std::to_string(FewRows + 1), values);
        LETO_CHECK(settle());
        if (PQntuples(first->get()) <= FewRows) {
            LETO_CHECK(visitAnswer(first->get(), visitor));
            return {};
        }
    }
    const std::string cursor = "c" + std::to_string(++m_openCursors);
    const auto close = qScopeGuard([&] {
        --m_openCursors;
        if (soundness())
            queueUnprepared("CLOSE " + cursor);
    });
    queue("DECLARE " + cursor + " NO SCROLL CURSOR FOR " + std::string(sql), values);
    for (std::size_t count = 16;;) {
        LETO_CHECK(soundness());
        const std::shared_ptr<Answer> answer = queueUnprepared("FETCH " + std::to_string(count) + " FROM " + cursor);
        LETO_CHECK(settle());
        LETO_TRY(more, visitAnswer(answer->get(), visitor));
        if (!more || static_cast<std::size_t>(PQntuples(answer->get())) < count)
            return {};
        count = std::clamp<std::size_t>(count * BatchBytes / PQresultMemorySize(answer->get()), 1, count * 4);
    }
}

void PostgresDatabase::prefetch(std::string_view sql)
{
    m_prefetched[sql] = queue(sql);
}

Result<> PostgresDatabase::runBegin(bool writes)
{
    // A writer must see what was committed while it waited for the lock.
    queue(writes ? "BEGIN ISOLATION LEVEL READ COMMITTED" : "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    queue(TransactionSettings, std::array{SqlValue(lockWait().count())});
    m_hasWritten = false;
    return {};
}

Result<> PostgresDatabase::runCommit()
{
    m_prefetched.clear();
    const bool mayBeSent = !isLost();
    queue("COMMIT");
    Result<> committed = settle();
    if (committed || !mayBeSent || !m_hasWritten || m_wasRefused)
        return committed;
    return fail(ErrorKind::OutcomeUnknown, QObject::tr("%1. The write may or may not have been saved"),
                committed.error().message);
}

void PostgresDatabase::runRollback()
{
    m_prefetched.clear();
    // What is still queued may fail, and must not make the server skip the rollback. Nobody waits for its answer.
    if (!m_owed.empty())
        std::ignore = settle();
    queueUnprepared("ROLLBACK");
    queueSync();
}

std::shared_ptr<PostgresDatabase::Answer> PostgresDatabase::queue(std::string_view sql,
                                                                  std::span<const SqlValue> values)
{
    auto answer = std::make_shared<Answer>();
    if (isLost())
        return answer;
    const WireValues wire(values);
    const int count = static_cast<int>(values.size());
    std::string key(sql);
    for (const Oid type : wire.types)
        key += static_cast<char>(type);
    std::string &name = m_statements[key];
    if (name.empty()) {
        name = "s" + std::to_string(++m_statementsMade);
        owe(PQsendPrepare(m_handle, name.c_str(), toPostgresDialect(sql).c_str(), count, wire.types.data()),
            {.prepares = key});
    }
    // Unless it may block, libpq moves all that is unsent after each piece, in time that grows with the square.
    const bool blocks = wire.size > 4 * BatchBytes;
    while (blocks && PQflush(m_handle) == 1 && platform::waitForSocket(socket(), true, m_patience)) {
    }
    if (blocks)
        PQsetnonblocking(m_handle, 0);
    owe(PQsendQueryPrepared(m_handle, name.c_str(), count, wire.pointers.data(), wire.lengths.data(),
                            wire.formats.data(), BinaryFormat),
        {answer});
    if (blocks && PQsetnonblocking(m_handle, 1) != 0)
        lose(QString::fromUtf8(PQerrorMessage(m_handle)));
    m_bytesQueued += wire.size;
    m_mayTakeLong = m_mayTakeLong || blocks || startsWithAny(sql, {"ALTER", "CREATE", "DROP", "VACUUM"})
        || (values.empty() && startsWithAny(sql, {"DELETE", "UPDATE"}));
    return answer;
}

std::shared_ptr<PostgresDatabase::Answer> PostgresDatabase::queueUnprepared(const std::string &sql)
{
    auto answer = std::make_shared<Answer>();
    if (!isLost())
        owe(PQsendQueryParams(m_handle, sql.c_str(), 0, nullptr, nullptr, nullptr, nullptr, BinaryFormat), {answer});
    return answer;
}

void PostgresDatabase::queueSync()
{
    if (!isLost())
        owe(PQpipelineSync(m_handle), {});
}

void PostgresDatabase::owe(int sent, Owed owed)
{
    if (sent == 1)
        m_owed.push_back(std::move(owed));
    else
        lose(QString::fromUtf8(PQerrorMessage(m_handle)));
}

Result<> PostgresDatabase::settle()
{
    queueSync();
    std::optional<Failure> refusal;
    for (awaitAnswer(); !isLost() && !m_owed.empty(); awaitAnswer()) {
        const Answer answer(PQgetResult(m_handle), PQclear);
        const ExecStatusType status = PQresultStatus(answer.get());
        if (!answer || status == PGRES_PIPELINE_SYNC) {
            m_owed.pop_front();
        } else if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) {
            if (m_owed.front().answer)
                *m_owed.front().answer = answer;
        } else {
            m_statements.erase(m_owed.front().prepares);
            if (status == PGRES_PIPELINE_ABORTED)
                continue;
            const auto field = [&](int code) { return QString::fromUtf8(PQresultErrorField(answer.get(), code)); };
            // The detail of an error is left out, since it can quote a row.
            if (field(PG_DIAG_SEVERITY_NONLOCALIZED) != u"ERROR")
                lose(field(PG_DIAG_SQLSTATE).isEmpty() ? QString::fromUtf8(PQerrorMessage(m_handle))
                                                       : field(PG_DIAG_MESSAGE_PRIMARY));
            else if (field(PG_DIAG_SQLSTATE) == u"55P03")
                refusal = fail(ErrorKind::Busy, QObject::tr("The store %1 is busy"), m_options.path);
            else
                refusal = failureOf(field(PG_DIAG_MESSAGE_PRIMARY));
        }
    }
    m_bytesQueued = 0;
    m_mayTakeLong = false;
    m_wasRefused = refusal.has_value();
    if (refusal)
        return noteFailure(*refusal);
    return m_lost ? noteFailure(Failure(*m_lost)) : Result<>();
}

void PostgresDatabase::awaitAnswer()
{
    // Silence is counted in slices and not by the clock, so that time for which this process was paused is no part.
    constexpr auto Slice = 50ms;
    for (std::chrono::milliseconds silence{}; !isLost() && !m_owed.empty() && PQisBusy(m_handle);) {
        const int unsent = PQflush(m_handle);
        // Flushing reads too.
        if (unsent >= 0 && !PQisBusy(m_handle))
            return;
        if (unsent < 0 || platform::waitForSocket(socket(), unsent == 1, Slice)) {
            silence = {};
            if (unsent < 0 || PQconsumeInput(m_handle) == 0)
                lose(QString::fromUtf8(PQerrorMessage(m_handle)));
            continue;
        }
        silence += Slice;
        if ((silence >= m_patience && !m_mayTakeLong)
            || (silence >= 500ms && m_options.presence && m_options.presence->silent)) {
            m_wentSilent = true;
            m_lost = notAnswering(m_options).value();
        }
    }
}

Result<std::vector<QByteArray>> PostgresDatabase::takeNotifications()
{
    if (!isLost() && PQconsumeInput(m_handle) == 0)
        lose(QString::fromUtf8(PQerrorMessage(m_handle)));
    if (m_lost)
        return Failure(*m_lost);
    std::vector<QByteArray> payloads;
    while (PGnotify *notification = PQnotifies(m_handle)) {
        payloads.emplace_back(notification->extra);
        PQfreemem(notification);
    }
    return payloads;
}

int PostgresDatabase::socket() const
{
    return PQsocket(m_handle);
}

void PostgresDatabase::lose(const QString &cause)
{
    if (!m_lost)
        m_lost = failureOf(cause).value();
}

Failure PostgresDatabase::failureOf(const QString &cause) const
{
    return fail(ErrorKind::Unavailable, QObject::tr("Cannot use the database %1: %2"), m_options.path, causesIn(cause));
}

Failure PostgresDatabase::notAnswering(const StoreOptions &options)
{
    return fail(ErrorKind::Unavailable, QObject::tr("Cannot use the database %1: it does not answer"), options.path);
}

} // namespace leto
