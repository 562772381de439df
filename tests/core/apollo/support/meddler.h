#pragma once

#include <QThread>
#include <QUrl>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

class QTcpSocket;

namespace leto::test {

/// An HTTP proxy on loopback in front of a test's portal. It takes one call at a time, and can fail any of them.
class Meddler {
public:
    struct Verdict {
        /// What the caller gets in place of the portal's reply; 0 for that reply.
        int status = 0;
        /// The portal gets the call all the same.
        bool arrives = false;
    };
    /// Gets "METHOD TARGET", on the proxy's thread, before the portal does.
    using Judge = std::function<Verdict(const QByteArray &call)>;

    /// From the bytes of a request to those of its reply.
    using Server = std::function<QByteArray(const QByteArray &request)>;

    explicit Meddler(const QString &portal) : Meddler(serverAt(portal)) {}
    explicit Meddler(Server portal);
    ~Meddler();
    Q_DISABLE_COPY_MOVE(Meddler)

    QString url() const { return QStringLiteral("http://127.0.0.1:%1").arg(m_port); }
    void judgeBy(Judge judge);

    static Server serverAt(const QUrl &url);

private:
    void serve(QTcpSocket &client);

    Server m_portal;
    quint16 m_port = 0;
    std::mutex m_mutex;
    Judge m_judge;
    std::atomic<bool> m_stops = false;
    std::unique_ptr<QThread> m_thread;
};

} // namespace leto::test
