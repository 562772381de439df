#pragma once

#include "core/client/git/settings.h"

namespace leto::git {

std::unique_ptr<Backend> makeBackend(Lifecycle &lifecycle, const Settings &settings);

} // namespace leto::git
