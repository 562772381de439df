#pragma once

#include "app/server/listener.h"
#include "core/client/connect.h"
#include "tests/support/service/changes.h"

#include <QProcess>

namespace leto::test {

inline constexpr const char *AdminToken = "the-admin-token";

/// Backends for a test, closed with it.
class Clients {
public:
    Backend &connect(const ConnectOptions &options);
    Backend &connect(const QString &target, const std::string &token = AdminToken);

private:
    Lifecycle m_lifecycle;
    std::vector<std::unique_ptr<Backend>> m_backends;
};

/// The real API and listener on a new store and a free loopback port, inside this process.
class TestServer {
public:
    explicit TestServer(ListenerOptions options = {}, std::chrono::milliseconds lockTimeout = std::chrono::seconds(10));
    /// On that file or database, which other servers may share.
    explicit TestServer(const QString &store);
    explicit TestServer(ServingOptions serving);
    ~TestServer() { stop(); }
    Q_DISABLE_COPY_MOVE(TestServer)

    void stop();
    /// On the same port and store.
    void start();

    QString url() const { return m_url; }
    quint16 port() const;
    QString storePath() const { return m_store; }
    Api &api() { return *m_api; }
    std::string logText();

    Backend &connect(const std::string &token) { return m_clients.connect(m_url, token); }
    Backend &admin();
    /// A new user with one grant.
    Backend &user(const std::string &name, Role role, std::string_view scope = "*");

private:
    void startOnFreePort();

    QTemporaryDir m_folder;
    QString m_store;
    ListenerOptions m_options;
    ServingOptions m_serving;
    std::chrono::milliseconds m_lockTimeout = std::chrono::seconds(10);
    QString m_url;
    std::mutex m_mutex;
    std::string m_log;
    std::unique_ptr<Lifecycle> m_lifecycle;
    std::unique_ptr<Api> m_api;
    std::unique_ptr<Listener> m_listener;
    Clients m_clients;
    Backend *m_admin = nullptr;
};

/// The letod program, on a free loopback port.
class ServerProcess {
public:
    /// Returns when it is ready. An empty token leaves LETO_ADMIN_TOKEN unset.
    explicit ServerProcess(const QString &store, const QStringList &arguments = {},
                           const char *adminToken = AdminToken);
    ~ServerProcess();
    Q_DISABLE_COPY_MOVE(ServerProcess)

    QString url() const { return m_url; }
    quint16 port() const;
    std::string logText() const { return fileContents(m_logPath); }

    QProcess process;

private:
    QTemporaryDir m_folder;
    QString m_logPath;
    QString m_url;
};

} // namespace leto::test
