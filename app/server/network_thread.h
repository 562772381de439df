#pragma once

#include "app/server/connection.h"

#include <boost/asio/steady_timer.hpp>

namespace leto {

/// One thread, and the connections that it serves from their first byte to their last. Its methods are thread-safe.
class NetworkThread {
public:
    NetworkThread(Api &api, const ListenerOptions &options, std::atomic<std::size_t> &bodyBytes);
    ~NetworkThread() { stop(); }
    Q_DISABLE_COPY_MOVE(NetworkThread)

    boost::asio::io_context &context() const { return *m_host.context; }
    std::size_t connectionCount() const { return m_host.connectionCount; }

    /// `onTick`, if any, is called on the thread about ten times a second.
    void start(std::function<void()> onTick);
    /// The socket must be of context().
    void adopt(std::unique_ptr<Transport> transport, std::string peer, bool isSurplus);
    /// The thread ends when the last answer that is owed has been written.
    void drain(QDeadlineTimer deadline);
    bool wait(QDeadlineTimer deadline) { return m_thread->wait(deadline); }
    /// Ends the thread at once.
    void stop();

private:
    void tick();
    /// `work` may close the connection that it is given.
    void forEachConnection(const std::function<void(Connection &)> &work);

    ConnectionHost m_host;
    std::function<void()> m_onTick;
    boost::asio::steady_timer m_timer;
    Connection::Clock::time_point m_nextSweep;
    /// When clients that do not read their answers stop holding up the shutdown.
    QDeadlineTimer m_cutOff;
    std::unique_ptr<QThread> m_thread;
};

} // namespace leto
