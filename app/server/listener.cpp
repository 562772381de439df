#include "app/server/listener.h"

#include "app/server/connection.h"
#include "core/platform/process.h"

#include <QSysInfo>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include <charconv>

namespace leto {
namespace {

using boost::asio::ip::tcp;

constexpr std::chrono::milliseconds TickInterval(100);
/// Accepted beyond the limit, to be told so. Any more are closed at once.
constexpr std::size_t SurplusConnections = 64;
/// File descriptors kept free for the store and for libraries.
constexpr std::size_t SpareDescriptors = 64;

/// Raises the process's limit on open files as far as it may, and keeps the connections within it.
ListenerOptions withinFileLimit(ListenerOptions options)
{
    constexpr std::size_t Reserved = SurplusConnections + SpareDescriptors;
    if (const std::optional<std::size_t> files = platform::raiseOpenFilesLimit())
        options.maxConnections =
            std::min<std::size_t>(options.maxConnections, std::max(*files, Reserved + 1) - Reserved);
    return options;
}

Result<tcp::endpoint> resolveAddress(boost::asio::io_context &context, std::string_view address)
{
    const std::size_t colon = address.rfind(':');
    const std::string_view portText = address.substr(colon + 1);
    std::uint16_t port = 0;
    const auto [end, fault] = std::from_chars(portText.data(), portText.data() + portText.size(), port);
    if (colon == std::string_view::npos || colon == 0 || fault != std::errc()
        || end != portText.data() + portText.size())
        return fail(ErrorKind::Invalid, QObject::tr("Cannot listen on %1: write HOST:PORT, such as 127.0.0.1:8080"),
                    inQuotes(address));
    std::string host(address.substr(0, colon));
    std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
    boost::system::error_code error;
    const auto found =
        tcp::resolver(context).resolve(host, std::to_string(port), tcp::resolver::numeric_service, error);
    if (error)
        return fail(ErrorKind::Invalid, QObject::tr("Cannot listen on %1: %2"), address, error.message());
    return found.begin()->endpoint();
}

std::string describePeer(boost::asio::ip::address address)
{
    if (address.is_v6() && address.to_v6().is_v4_mapped())
        address = make_address_v4(boost::asio::ip::v4_mapped, address.to_v6());
    return address.to_string();
}

class AsioListener : public Listener {
public:
    AsioListener(Api &api, const ListenerOptions &options)
        : m_host{api, withinFileLimit(options)}, m_acceptor(*m_host.context), m_timer(*m_host.context)
    {
    }

    ~AsioListener() override
    {
        m_registrations = {};
        m_host.context->stop();
        if (m_thread)
            m_thread->wait();
    }

    Result<> bind()
    {
        LETO_TRY(endpoint, resolveAddress(*m_host.context, m_host.options.address));
        boost::system::error_code error;
        if (m_acceptor.open(endpoint.protocol(), error)
            || m_acceptor.set_option(tcp::acceptor::reuse_address(true), error) || m_acceptor.bind(endpoint, error)
            || m_acceptor.listen(tcp::acceptor::max_listen_connections, error))
            return fail(ErrorKind::Unavailable, QObject::tr("Cannot listen on %1: %2"), m_host.options.address,
                        error.message());
        const std::string host = endpoint.address().to_string();
        const auto urlOf = [this](const std::string &name) {
            return (m_host.options.keyFile.empty() ? "http://" : "https://") + name + ':'
                + std::to_string(m_acceptor.local_endpoint().port());
        };
        m_url = urlOf(endpoint.address().is_v6() ? '[' + host + ']' : host);
        m_reachableUrl = endpoint.address().is_unspecified() ? urlOf(toUtf8(QSysInfo::machineHostName())) : m_url;
        return {};
    }

    void serve(Lifecycle &lifecycle)
    {
        accept();
        tick();
        m_thread.reset(QThread::create([this] { m_host.context->run(); }));
        m_thread->setObjectName("leto-network");
        m_thread->start();
        m_registrations[0] = lifecycle.add(QObject::tr("the listener"), Phase::StopAccepting, [this](QDeadlineTimer) {
            boost::asio::post(*m_host.context, [this] { m_acceptor.close(); });
            return Result<>();
        });
        m_registrations[1] = lifecycle.add(
            QObject::tr("the requests in flight"), Phase::Drain, [this](QDeadlineTimer deadline) -> Result<> {
                boost::asio::post(*m_host.context, [this, deadline] { drain(deadline); });
                if (!m_thread->wait(deadline))
                    return fail(ErrorKind::Busy, QObject::tr("a request is still being answered"));
                return {};
            });
    }

    std::string url() const override { return m_url; }
    std::string reachableUrl() const override { return m_reachableUrl; }

    Result<> reloadCertificate() override
    {
        const ListenerOptions &options = m_host.options;
        if (options.certificateFile.empty() && options.keyFile.empty())
            return {};
        LETO_TRY(tls, tlsTransports(options.certificateFile, options.keyFile));
        const std::scoped_lock lock(m_transportsMutex);
        m_transports = std::move(tls.factory);
        m_host.api.metrics().certificateExpiry = tls.expiry;
        return {};
    }

private:
    std::unique_ptr<Transport> transportFor(Socket socket)
    {
        const std::scoped_lock lock(m_transportsMutex);
        return m_transports(std::move(socket));
    }

    void accept()
    {
        m_isAccepting = true;
        m_acceptor.async_accept(m_host.context->get_executor(), m_peer,
                                [this](boost::system::error_code error, Socket socket) {
                                    // After a failure, such as running out of descriptors, the next tick tries again.
                                    m_isAccepting = false;
                                    if (error || !m_acceptor.is_open())
                                        return;
                                    const std::size_t open = m_host.connections.size();
                                    if (open < m_host.options.maxConnections + SurplusConnections) {
                                        socket.set_option(tcp::no_delay(true), error);
                                        socket.non_blocking(true, error);
                                        std::make_shared<Connection>(m_host, transportFor(std::move(socket)),
                                                                     describePeer(m_peer.address()))
                                            ->start(open >= m_host.options.maxConnections);
                                    } else {
                                        ++m_host.api.metrics().listenerRefusals;
                                    }
                                    accept();
                                });
    }

    void tick()
    {
        m_host.api.tick();
        if (const auto now = Connection::Clock::now(); now >= m_nextSweep) {
            m_nextSweep = now + std::min(m_host.options.clientTimeout / 4, std::chrono::milliseconds(1000));
            forEachConnection([now](Connection &connection) { connection.sweep(now); });
        }
        if (m_host.draining && m_cutOff.hasExpired())
            forEachConnection(std::mem_fn(&Connection::cutOffReply));
        if (m_host.draining && m_host.connections.empty())
            return;
        if (!m_isAccepting && m_acceptor.is_open())
            accept();
        m_timer.expires_after(m_host.draining ? TickInterval / 20 : TickInterval);
        m_timer.async_wait([this](boost::system::error_code) { tick(); });
    }

    /// The thread ends when the last answer that is owed has been written.
    void drain(QDeadlineTimer deadline)
    {
        m_host.draining = true;
        m_cutOff = QDeadlineTimer(deadline.remainingTime() / 2);
        forEachConnection(std::mem_fn(&Connection::drain));
        m_timer.cancel();
    }

    /// `work` may close the connection that it is given.
    void forEachConnection(const std::function<void(Connection &)> &work)
    {
        for (auto next = m_host.connections.begin(); next != m_host.connections.end();) {
            const std::shared_ptr<Connection> connection = *next++;
            work(*connection);
        }
    }

    ConnectionHost m_host;
    std::mutex m_transportsMutex;
    TransportFactory m_transports = plainTransports();
    tcp::acceptor m_acceptor;
    tcp::endpoint m_peer;
    bool m_isAccepting = false;
    boost::asio::steady_timer m_timer;
    Connection::Clock::time_point m_nextSweep;
    /// When clients that do not read their answers stop holding up the shutdown.
    QDeadlineTimer m_cutOff;
    std::string m_url;
    std::string m_reachableUrl;
    std::unique_ptr<QThread> m_thread;
    std::array<Lifecycle::Registration, 2> m_registrations;
};

} // namespace

Result<std::unique_ptr<Listener>> Listener::start(Lifecycle &lifecycle, Api &api, const ListenerOptions &options)
{
    auto listener = std::make_unique<AsioListener>(api, options);
    LETO_CHECK(listener->reloadCertificate());
    LETO_CHECK(listener->bind());
    listener->serve(lifecycle);
    return listener;
}

} // namespace leto
