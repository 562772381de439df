#include "app/server/transport.h"

#include "core/model/clock.h"

#include <boost/asio/ssl.hpp>

namespace leto {
namespace {

namespace ssl = boost::asio::ssl;

template<typename Stream>
class StreamTransport : public Transport {
public:
    explicit StreamTransport(auto &&...arguments) : m_stream(std::forward<decltype(arguments)>(arguments)...) {}

    void readSome(boost::asio::mutable_buffer buffer, std::shared_ptr<Owner> owner) override
    {
        m_stream.async_read_some(buffer,
                                 [owner = std::move(owner)](boost::system::error_code error, std::size_t bytes) {
                                     owner->onRead(error ? 0 : bytes);
                                 });
    }

    void writeSome(const Buffers &buffers, std::shared_ptr<Owner> owner) override
    {
        m_stream.async_write_some(buffers,
                                  [owner = std::move(owner)](boost::system::error_code error, std::size_t bytes) {
                                      owner->onWritten(error ? 0 : bytes);
                                  });
    }

protected:
    Stream m_stream;
};

class PlainTransport : public StreamTransport<Socket> {
public:
    using StreamTransport::StreamTransport;
    Socket &socket() override { return m_stream; }
};

class TlsTransport : public StreamTransport<ssl::stream<Socket>> {
public:
    using StreamTransport::StreamTransport;
    Socket &socket() override { return m_stream.next_layer(); }

    /// The handshake is part of the first read.
    void readSome(boost::asio::mutable_buffer buffer, std::shared_ptr<Owner> owner) override
    {
        if (m_established)
            return StreamTransport::readSome(buffer, std::move(owner));
        m_stream.async_handshake(ssl::stream_base::server, [this, buffer, owner](boost::system::error_code error) {
            m_established = !error;
            if (error)
                owner->onRead(0);
            else
                readSome(buffer, owner);
        });
    }

private:
    bool m_established = false;
};

} // namespace

TransportFactory plainTransports()
{
    return [](Socket socket) { return std::make_unique<PlainTransport>(std::move(socket)); };
}

Result<TlsTransports> tlsTransports(const std::string &certificateFile, const std::string &keyFile)
{
    auto context = std::make_shared<ssl::context>(ssl::context::tls_server);
    SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
    SSL_CTX_set_options(context->native_handle(), SSL_OP_NO_RENEGOTIATION);
    boost::system::error_code error;
    if (context->use_certificate_chain_file(certificateFile, error))
        return fail(ErrorKind::Invalid, QObject::tr("Cannot load the certificate %1: %2"), certificateFile,
                    error.message());
    if (context->use_private_key_file(keyFile, ssl::context::pem, error))
        return fail(ErrorKind::Invalid, QObject::tr("Cannot load the key %1: %2"), keyFile, error.message());
    if (SSL_CTX_check_private_key(context->native_handle()) != 1)
        return fail(ErrorKind::Invalid, QObject::tr("The key %1 does not belong to the certificate %2"), keyFile,
                    certificateFile);
    int days = 0;
    int seconds = 0;
    ASN1_TIME_diff(&days, &seconds, nullptr, X509_get0_notAfter(SSL_CTX_get0_certificate(context->native_handle())));
    const auto expiry = std::chrono::floor<std::chrono::seconds>(currentTime()) + std::chrono::days(days)
        + std::chrono::seconds(seconds);
    return TlsTransports{
        [context](Socket socket) { return std::make_unique<TlsTransport>(std::move(socket), *context); },
        expiry.time_since_epoch().count()};
}

} // namespace leto
