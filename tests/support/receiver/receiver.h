#pragma once

#include <QMap>
#include <QSslConfiguration>
#include <QThread>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

class QTcpSocket;

namespace leto::test {

/// An HTTP server for webhooks, on a free loopback port and a thread of its own. The path chooses the answer: /hang
/// gives none, /endless a body that never ends, /302 a redirect to /204, and any other number that status.
class Receiver {
public:
    struct Post {
        QByteArray path;
        /// By lower-case name.
        QMap<QByteArray, QByteArray> headers;
        QByteArray body;
    };

    struct Answer {
        int status = 200;
        QByteArray body{};
    };
    /// Answers in place of the path. Called on the receiver's thread.
    using Responder = std::function<Answer(const Post &)>;

    Receiver() : Receiver(std::nullopt) {}
    explicit Receiver(const std::optional<QSslConfiguration> &tls, Responder responder = {});
    ~Receiver();
    Q_DISABLE_COPY_MOVE(Receiver)

    std::string url(const std::string &path = "/204", const std::string &origin = "http://127.0.0.1") const;
    /// All posts so far, once there are that many. Aborts the test program if they do not come.
    std::vector<Post> posts(std::size_t atLeast = 0);

private:
    void read(QTcpSocket &socket, QByteArray &bytes);

    const Responder m_responder;
    quint16 m_port = 0;
    std::mutex m_mutex;
    std::condition_variable m_arrived;
    std::vector<Post> m_posts;
    std::unique_ptr<QThread> m_thread;
};

} // namespace leto::test
