#pragma once

#include <QtGlobal>

namespace leto {

inline void require(bool holds, const char *what)
{
    if (!holds)
        qFatal("Broken: %s", what);
}

} // namespace leto
