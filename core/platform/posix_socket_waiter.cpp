#include "core/platform/socket_waiter.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <tuple>

namespace leto::platform {

bool waitForSocket(int socket, bool toWrite, std::chrono::milliseconds timeout)
{
    pollfd wanted{socket, static_cast<short>(toWrite ? POLLIN | POLLOUT : POLLIN), 0};
    return ::poll(&wanted, 1, static_cast<int>(timeout.count())) > 0;
}

SocketWaiter::SocketWaiter()
{
    // Without the pipe, a wait lasts until its timeout.
    if (::pipe(m_pipe.data()) != 0)
        return;
    for (const int end : m_pipe) {
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
        ::fcntl(end, F_SETFL, O_NONBLOCK);
    }
}

SocketWaiter::~SocketWaiter()
{
    for (const int end : m_pipe)
        ::close(end);
}

void SocketWaiter::wait(int socket, std::chrono::milliseconds timeout)
{
    std::array<pollfd, 2> wanted{{{m_pipe[0], POLLIN, 0}, {socket, POLLIN, 0}}};
    std::array<char, 256> wakes{};
    if (::poll(wanted.data(), wanted.size(), static_cast<int>(timeout.count())) > 0 && wanted[0].revents != 0)
        std::ignore = ::read(m_pipe[0], wakes.data(), wakes.size());
}

void SocketWaiter::wake()
{
    std::ignore = ::write(m_pipe[1], "w", 1);
}

} // namespace leto::platform
