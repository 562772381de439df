#include "tests/app/desktop/workspace/support/session.h"

#include <csignal>
#include <sys/resource.h>

namespace leto::test {
namespace {

std::size_t exchangeFileSizeLimit(std::size_t bytes)
{
    rlimit limit{};
    ::getrlimit(RLIMIT_FSIZE, &limit);
    const std::size_t previous = std::exchange(limit.rlim_cur, bytes);
    ::setrlimit(RLIMIT_FSIZE, &limit);
    return previous;
}

} // namespace

FullDisk::FullDisk(std::size_t bytes) : m_previous(exchangeFileSizeLimit(bytes))
{
    std::signal(SIGXFSZ, SIG_IGN);
}

FullDisk::~FullDisk()
{
    exchangeFileSizeLimit(m_previous);
}

} // namespace leto::test
