#include "tests/support/service/test_server.h"

#include "tests/support/service/test_postgres.h"

#include <QRegularExpression>
#include <QUrl>

namespace leto::test {

Backend &Clients::connect(const ConnectOptions &options)
{
    return *m_backends.emplace_back(must(connectBackend(m_lifecycle, options)));
}

Backend &Clients::connect(const QString &target, const std::string &token)
{
    return connect({.target = target, .token = token});
}

TestServer::TestServer(ListenerOptions options, std::chrono::milliseconds lockTimeout)
    : m_store(storeOf(m_folder)), m_options(std::move(options)), m_lockTimeout(lockTimeout)
{
    startOnFreePort();
}

TestServer::TestServer(const QString &store) : m_store(store)
{
    startOnFreePort();
}

TestServer::TestServer(ServingOptions serving) : m_store(storeOf(m_folder)), m_serving(std::move(serving))
{
    startOnFreePort();
}

void TestServer::startOnFreePort()
{
    m_options.address = "127.0.0.1:0";
    start();
    m_options.address = "127.0.0.1:" + std::to_string(port());
}

void TestServer::start()
{
    m_lifecycle = std::make_unique<Lifecycle>(std::chrono::seconds(30));
    StoreOptions store = must(locateStore(m_store));
    store.lockTimeout = m_lockTimeout;
    m_api = std::make_unique<Api>(*m_lifecycle, store, Log([this](std::string_view line) {
        const std::scoped_lock lock(m_mutex);
        m_log += line;
    }),
                                  m_serving);
    m_listener = must(Listener::start(*m_lifecycle, *m_api, m_options));
    must(m_api->open(AdminToken, m_listener->reachableUrl()));
    m_url = toQString(m_listener->url());
}

void TestServer::stop()
{
    if (m_lifecycle && !m_lifecycle->close().isClean())
        qFatal("The server did not close cleanly");
    m_listener.reset();
    m_api.reset();
    m_lifecycle.reset();
}

quint16 TestServer::port() const
{
    return static_cast<quint16>(QUrl(m_url).port());
}

std::string TestServer::logText()
{
    const std::scoped_lock lock(m_mutex);
    return m_log;
}

Backend &TestServer::admin()
{
    return m_admin ? *m_admin : *(m_admin = &connect(AdminToken));
}

Backend &TestServer::user(const std::string &name, Role role, std::string_view scope)
{
    return connect(addUser(admin(), name, role, scope));
}

ServerProcess::ServerProcess(const QString &store, const QStringList &arguments, const char *adminToken)
    : m_logPath(m_folder.filePath("log"))
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LETO_ADMIN_TOKEN", adminToken);
    process.setProcessEnvironment(environment);
    process.setStandardErrorFile(m_logPath);
    const QStringList listen = arguments.contains("--listen") ? QStringList() : QStringList{"--listen", "127.0.0.1:0"};
    process.start(qEnvironmentVariable("LETO_TEST_LETOD", programPath("letod")),
                  QStringList{"--store", store} + listen + arguments);
    static const QRegularExpression ready(R"re("event":"ready","url":"([^"]+)")re");
    for (const QDeadlineTimer deadline(60'000); m_url.isEmpty();
         m_url = ready.match(toQString(logText())).captured(1)) {
        if (!process.waitForStarted() || process.waitForFinished(1) || deadline.hasExpired())
            qFatal("letod did not start: %s", logText().c_str());
    }
}

ServerProcess::~ServerProcess()
{
    if (OnWindows) {
        // There, a program can be asked to stop only from its console.
        process.kill();
        process.waitForFinished();
        return;
    }
    process.terminate();
    if (process.state() != QProcess::NotRunning && (!process.waitForFinished() || process.exitCode() != 0))
        qFatal("letod did not stop cleanly: %s", logText().c_str());
}

quint16 ServerProcess::port() const
{
    return static_cast<quint16>(QUrl(m_url).port());
}

} // namespace leto::test
