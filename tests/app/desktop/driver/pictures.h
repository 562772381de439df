#pragma once

#include "tests/app/desktop/driver/desk.h"

namespace leto::test {

/// If LETO_PICTURES names a folder, saves the window there at 1280x720 with its dialogs and menus, light and dark.
void photograph(const Desk &desk, const QString &name);

} // namespace leto::test
