#include "tests/app/desktop/workspace/support/session.h"

namespace leto::test {

FullDisk::FullDisk(std::size_t bytes) : m_previous(bytes)
{
    qFatal("Windows has no limit on file size");
}

FullDisk::~FullDisk()
{
    Q_UNREACHABLE();
}

} // namespace leto::test
