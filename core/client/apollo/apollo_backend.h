#pragma once

#include "core/client/apollo/settings.h"

namespace leto::portal {

/// An Apollo portal as a Backend: with an Open API token, or with what request::SignIn gives for a login.
std::unique_ptr<Backend> makeBackend(Lifecycle &lifecycle, const Settings &settings);

} // namespace leto::portal
