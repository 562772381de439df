#include "tests/support/service/raw_client.h"

#include <QHostAddress>
#include <QNetworkProxy>

namespace leto::test {

RawClient::RawClient(quint16 port)
{
    socket.setProxy(QNetworkProxy::NoProxy);
    socket.connectToHost(QHostAddress::LocalHost, port);
    socket.waitForConnected();
    socket.setSocketOption(QAbstractSocket::LowDelayOption, 1);
}

QByteArray RawClient::format(const QByteArray &method, const QByteArray &target, const QByteArray &token,
                             const QByteArray &body, qint64 length)
{
    return method + ' ' + target + " HTTP/1.1\r\nHost: localhost\r\n"
        + (token.isEmpty() ? QByteArray() : "Authorization: Bearer " + token + "\r\n")
        + "Content-Length: " + QByteArray::number(length < 0 ? body.size() : length) + "\r\n\r\n" + body;
}

void RawClient::send(const QByteArray &bytes)
{
    socket.write(bytes);
    while (socket.bytesToWrite() > 0 && socket.waitForBytesWritten()) {
    }
}

RawClient::Reply RawClient::receive(int milliseconds)
{
    do {
        if (socket.bytesAvailable() > 0)
            m_input += socket.readAll();
        const qsizetype end = m_input.indexOf("\r\n\r\n");
        if (end < 0)
            continue;
        const QByteArray head = m_input.left(end + 2);
        const qsizetype field = head.indexOf("Content-Length: ");
        const qsizetype length =
            field < 0 ? 0 : head.mid(field + 16, head.indexOf('\r', field) - field - 16).toLongLong();
        if (m_input.size() >= end + 4 + length) {
            Reply reply{head.mid(9, 3).toInt(), head, m_input.mid(end + 4, length)};
            m_input.remove(0, end + 4 + length);
            return reply;
        }
    } while (socket.waitForReadyRead(milliseconds));
    return {};
}

RawClient::Reply RawClient::exchange(const QByteArray &bytes)
{
    send(bytes);
    return receive();
}

} // namespace leto::test
