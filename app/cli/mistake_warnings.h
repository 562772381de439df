#pragma once

#include "app/cli/session.h"

namespace leto::cli {

/// What a change's keys and references are compared with.
enum class MistakeScope { Store, ChangeAlone };

/// Points out the change's likely mistakes on standard error. They stop nothing.
void warnOfMistakes(Session &session, const Change &change, MistakeScope scope = MistakeScope::Store);

} // namespace leto::cli
