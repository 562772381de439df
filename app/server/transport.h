#pragma once

#include "core/model/result.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include <functional>
#include <span>

namespace leto {

using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

/// A byte stream over a socket, plain or TLS. One read and one write may be under way at a time.
class Transport {
public:
    /// Told of each operation's end, on the network thread. An operation keeps its owner alive.
    class Owner {
    public:
        virtual ~Owner() = default;
        /// 0 bytes: the stream has ended or failed.
        virtual void onRead(std::size_t bytes) = 0;
        virtual void onWritten(std::size_t bytes) = 0;
    };
    /// They must stay as they are until the write has ended.
    using Buffers = std::span<const boost::asio::const_buffer>;

    virtual ~Transport() = default;
    virtual Socket &socket() = 0;
    virtual void readSome(boost::asio::mutable_buffer buffer, std::shared_ptr<Owner> owner) = 0;
    virtual void writeSome(const Buffers &buffers, std::shared_ptr<Owner> owner) = 0;
};

using TransportFactory = std::function<std::unique_ptr<Transport>(Socket)>;

TransportFactory plainTransports();

struct TlsTransports {
    TransportFactory factory;
    /// Of the certificate, in seconds since 1970.
    std::int64_t expiry = 0;
};

/// TLS 1.2 or later, from PEM files.
Result<TlsTransports> tlsTransports(const std::string &certificateFile, const std::string &keyFile);

} // namespace leto
