#pragma once

#include <QProcess>
#include <QTemporaryDir>

#include <list>

namespace leto::bench {

/// A port on loopback that nothing listens on just now.
quint16 freePort();

/// Runs a program to its end and returns its standard output. Aborts if it fails.
QByteArray outputOf(const QString &program, const QStringList &arguments);

/// Builds a Go program of the source tree against Debian's Go libraries, and returns its path in `folder`.
QString buildGoProgram(const QString &source, const QTemporaryDir &folder);

/// An etcd cluster on loopback, with its default, durable settings.
class Etcd {
public:
    /// LETO_ETCD, or else the one in PATH.
    static QString program();

    /// Returns when it has a leader.
    explicit Etcd(int size = 1);
    ~Etcd();
    Q_DISABLE_COPY_MOVE(Etcd)

    /// Each member's port for clients, and the leader's.
    QList<quint16> ports;
    quint16 port = 0;
    std::list<QProcess> members;

private:
    QTemporaryDir m_folder;
};

/// One nginx worker on loopback that serves some bytes from a file, with no access log and no limit on a connection.
class Nginx {
public:
    static constexpr const char *Target = "/reply.json";

    /// Returns when it answers.
    explicit Nginx(const QByteArray &bytes);
    ~Nginx();
    Q_DISABLE_COPY_MOVE(Nginx)

    const quint16 port = freePort();

private:
    QTemporaryDir m_folder;
    QProcess m_process;
};

} // namespace leto::bench
