#include "tests/support/service/test_postgres.h"

#include "core/store/postgres/postgres_database.h"
#include "tests/support/testing.h"

#include <QCoreApplication>
#include <QDir>
#include <QTcpServer>

#include <grp.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

namespace leto::test {
namespace {

constexpr uid_t Nobody = 65534;

Result<std::unique_ptr<PostgresDatabase>> connectTo(const QString &url)
{
    return PostgresDatabase::open({.path = "test", .postgresUrl = url}, "test", std::chrono::minutes(1));
}

} // namespace

TestPostgres::TestPostgres(QStringList settings) : m_settings(std::move(settings))
{
    const QString passwordFile = m_folder.filePath("password");
    putFile(passwordFile, Password);
    for (const QString &path : {m_folder.path(), passwordFile}) {
        if (::geteuid() == 0 && ::chown(qPrintable(path), Nobody, Nobody) != 0)
            qFatal("Cannot give %s away", qPrintable(path));
    }
    QProcess initdb;
    launch(initdb, "initdb",
           {"--pgdata", dataFolder(), "--username=postgres", "--auth=password", "--pwfile", passwordFile,
            "--encoding=UTF8", "--no-locale", "--no-sync"});
    if (!initdb.waitForFinished(300'000) || initdb.exitCode() != 0)
        qFatal("initdb failed: %s", fileContents(m_folder.filePath("log")).c_str());
    {
        QTcpServer free;
        free.listen(QHostAddress::LocalHost);
        m_port = free.serverPort();
    }
    start();
    if (!administer(fill("CREATE ROLE leto LOGIN PASSWORD '%1'", QString(Password))))
        qFatal("Cannot create the role");
}

TestPostgres::~TestPostgres()
{
    crash();
}

TestPostgres &TestPostgres::shared()
{
    static std::unique_ptr<TestPostgres> server;
    if (!server) {
        server = std::make_unique<TestPostgres>();
        qAddPostRoutine([] { server.reset(); });
    }
    return *server;
}

QString TestPostgres::createDatabase()
{
    // Files that have not reached the disk yet are far quicker to remove, and each database has hundreds.
    if (m_databases >= 8)
        administer("DROP DATABASE IF EXISTS store" + QString::number(m_databases - 7));
    const QString name = "store" + QString::number(++m_databases);
    if (!administer("CREATE DATABASE " + name + " OWNER leto STRATEGY file_copy"))
        qFatal("Cannot create a database: %s", fileContents(m_folder.filePath("log")).c_str());
    return fill("postgresql://leto:%1@127.0.0.1:%2/%3", QString(Password), m_port, name);
}

void TestPostgres::start()
{
    // MD5 spares each connection the deliberate slowness of SCRAM.
    QStringList arguments{"-D", dataFolder(), "-p", QString::number(m_port)};
    for (const QString &setting : QStringList{"listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off",
                                              "shared_buffers=32MB", "password_encryption=md5"}
             + m_settings)
        arguments << "-c" << setting;
    launch(m_server, "postgres", arguments);
    for (const QDeadlineTimer deadline(120'000); !administer("SELECT 1");) {
        if (m_server.state() == QProcess::NotRunning || m_server.waitForFinished(20) || deadline.hasExpired())
            qFatal("PostgreSQL did not start: %s", fileContents(m_folder.filePath("log")).c_str());
    }
}

void TestPostgres::stop()
{
    end(SIGINT);
}

void TestPostgres::crash()
{
    end(SIGQUIT);
}

void TestPostgres::pause()
{
    signalAll(SIGSTOP);
}

void TestPostgres::resume()
{
    signalAll(SIGCONT);
}

void TestPostgres::launch(QProcess &process, const QString &program, const QStringList &arguments) const
{
    process.setWorkingDirectory(m_folder.path());
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardOutputFile(m_folder.filePath("log"), QIODevice::Append);
    process.setChildProcessModifier([] {
        if (::geteuid() == 0 && (::setgroups(0, nullptr) != 0 || ::setgid(Nobody) != 0 || ::setuid(Nobody) != 0))
            ::_exit(1);
        ::prctl(PR_SET_PDEATHSIG, SIGQUIT);
    });
    process.start(qEnvironmentVariable("LETO_TEST_POSTGRES_BIN", "/usr/lib/postgresql/15/bin") + '/' + program,
                  arguments);
    if (!process.waitForStarted())
        qFatal("Cannot run %s: %s", qPrintable(process.program()), qPrintable(process.errorString()));
}

bool TestPostgres::administer(const QString &sql) const
{
    const auto database = connectTo(fill("postgresql://postgres:%1@127.0.0.1:%2/postgres", QString(Password), m_port));
    return database && (*database)->execute(toUtf8(sql));
}

void TestPostgres::end(int signal)
{
    if (m_server.state() == QProcess::NotRunning)
        return;
    resume();
    ::kill(static_cast<pid_t>(m_server.processId()), signal);
    if (!m_server.waitForFinished(120'000))
        qFatal("PostgreSQL did not stop");
}

void TestPostgres::signalAll(int signal) const
{
    const auto server = static_cast<pid_t>(m_server.processId());
    if (server <= 0)
        return;
    // The server goes first, so that it starts no more children. Each of those has a process group of its own.
    ::kill(server, signal);
    for (const QString &name : QDir("/proc").entryList({"[1-9]*"}, QDir::Dirs)) {
        QFile status("/proc/" + name + "/status");
        if (status.open(QIODevice::ReadOnly)
            && status.readAll().contains("\nPPid:\t" + QByteArray::number(server) + '\n'))
            ::kill(name.toInt(), signal);
    }
}

std::unique_ptr<Database> TestPostgres::open(const QString &url, const char *application)
{
    return must(PostgresDatabase::open({.path = "test", .postgresUrl = url}, application, std::chrono::minutes(1)));
}

} // namespace leto::test
