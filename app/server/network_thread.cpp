#include "app/server/network_thread.h"

#include <boost/asio/dispatch.hpp>
#include <boost/asio/post.hpp>

namespace leto {

NetworkThread::NetworkThread(Api &api, const ListenerOptions &options, std::atomic<std::size_t> &bodyBytes)
    : m_host{api, options, bodyBytes}, m_timer(*m_host.context)
{
}

void NetworkThread::start(std::function<void()> onTick)
{
    m_onTick = std::move(onTick);
    tick();
    m_thread.reset(QThread::create([this] { m_host.context->run(); }));
    m_thread->setObjectName("leto-network");
    m_thread->start();
}

void NetworkThread::adopt(std::unique_ptr<Transport> transport, std::string peer, bool isSurplus)
{
    ++m_host.connectionCount;
    boost::asio::dispatch(
        context(), [this, transport = std::move(transport), peer = std::move(peer), isSurplus]() mutable {
            if (!m_host.draining)
                std::make_shared<Connection>(m_host, std::move(transport), std::move(peer))->start(isSurplus);
        });
}

void NetworkThread::drain(QDeadlineTimer deadline)
{
    boost::asio::post(context(), [this, deadline] {
        m_host.draining = true;
        m_cutOff = QDeadlineTimer(deadline.remainingTime() / 2);
        forEachConnection(std::mem_fn(&Connection::drain));
        m_timer.cancel();
    });
}

void NetworkThread::stop()
{
    m_host.context->stop();
    if (m_thread)
        m_thread->wait();
}

void NetworkThread::tick()
{
    constexpr std::chrono::milliseconds Interval(100);
    if (m_onTick)
        m_onTick();
    if (const auto now = Connection::Clock::now(); now >= m_nextSweep) {
        m_nextSweep = now + std::min(m_host.options.clientTimeout / 4, std::chrono::milliseconds(1000));
        forEachConnection([now](Connection &connection) { connection.sweep(now); });
    }
    if (m_host.draining && m_cutOff.hasExpired())
        forEachConnection(std::mem_fn(&Connection::cutOffReply));
    if (m_host.draining && m_host.connections.empty())
        return;
    m_timer.expires_after(m_host.draining ? Interval / 20 : Interval);
    m_timer.async_wait([this](boost::system::error_code) { tick(); });
}

void NetworkThread::forEachConnection(const std::function<void(Connection &)> &work)
{
    for (auto next = m_host.connections.begin(); next != m_host.connections.end();) {
        const std::shared_ptr<Connection> connection = *next++;
        work(*connection);
    }
}

} // namespace leto
