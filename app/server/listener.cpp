#include "app/server/listener.h"

#include "app/server/network_thread.h"
#include "core/platform/process.h"

#include <QSysInfo>

#include <boost/asio/post.hpp>

#include <charconv>

namespace leto {
namespace {

using boost::asio::ip::tcp;

/// A thread takes this many before the next one gets any. A few clients are answered sooner by a thread that is awake.
constexpr std::size_t ConnectionsPerTurn = 8;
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
        : m_api(api), m_options(withinFileLimit(options)), m_threads(makeThreads()), m_acceptor(context())
    {
    }

    ~AsioListener() override
    {
        m_registrations = {};
        for (const auto &thread : m_threads)
            thread->stop();
    }

    Result<> bind()
    {
        LETO_TRY(endpoint, resolveAddress(context(), m_options.address));
        boost::system::error_code error;
        if (m_acceptor.open(endpoint.protocol(), error)
            || m_acceptor.set_option(tcp::acceptor::reuse_address(true), error) || m_acceptor.bind(endpoint, error)
            || m_acceptor.listen(tcp::acceptor::max_listen_connections, error))
            return fail(ErrorKind::Unavailable, QObject::tr("Cannot listen on %1: %2"), m_options.address,
                        error.message());
        const std::string host = endpoint.address().to_string();
        const auto urlOf = [this](const std::string &name) {
            return (m_options.keyFile.empty() ? "http://" : "https://") + name + ':'
                + std::to_string(m_acceptor.local_endpoint().port());
        };
        m_url = urlOf(endpoint.address().is_v6() ? '[' + host + ']' : host);
        m_reachableUrl = endpoint.address().is_unspecified() ? urlOf(toUtf8(QSysInfo::machineHostName())) : m_url;
        return {};
    }

    void serve(Lifecycle &lifecycle)
    {
        accept();
        for (const auto &thread : std::span(m_threads).subspan(1))
            thread->start({});
        m_threads.front()->start([this] {
            m_api.tick();
            if (!m_isAccepting && m_acceptor.is_open())
                accept();
        });
        m_registrations[0] = lifecycle.add(QObject::tr("the listener"), Phase::StopAccepting, [this](QDeadlineTimer) {
            boost::asio::post(context(), [this] { m_acceptor.close(); });
            return Result<>();
        });
        m_registrations[1] = lifecycle.add(
            QObject::tr("the requests in flight"), Phase::Drain, [this](QDeadlineTimer deadline) -> Result<> {
                for (const auto &thread : m_threads)
                    thread->drain(deadline);
                if (!std::ranges::all_of(m_threads, [&](const auto &thread) { return thread->wait(deadline); }))
                    return fail(ErrorKind::Busy, QObject::tr("a request is still being answered"));
                return {};
            });
    }

    std::string url() const override { return m_url; }
    std::string reachableUrl() const override { return m_reachableUrl; }

    Result<> reloadCertificate() override
    {
        const ListenerOptions &options = m_options;
        if (options.certificateFile.empty() && options.keyFile.empty())
            return {};
        LETO_TRY(tls, tlsTransports(options.certificateFile, options.keyFile));
        const std::scoped_lock lock(m_transportsMutex);
        m_transports = std::move(tls.factory);
        m_api.metrics().certificateExpiry = tls.expiry;
        return {};
    }

private:
    std::unique_ptr<Transport> transportFor(Socket socket)
    {
        const std::scoped_lock lock(m_transportsMutex);
        return m_transports(std::move(socket));
    }

    std::vector<std::unique_ptr<NetworkThread>> makeThreads()
    {
        std::vector<std::unique_ptr<NetworkThread>> threads(m_options.threads);
        for (auto &thread : threads)
            thread = std::make_unique<NetworkThread>(m_api, m_options, m_bodyBytes);
        return threads;
    }

    /// Of the thread that accepts.
    boost::asio::io_context &context() const { return m_threads.front()->context(); }

    void accept()
    {
        m_isAccepting = true;
        m_acceptor.async_accept(context().get_executor(), m_peer,
                                [this](boost::system::error_code error, Socket socket) {
                                    // After a failure, such as running out of descriptors, the next tick tries again.
                                    m_isAccepting = false;
                                    if (error || !m_acceptor.is_open())
                                        return;
                                    handOver(std::move(socket));
                                    accept();
                                });
    }

    void handOver(Socket socket)
    {
        std::size_t open = 0;
        for (const auto &thread : m_threads)
            open += thread->connectionCount();
        if (open >= m_options.maxConnections + SurplusConnections) {
            ++m_api.metrics().listenerRefusals;
            return;
        }
        NetworkThread &chosen = **std::ranges::min_element(
            m_threads, {}, [](const auto &thread) { return thread->connectionCount() / ConnectionsPerTurn; });
        Socket own(chosen.context().get_executor());
        boost::system::error_code error;
        if (&chosen.context() == &context())
            own = std::move(socket);
        else if (const auto handle = socket.release(error); error || own.assign(m_peer.protocol(), handle, error))
            return;
        own.set_option(tcp::no_delay(true), error);
        own.non_blocking(true, error);
        chosen.adopt(transportFor(std::move(own)), describePeer(m_peer.address()), open >= m_options.maxConnections);
    }

    Api &m_api;
    const ListenerOptions m_options;
    std::atomic<std::size_t> m_bodyBytes = 0;
    const std::vector<std::unique_ptr<NetworkThread>> m_threads;
    std::mutex m_transportsMutex;
    TransportFactory m_transports = plainTransports();
    tcp::acceptor m_acceptor;
    tcp::endpoint m_peer;
    bool m_isAccepting = false;
    std::string m_url;
    std::string m_reachableUrl;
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
