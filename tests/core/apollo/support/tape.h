#pragma once

#include "tests/core/apollo/support/meddler.h"

#include <QJsonArray>

namespace leto::test {

/// Stands on loopback for a real Nacos, or one of a real Apollo's services, during one test. It records that service's
/// replies, or replays those of an earlier run.
///
/// A read gets the reply that was recorded after the same number of writes. A write must be one that came next, so a
/// test whose calls have changed fails until it is recorded again.
class Tape {
public:
    /// With no `live` URL it replays. `name` tells the tapes of one test program apart. Their file's path, within
    /// tests/core, starts with `shelf`.
    Tape(const QString &live, QString name, const QString &shelf = "apollo/recordings/" + version());
    ~Tape();
    Q_DISABLE_COPY_MOVE(Tape)

    QString url() const { return m_proxy->url(); }
    /// A random text that is the same when the test is replayed.
    const std::string &salt() const { return m_salt; }

    /// The Apollo that is under test: LETO_TEST_APOLLO_VERSION, or the newest that has been recorded.
    static QString version();

private:
    QByteArray record(const Meddler::Server &live, const QByteArray &request);
    QByteArray replay(const QByteArray &request);

    QString m_name;
    QString m_file;
    std::string m_salt;
    bool m_saves = false;
    /// Each has the call, the mark of the change that it releases, the writes before it, and the reply.
    QJsonArray m_exchanges;
    int m_writes = 0;
    /// From the marks of releases in the recording to those of this run.
    QHash<QString, QString> m_marks;
    std::unique_ptr<Meddler> m_proxy;
};

} // namespace leto::test
