#pragma once

#include "core/platform/process.h"
#include "core/protocols/api.h"

namespace leto {

struct ListenerOptions {
    /// HOST:PORT, with an IPv6 address in brackets. Port 0 takes any free one.
    std::string address = "127.0.0.1:8080";
    /// PEM files. With both set, the port speaks TLS only.
    std::string certificateFile{};
    std::string keyFile{};
    /// How many carry the connections.
    std::size_t threads = platform::CanMoveSockets ? std::clamp(QThread::idealThreadCount(), 1, 8) : 1;
    std::size_t maxConnections = 20'000;
    /// The bytes of all bodies that are being read or worked on.
    std::size_t bodyBudget = 2 * limits::ChangeBytes;
    /// How long a client may take over the head of a request, or stall in a body or a reply.
    std::chrono::milliseconds clientTimeout = std::chrono::seconds(10);
};

/// Carries HTTP/1.1 between sockets and an Api, on threads of its own. It knows nothing of routes or rights.
class Listener {
public:
    /// Binds the port and starts serving.
    static Result<std::unique_ptr<Listener>> start(Lifecycle &lifecycle, Api &api, const ListenerOptions &options);
    virtual ~Listener() = default;

    /// Such as "https://127.0.0.1:8080", with the port that was bound.
    virtual std::string url() const = 0;
    /// The same with this machine's name in place of an address that stands for all.
    virtual std::string reachableUrl() const = 0;
    /// Reads the PEM files again, for the connections to come. If they are bad, the certificate stays. Thread-safe.
    virtual Result<> reloadCertificate() = 0;
};

} // namespace leto
