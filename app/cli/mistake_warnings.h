#pragma once

#include "app/cli/session.h"

namespace leto::cli {

/// Points out the change's likely mistakes on standard error. They stop nothing.
void warnOfMistakes(Session &session, const Change &change);

} // namespace leto::cli
