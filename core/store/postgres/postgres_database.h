#pragma once

#include "core/store/store.h"

#include <atomic>
#include <deque>
#include <map>

struct pg_conn;
struct pg_result;

namespace leto {

/// What the connections of one core know together.
struct Presence {
    /// Names the core to others, for as long as it lives.
    const std::string id;
    /// The server has stopped answering, so nobody need wait to find that out again.
    std::atomic<bool> silent = false;
    /// The store has been found, and its schema is usable.
    std::atomic<bool> opened = false;
};

/// A connection to PostgreSQL in libpq's pipeline mode: a transaction's writes travel together with its next query or
/// its commit.
class PostgresDatabase : public Database {
public:
    /// `patience` is how long the server may be silent over an ordinary statement.
    static Result<std::unique_ptr<PostgresDatabase>> open(const StoreOptions &options, const QString &name,
                                                          std::chrono::milliseconds patience);
    ~PostgresDatabase() override;
    Q_DISABLE_COPY_MOVE(PostgresDatabase)

    SqlDialect dialect() const override { return SqlDialect::Postgres; }

    /// Refuses a pooler that does not keep this connection on one session of the server.
    Result<> requireOwnSession();
    /// How long a statement of a transaction waits for a lock.
    std::chrono::milliseconds lockWait() const;

    /// Sends a query ahead. If it is asked before anything is written, its rows cost no round trip of their own.
    void prefetch(std::string_view sql);
    /// Sends what is waiting, and reports on it.
    Result<> settle();

    /// It can never be used again.
    bool isLost() const { return m_lost.has_value(); }
    /// It was given up because the server did not answer.
    bool wentSilent() const { return m_wentSilent; }

    int socket() const;
    /// The payloads that have arrived. Does not wait.
    Result<std::vector<QByteArray>> takeNotifications();

    static Failure notAnswering(const StoreOptions &options);

protected:
    Result<> run(std::string_view sql, std::span<const SqlValue> values, Rows rows, const Visitor &visitor) override;
    Result<> runBegin(bool writes) override;
    Result<> runCommit() override;
    void runRollback() override;

private:
    using Answer = std::shared_ptr<pg_result>;

    /// What the server owes, in order.
    struct Owed {
        /// Gets the answer, if it is wanted.
        std::shared_ptr<Answer> answer{};
        /// The key of the statement that this prepares.
        std::string prepares{};
    };

    PostgresDatabase(StoreOptions options, std::chrono::milliseconds patience);
    Result<> connect(const QString &name);
    std::shared_ptr<Answer> queue(std::string_view sql, std::span<const SqlValue> values = {});
    std::shared_ptr<Answer> queueUnprepared(const std::string &sql);
    void queueSync();
    void owe(int sent, Owed owed);
    Result<> visitByCursor(std::string_view sql, std::span<const SqlValue> values, const Visitor &visitor);
    void awaitAnswer();
    void lose(const QString &cause);
    Failure failureOf(const QString &cause) const;

    const StoreOptions m_options;
    const std::chrono::milliseconds m_patience;
    pg_conn *m_handle = nullptr;
    /// From a statement's text and the types of its values to its name on the server.
    std::map<std::string, std::string> m_statements;
    int m_statementsMade = 0;
    int m_openCursors = 0;
    std::deque<Owed> m_owed;
    std::size_t m_bytesQueued = 0;
    /// A statement is on its way whose time depends on the size of the store.
    bool m_mayTakeLong = false;
    std::map<std::string_view, std::shared_ptr<Answer>> m_prefetched;
    bool m_hasWritten = false;
    /// The server refused one of the statements that were last settled, and so skipped the rest.
    bool m_wasRefused = false;
    bool m_wentSilent = false;
    std::optional<Error> m_lost;
};

} // namespace leto
