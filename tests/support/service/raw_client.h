#pragma once

#include <QTcpSocket>

namespace leto::test {

/// A blocking HTTP/1.1 client on loopback that sends exactly the bytes it is given.
class RawClient {
public:
    struct Reply {
        /// 0 if the connection closed, or nothing came in time.
        int status = 0;
        QByteArray head{};
        QByteArray body{};
    };

    explicit RawClient(quint16 port);

    /// With no `length`, that of the body.
    static QByteArray format(const QByteArray &method, const QByteArray &target, const QByteArray &token = {},
                             const QByteArray &body = {}, qint64 length = -1);

    void send(const QByteArray &bytes);
    Reply receive(int milliseconds = 30'000);
    Reply exchange(const QByteArray &bytes);

    QTcpSocket socket;

private:
    QByteArray m_input;
};

} // namespace leto::test
