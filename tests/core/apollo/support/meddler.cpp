#include "tests/core/apollo/support/meddler.h"

#include <QNetworkProxy>
#include <QRegularExpression>
#include <QTcpServer>
#include <QTcpSocket>

#include <future>

namespace leto::test {

Meddler::Server Meddler::serverAt(const QUrl &url)
{
    return [url](QByteArray request) {
        QTcpSocket portal;
        portal.setProxy(QNetworkProxy::NoProxy);
        portal.connectToHost(url.host(), static_cast<quint16>(url.port(80)));
        // Replies are read and recorded as text.
        request.replace("\r\nAccept-Encoding:", "\r\nX-Accept-Encoding:");
        portal.write(request.replace("Connection: Keep-Alive", "Connection: close"));
        QByteArray reply;
        while (portal.waitForReadyRead())
            reply += portal.readAll();
        return reply;
    };
}

Meddler::Meddler(Server portal) : m_portal(std::move(portal))
{
    const auto port = std::make_shared<std::promise<quint16>>();
    std::future<quint16> listening = port->get_future();
    m_thread.reset(QThread::create([this, port] {
        QTcpServer server;
        server.setProxy(QNetworkProxy::NoProxy);
        server.listen(QHostAddress::LocalHost);
        port->set_value(server.serverPort());
        // A client opens connections before it needs them, so each waits until it has something to say.
        std::vector<std::unique_ptr<QTcpSocket>> clients;
        while (!m_stops) {
            server.waitForNewConnection(2);
            while (server.hasPendingConnections())
                clients.emplace_back(server.nextPendingConnection());
            std::erase_if(clients, [this](const std::unique_ptr<QTcpSocket> &client) {
                if (client->waitForReadyRead(0))
                    serve(*client);
                return client->state() != QAbstractSocket::ConnectedState;
            });
        }
    }));
    m_thread->start();
    m_port = listening.get();
}

Meddler::~Meddler()
{
    m_stops = true;
    m_thread->wait();
}

void Meddler::judgeBy(Judge judge)
{
    const std::scoped_lock lock(m_mutex);
    m_judge = std::move(judge);
}

void Meddler::serve(QTcpSocket &client)
{
    static const QRegularExpression length("content-length: (\\d+)", QRegularExpression::CaseInsensitiveOption);
    QByteArray request = client.readAll();
    const auto isWhole = [&] {
        const qsizetype end = request.indexOf("\r\n\r\n");
        return end >= 0
            && request.size() >= end + 4 + length.match(QString::fromLatin1(request.left(end))).captured(1).toInt();
    };
    while (!isWhole() && client.waitForReadyRead())
        request += client.readAll();

    const std::scoped_lock lock(m_mutex);
    const Verdict verdict = m_judge ? m_judge(request.left(request.indexOf(" HTTP/"))) : Verdict();
    QByteArray reply = verdict.status == 0 || verdict.arrives ? m_portal(request) : QByteArray();
    if (verdict.status != 0)
        reply =
            "HTTP/1.1 " + QByteArray::number(verdict.status) + " No\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";
    client.write(reply);
    client.disconnectFromHost();
    if (client.state() != QAbstractSocket::UnconnectedState)
        client.waitForDisconnected();
}

} // namespace leto::test
