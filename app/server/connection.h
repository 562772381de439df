#pragma once

#include "app/server/listener.h"
#include "app/server/request_parser.h"
#include "app/server/transport.h"

#include <boost/beast/core/flat_buffer.hpp>

#include <unordered_set>

namespace leto {

class Connection;

/// What the connections of one network thread share. Only that thread uses it, apart from the atomic members.
struct ConnectionHost {
    Api &api;
    const ListenerOptions options;
    /// Of the bodies that all threads are reading.
    std::atomic<std::size_t> &bodyBytes;
    /// Shared with answers on their way from other threads, which may come after the listener has gone.
    const std::shared_ptr<boost::asio::io_context> context = std::make_shared<boost::asio::io_context>(1);
    std::unordered_set<std::shared_ptr<Connection>> connections{};
    /// With those that are on their way from the thread that accepts.
    std::atomic<std::size_t> connectionCount = 0;
    bool draining = false;
};

/// One client: reads a request, has it admitted and answered, writes the answer, and starts over.
class Connection : public Transport::Owner, public std::enable_shared_from_this<Connection> {
public:
    using Clock = std::chrono::steady_clock;

    Connection(ConnectionHost &host, std::unique_ptr<Transport> transport, std::string peer);

    /// A surplus connection is there only to be told that the server is full.
    void start(bool isSurplus);
    /// Ends what has run out of time.
    void sweep(Clock::time_point now);
    /// Closes, unless an answer is owed.
    void drain();
    /// Closes if the client has yet to take its answer.
    void cutOffReply();
    void close();

private:
    class Answer;
    enum class State { Idle, ReadingHead, Admitting, ReadingBody, Handling, Writing, Lingering, Closed };

    void enter(State state);
    void extendDeadline(std::size_t bytes);
    void readMore();
    void onRead(std::size_t bytes) override;
    void parse();
    void admit();
    void onAdmitted(Api::Admission admission);
    bool reserveBody(std::uint64_t bytes);
    void dispatch();
    void watchForHangUp();

    void refuse(int status, ErrorKind kind, const QString &message);
    void respond(http::Response response);
    void write(State afterwards);
    void writeMore();
    void onWritten(std::size_t bytes) override;
    void awaitRequest();

    ConnectionHost &m_host;
    const std::unique_ptr<Transport> m_transport;
    const std::string m_peer;
    State m_state = State::Idle;
    Clock::time_point m_deadline;
    bool m_isSurplus = false;
    bool m_isReading = false;
    bool m_isWatching = false;

    boost::beast::flat_buffer m_input;
    std::optional<RequestParser> m_parser;
    std::size_t m_bodyLimit = 0;
    std::size_t m_bodyReserved = 0;
    bool m_wantsBody = true;

    std::string m_head;
    /// Keeps alive what is being written.
    http::Response m_response;
    std::vector<boost::asio::const_buffer> m_output;
    /// How many of those have been written.
    std::size_t m_written = 0;
    /// What follows the write: ReadingBody after "100 Continue", else Idle or Lingering.
    State m_afterWriting = State::Idle;
};

} // namespace leto
