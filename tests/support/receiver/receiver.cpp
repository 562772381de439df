#include "tests/support/receiver/receiver.h"

#include <QEventLoop>
#include <QSslServer>
#include <QTcpSocket>

#include <future>

namespace leto::test {

Receiver::Receiver(const std::optional<QSslConfiguration> &tls, Responder responder) : m_responder(std::move(responder))
{
    const auto port = std::make_shared<std::promise<quint16>>();
    m_thread.reset(QThread::create([this, tls, port] {
        QTcpServer plain;
        QSslServer encrypted;
        if (tls)
            encrypted.setSslConfiguration(*tls);
        QTcpServer &server = tls ? encrypted : plain;
        if (!server.listen(QHostAddress::LocalHost))
            qFatal("The receiver cannot listen");
        QObject::connect(&server, &QTcpServer::pendingConnectionAvailable, [&] {
            QTcpSocket *socket = server.nextPendingConnection();
            QObject::connect(socket, &QTcpSocket::readyRead,
                             [this, socket, bytes = QByteArray()]() mutable { read(*socket, bytes); });
        });
        port->set_value(server.serverPort());
        QEventLoop().exec();
    }));
    std::future<quint16> listening = port->get_future();
    m_thread->start();
    m_port = listening.get();
}

Receiver::~Receiver()
{
    m_thread->quit();
    m_thread->wait();
}

std::string Receiver::url(const std::string &path, const std::string &origin) const
{
    return origin + ':' + std::to_string(m_port) + path;
}

std::vector<Receiver::Post> Receiver::posts(std::size_t atLeast)
{
    std::unique_lock lock(m_mutex);
    if (!m_arrived.wait_for(lock, std::chrono::seconds(60), [&] { return m_posts.size() >= atLeast; }))
        qFatal("The receiver got %zu posts, not %zu", m_posts.size(), atLeast);
    return m_posts;
}

void Receiver::read(QTcpSocket &socket, QByteArray &bytes)
{
    bytes += socket.readAll();
    const qsizetype headEnd = bytes.indexOf("\r\n\r\n");
    if (headEnd < 0)
        return;
    const QByteArrayList lines = bytes.left(headEnd).split('\n');
    Post post{lines.front().split(' ').value(1), {}, bytes.mid(headEnd + 4)};
    for (const QByteArray &line : lines.mid(1))
        post.headers[line.left(line.indexOf(':')).toLower()] = line.mid(line.indexOf(':') + 1).trimmed();
    if (post.body.size() < post.headers.value("content-length").toLongLong())
        return;
    bytes.clear();
    const QByteArray answer = post.path.mid(1).split('?').front();
    const Answer given = m_responder ? m_responder(post) : Answer();
    {
        const std::scoped_lock lock(m_mutex);
        m_posts.push_back(std::move(post));
    }
    m_arrived.notify_all();
    if (m_responder)
        socket.write("HTTP/1.1 " + QByteArray::number(given.status) + " Whatever\r\nContent-Length: "
                     + QByteArray::number(given.body.size()) + "\r\n\r\n" + given.body);
    else if (answer == "endless")
        socket.write("HTTP/1.1 200 OK\r\nContent-Length: 999999999\r\n\r\nand so on");
    else if (answer != "hang")
        socket.write("HTTP/1.1 " + answer + " Whatever\r\nLocation: /204\r\nContent-Length: 0\r\n\r\n");
}

} // namespace leto::test
