#pragma once

#include "core/store/database.h"

#include <QProcess>
#include <QTemporaryDir>

namespace leto::test {

/// A PostgreSQL server of the test's own, in a temporary folder and on a free loopback port. Under root it runs as
/// nobody. It ends with this object, or with the thread that started it.
class TestPostgres {
public:
    /// Of the role that owns the databases. It has no other rights.
    static constexpr const char *Password = "pg-s3cret";

    /// `settings` are "name=value". Unless they say "fsync=on", a commit outlasts the server but not the machine.
    explicit TestPostgres(QStringList settings = {});
    ~TestPostgres();
    Q_DISABLE_COPY_MOVE(TestPostgres)

    /// One for all the tests of a program that leave it running. For the main thread.
    static TestPostgres &shared();
    /// A connection that calls itself `application`.
    static std::unique_ptr<Database> open(const QString &url, const char *application);

    /// Returns the URL of a new, empty database. Only the last eight are kept.
    QString createDatabase();
    quint16 port() const { return m_port; }
    QString dataFolder() const { return m_folder.filePath("data"); }

    /// Returns when it takes connections.
    void start();
    void stop();
    /// Ends at once, so that the next start recovers from the log.
    void crash();
    /// Stops every process of the server where it is, with all connections open.
    void pause();
    void resume();

private:
    void launch(QProcess &process, const QString &program, const QStringList &arguments) const;
    bool administer(const QString &sql) const;
    void end(int signal);
    void signalAll(int signal) const;

    QTemporaryDir m_folder;
    const QStringList m_settings;
    quint16 m_port = 0;
    int m_databases = 0;
    QProcess m_server;
};

/// For a _data() function: the column "postgres", with a row for each kind of store that the system has.
void addEngines();

/// The store that belongs to a test's folder: a file in it or, with LETO_TEST_STORE=postgresql, a database.
QString storeOf(const QTemporaryDir &folder);

/// Runs a statement, in the store's dialect or PostgreSQL's, on the file or URL of a store. Returns the first column of
/// its first row, or 0.
std::int64_t runSql(const QString &store, std::string_view sql);
/// Runs a statement, and gives every row the checksum of what it then holds.
void alterSoundly(const QString &store, std::string_view sql);

} // namespace leto::test
