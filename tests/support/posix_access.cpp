#include "tests/support/testing.h"

namespace leto::test {

bool isOwnerOnly(const QString &path)
{
    return QFile::exists(path)
        && !QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::WriteGroup | QFile::ReadOther
                                                  | QFile::WriteOther);
}

} // namespace leto::test
