#include "tests/bench/peers/peers.h"

#include "tests/support/service/raw_client.h"
#include "tests/support/testing.h"

#include <QStandardPaths>
#include <QTcpServer>

namespace leto::bench {
namespace {

/// The whole reply, or nothing if nobody listens yet.
QByteArray fetchOnce(quint16 port, const QByteArray &target)
{
    test::RawClient client(port);
    if (client.socket.state() != QAbstractSocket::ConnectedState)
        return {};
    client.send("GET " + target + " HTTP/1.0\r\n\r\n");
    client.socket.waitForDisconnected();
    return client.socket.readAll();
}

void awaitPeer(QProcess &process, const std::function<bool()> &isReady)
{
    for (const QDeadlineTimer deadline(30'000); !isReady();) {
        if (!process.waitForStarted() || process.waitForFinished(5) || deadline.hasExpired())
            qFatal("%s did not start: %s", qUtf8Printable(process.program()),
                   process.readAllStandardError().constData());
    }
}

QString loopbackUrl(quint16 port)
{
    return "http://127.0.0.1:" + QString::number(port);
}

} // namespace

quint16 freePort()
{
    QTcpServer server;
    server.listen(QHostAddress::LocalHost);
    return server.serverPort();
}

QByteArray outputOf(const QString &program, const QStringList &arguments)
{
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(600'000) || process.exitCode() != 0)
        qFatal("%s failed: %s", qUtf8Printable(program), process.readAllStandardError().constData());
    return process.readAllStandardOutput();
}

QString buildGoProgram(const QString &source, const QTemporaryDir &folder)
{
    QString program = folder.filePath(source.section('/', -1));
    outputOf("env",
             {"GO111MODULE=off", "GOPATH=/usr/share/gocode", "GOCACHE=" + test::programPath("../go-cache"), "go",
              "build", "-o", program, test::sourcePath(source + "/main.go")});
    return program;
}

QString Etcd::program()
{
    return qEnvironmentVariable("LETO_ETCD", "etcd");
}

Etcd::Etcd(int size)
{
    QStringList cluster;
    for (int i = 0; i < size; ++i) {
        ports.append(freePort());
        cluster.append(QStringLiteral("m%1=%2").arg(i).arg(loopbackUrl(freePort())));
    }
    for (int i = 0; i < size; ++i) {
        const QString name = cluster[i].section('=', 0, 0);
        const QString peers = cluster[i].section('=', 1);
        const QString clients = loopbackUrl(ports[i]);
        QProcess &process = members.emplace_back();
        process.setStandardErrorFile(m_folder.filePath(name + ".log"));
        process.start(program(),
                      {"--name", name, "--data-dir", m_folder.filePath(name), "--listen-client-urls", clients,
                       "--advertise-client-urls", clients, "--listen-peer-urls", peers, "--initial-advertise-peer-urls",
                       peers, "--initial-cluster", cluster.join(',')});
    }
    awaitPeer(members.front(), [this] {
        for (const quint16 candidate : ports) {
            if (fetchOnce(candidate, "/metrics").contains("\netcd_server_is_leader 1"))
                port = candidate;
        }
        return port != 0;
    });
}

Etcd::~Etcd()
{
    for (QProcess &process : members) {
        process.terminate();
        process.waitForFinished();
    }
}

Nginx::Nginx(const QByteArray &bytes)
{
    // Started by root, its worker runs as nobody.
    QFile::setPermissions(m_folder.path(), QFile::permissions(m_folder.path()) | QFile::ExeOther);
    test::putFile(m_folder.path() + Target, bytes.toStdString());
    QFile::setPermissions(m_folder.path() + Target, QFile::ReadOwner | QFile::ReadOther);
    std::string settings = "daemon off; worker_processes 1; pid nginx.pid; events {}\n"
                           "http { access_log off; open_file_cache max=16; keepalive_requests 1000000000;\n";
    for (const std::string kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"})
        settings += kind + "_temp_path temporary;\n";
    settings += "server { listen 127.0.0.1:" + std::to_string(port) + "; root .; } }\n";
    test::putFile(m_folder.filePath("nginx.conf"), settings);
    const QString found = QStandardPaths::findExecutable("nginx");
    m_process.start(found.isEmpty() ? "/usr/sbin/nginx" : found,
                    {"-p", m_folder.path(), "-c", "nginx.conf", "-e", "stderr"});
    awaitPeer(m_process, [&] { return fetchOnce(port, Target).endsWith(bytes); });
}

Nginx::~Nginx()
{
    m_process.terminate();
    m_process.waitForFinished();
}

} // namespace leto::bench
