#include "app/server/connection.h"

#include <boost/asio/dispatch.hpp>
#include <boost/beast/http/error.hpp>

namespace leto {
namespace {

/// Longer than the proxies and clients in front keep theirs, so that it is they who close an idle connection.
constexpr std::chrono::seconds IdleTimeout(125);
constexpr std::chrono::seconds LingerTimeout(2);
/// A body or a reply that moves more slowly than 16 KiB a second runs out of time.
constexpr std::chrono::microseconds TimePerByte(60);
constexpr std::size_t SmallRead = 1024;
constexpr std::size_t LargeRead = std::size_t{64} * 1024;

/// Runs `work` on the network thread, if the connection still exists.
template<typename Work>
void onConnection(boost::asio::io_context &context, std::weak_ptr<Connection> connection, Work work)
{
    boost::asio::dispatch(context, [connection = std::move(connection), work = std::move(work)]() mutable {
        if (const auto alive = connection.lock())
            work(*alive);
    });
}

} // namespace

class Connection::Answer : public http::Exchange {
public:
    explicit Answer(Connection &connection)
        : m_context(connection.m_host.context), m_connection(connection.weak_from_this())
    {
    }

    void respond(http::Response response) override
    {
        onConnection(*m_context, m_connection, [response = std::move(response)](Connection &connection) mutable {
            connection.respond(std::move(response));
        });
    }

    void hold() override { onConnection(*m_context, m_connection, std::mem_fn(&Connection::watchForHangUp)); }
    bool isAbandoned() const override { return m_connection.expired(); }

private:
    const std::shared_ptr<boost::asio::io_context> m_context;
    const std::weak_ptr<Connection> m_connection;
};

Connection::Connection(ConnectionHost &host, std::unique_ptr<Transport> transport, std::string peer)
    : m_host(host), m_transport(std::move(transport)), m_peer(std::move(peer))
{
}

void Connection::start(bool isSurplus)
{
    m_isSurplus = isSurplus;
    m_host.connections.insert(shared_from_this());
    ++m_host.api.metrics().connections;
    awaitRequest();
    m_deadline = Clock::now() + (isSurplus ? LingerTimeout : m_host.options.clientTimeout);
}

void Connection::enter(State state)
{
    m_state = state;
    if (state == State::Admitting || state == State::Handling)
        m_deadline = Clock::time_point::max();
    else if (state == State::Idle)
        m_deadline = Clock::now() + IdleTimeout;
    else if (state == State::Lingering)
        m_deadline = Clock::now() + LingerTimeout;
    else
        m_deadline = Clock::now() + m_host.options.clientTimeout;
}

void Connection::extendDeadline(std::size_t bytes)
{
    m_deadline = std::min<Clock::time_point>(m_deadline + static_cast<std::int64_t>(bytes) * TimePerByte,
                                             Clock::now() + m_host.options.clientTimeout);
}

void Connection::sweep(Clock::time_point now)
{
    if (now < m_deadline)
        return;
    if (m_state == State::ReadingHead || m_state == State::ReadingBody)
        refuse(408, ErrorKind::Invalid, QObject::tr("The request arrived too slowly"));
    else
        close();
}

void Connection::drain()
{
    if (m_state != State::Handling && m_state != State::Writing)
        close();
}

void Connection::cutOffReply()
{
    if (m_state == State::Writing)
        close();
}

void Connection::close()
{
    if (std::exchange(m_state, State::Closed) == State::Closed)
        return;
    boost::system::error_code ignored;
    m_transport->socket().close(ignored);
    m_host.bodyBytes -= std::exchange(m_bodyReserved, 0);
    --m_host.api.metrics().connections;
    --m_host.connectionCount;
    m_host.connections.erase(shared_from_this());
}

void Connection::awaitRequest()
{
    m_parser.emplace();
    m_wantsBody = true;
    if (m_input.size() > 0) {
        enter(State::ReadingHead);
        return parse();
    }
    if (m_input.capacity() > SmallRead)
        m_input.shrink_to_fit();
    enter(State::Idle);
    readMore();
}

void Connection::readMore()
{
    if (std::exchange(m_isReading, true))
        return;
    const bool expectsMuch = m_state == State::ReadingBody || m_state == State::Lingering;
    m_transport->readSome(m_input.prepare(expectsMuch ? LargeRead : std::max(SmallRead, m_input.size())),
                          shared_from_this());
}

void Connection::onRead(std::size_t bytes)
{
    m_isReading = false;
    if (m_state == State::Writing || m_state == State::Closed)
        return;
    if (bytes == 0)
        return close();
    if (m_state == State::Lingering)
        return readMore();
    m_input.commit(bytes);
    if (m_state == State::Idle)
        enter(State::ReadingHead);
    else if (m_state == State::ReadingBody)
        extendDeadline(bytes);
    parse();
}

void Connection::parse()
{
    using boost::beast::http::error;
    while (m_input.size() > 0 && !m_parser->is_done()) {
        boost::beast::error_code fault;
        m_input.consume(m_parser->put(m_input.data(), fault));
        if (fault == error::header_limit || (fault == error::need_more && m_input.size() > RequestParser::HeadLimit))
            return refuse(431, ErrorKind::Invalid,
                          fill(QObject::tr("The head of the request is larger than the limit of %1 bytes"),
                               RequestParser::HeadLimit));
        if (fault == error::need_more)
            break;
        if (fault)
            return refuse(400, ErrorKind::Invalid, fill(QObject::tr("This is not valid HTTP: %1"), fault.message()));
        if (m_state == State::ReadingHead && m_parser->is_header_done())
            return admit();
        if (!reserveBody(m_parser->request.body.size()))
            return;
    }
    if (m_parser->is_done())
        dispatch();
    else
        readMore();
}

void Connection::admit()
{
    m_parser->request.source = m_peer;
    m_parser->request.isTls = !m_host.options.keyFile.empty();
    m_host.api.identify(m_parser->request);
    m_wantsBody = m_parser->request.method != "HEAD";
    if (m_isSurplus)
        return refuse(
            503, ErrorKind::Unavailable,
            fill(QObject::tr("The server has reached its limit of %1 connections"), m_host.options.maxConnections));
    if (m_parser->is_done())
        return dispatch();
    enter(State::Admitting);
    m_host.api.admit(m_parser->request, [context = m_host.context, self = weak_from_this()](Api::Admission admission) {
        onConnection(*context, self, [admission = std::move(admission)](Connection &connection) mutable {
            connection.onAdmitted(std::move(admission));
        });
    });
}

void Connection::onAdmitted(Api::Admission admission)
{
    if (m_state != State::Admitting)
        return;
    if (!admission)
        return respond(std::move(admission.error()));
    m_bodyLimit = *admission;
    const std::uint64_t length = m_parser->content_length().value_or(0);
    if (!reserveBody(length))
        return;
    m_parser->request.body.reserve(length);
    if (m_input.size() == 0 && sameName(m_parser->request.header("Expect"), "100-continue")) {
        m_head = "HTTP/1.1 100 Continue\r\n\r\n";
        return write(State::ReadingBody);
    }
    enter(State::ReadingBody);
    parse();
}

/// Refuses the request and returns false if a body of that size passes a limit.
bool Connection::reserveBody(std::uint64_t bytes)
{
    if (bytes <= m_bodyReserved)
        return true;
    if (bytes > m_bodyLimit) {
        refuse(413, ErrorKind::Invalid,
               fill(QObject::tr("The body is larger than the limit of %1 bytes"), m_bodyLimit));
        return false;
    }
    // Small bodies are bounded by the number of connections, and must get through while large ones hold the budget.
    if (bytes > LargeRead && m_host.bodyBytes + bytes - m_bodyReserved > m_host.options.bodyBudget) {
        refuse(429, ErrorKind::Busy, QObject::tr("The server is busy with other large changes. Try again in a moment"));
        return false;
    }
    m_host.bodyBytes += bytes - std::exchange(m_bodyReserved, bytes);
    return true;
}

void Connection::dispatch()
{
    enter(State::Handling);
    m_host.api.handle(std::move(m_parser->request), std::make_shared<Answer>(*this));
}

void Connection::watchForHangUp()
{
    if (m_state != State::Handling || std::exchange(m_isWatching, true))
        return;
    m_transport->socket().async_wait(Socket::wait_read, [self = shared_from_this()](boost::system::error_code error) {
        self->m_isWatching = false;
        if (error || self->m_state != State::Handling)
            return;
        // This may be the wait of an earlier request, woken by the bytes of the present one.
        char next = 0;
        if (self->m_transport->socket().receive(boost::asio::buffer(&next, 1), Socket::message_peek, error) > 0)
            return;
        if (error == boost::asio::error::would_block)
            self->watchForHangUp();
        else
            self->close();
    });
}

void Connection::refuse(int status, ErrorKind kind, const QString &message)
{
    ++m_host.api.metrics().listenerRefusals;
    m_host.api.log().write("refused", [&](JsonWriter &json) {
        json.member("status", status).member("source", m_peer).member("cause", message);
    });
    respond(http::errorResponse({kind, message}, status));
}

void Connection::respond(http::Response response)
{
    if (m_state == State::Closed)
        return;
    const bool keepAlive = m_state == State::Handling && m_parser->keep_alive() && !m_host.draining;
    m_host.bodyBytes -= std::exchange(m_bodyReserved, 0);
    std::string().swap(m_parser->request.body);
    renderHead(m_head, response, keepAlive, m_parser->isHttp10);
    if (m_wantsBody) {
        m_head += response.lead;
        m_response = std::move(response);
    }
    write(keepAlive ? State::Idle : State::Lingering);
}

/// The head, and what `m_response` has beyond its lead.
void Connection::write(State afterwards)
{
    const auto add = [this](std::string_view bytes) {
        if (!bytes.empty())
            m_output.emplace_back(bytes.data(), bytes.size());
    };
    add(m_head);
    if (m_response.body)
        add(*m_response.body);
    if (m_response.pieces)
        std::ranges::for_each(*m_response.pieces, add);
    add(m_response.tail);
    m_afterWriting = afterwards;
    enter(State::Writing);
    writeMore();
}

void Connection::writeMore()
{
    m_transport->writeSome(std::span(m_output).subspan(m_written), shared_from_this());
}

void Connection::onWritten(std::size_t bytes)
{
    if (bytes == 0 || m_state == State::Closed)
        return close();
    std::size_t left = bytes;
    for (; m_written < m_output.size() && left >= m_output[m_written].size(); ++m_written)
        left -= m_output[m_written].size();
    if (m_written < m_output.size()) {
        m_output[m_written] += left;
        extendDeadline(bytes);
        return writeMore();
    }
    m_written = 0;
    m_output.clear();
    if (m_response.pieces)
        m_output.shrink_to_fit();
    m_response = {};
    if (m_host.draining)
        return close();
    if (m_afterWriting == State::Idle)
        return awaitRequest();
    enter(m_afterWriting);
    // Closing with bytes unread would reset the connection, and the client could lose the answer.
    boost::system::error_code ignored;
    if (m_state == State::Lingering)
        m_transport->socket().shutdown(Socket::shutdown_send, ignored);
    readMore();
}

} // namespace leto
