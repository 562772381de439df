#pragma once

#include <QtGlobal>

#include <array>
#include <chrono>

/// For PostgreSQL, and so not on Windows.
namespace leto::platform {

/// Waits until the socket can be read or, if asked, written. Returns false if the time ran out first.
bool waitForSocket(int socket, bool toWrite, std::chrono::milliseconds timeout);

/// A wait for a socket that another thread can end.
class SocketWaiter {
public:
    SocketWaiter();
    ~SocketWaiter();
    Q_DISABLE_COPY_MOVE(SocketWaiter)

    /// A negative `socket` stands for none.
    void wait(int socket, std::chrono::milliseconds timeout);
    /// Ends the current wait, or else the next.
    void wake();

private:
    std::array<int, 2> m_pipe{-1, -1};
};

} // namespace leto::platform
