#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace leto::bench {

/// A port on loopback that nothing listens on just now.
quint16 freePort();

/// Runs a program to its end and returns its standard output. Aborts if it fails.
QByteArray outputOf(const QString &program, const QStringList &arguments);

/// Builds a Go program of the source tree against Debian's Go libraries, and returns its path in `folder`.
QString buildGoProgram(const QString &source, const QTemporaryDir &folder);

/// One etcd member on loopback, with its default, durable settings.
class Etcd {
public:
    /// Returns when it is healthy.
    Etcd();
    ~Etcd();
    Q_DISABLE_COPY_MOVE(Etcd)

    const quint16 port = freePort();
    QProcess process;

private:
    QTemporaryDir m_folder;
};

} // namespace leto::bench
