#include "tests/bench/server/peers.h"

#include "tests/support/service/raw_client.h"
#include "tests/support/testing.h"

#include <QTcpServer>

namespace leto::bench {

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

Etcd::Etcd()
{
    const QString clients = "http://127.0.0.1:" + QString::number(port);
    const QString peers = "http://127.0.0.1:" + QString::number(freePort());
    process.setStandardErrorFile(m_folder.filePath("log"));
    process.start("etcd",
                  {"--data-dir", m_folder.filePath("data"), "--listen-client-urls", clients, "--advertise-client-urls",
                   clients, "--listen-peer-urls", peers, "--initial-advertise-peer-urls", peers, "--initial-cluster",
                   "default=" + peers});
    for (const QDeadlineTimer deadline(30'000);;) {
        test::RawClient client(port);
        if (client.socket.state() == QAbstractSocket::ConnectedState
            && client.exchange(test::RawClient::format("GET", "/health")).status == 200)
            return;
        if (!process.waitForStarted() || process.waitForFinished(5) || deadline.hasExpired())
            qFatal("etcd did not start");
    }
}

Etcd::~Etcd()
{
    process.terminate();
    process.waitForFinished();
}

} // namespace leto::bench
