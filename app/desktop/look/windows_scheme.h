#pragma once

#include "app/desktop/look/system_scheme.h"

namespace leto {

/// Tells the scheme which mode Windows has for apps, now and as it changes. Qt does not before 6.5.
void followWindowsScheme(SystemScheme *scheme);

} // namespace leto
