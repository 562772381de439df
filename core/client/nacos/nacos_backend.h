#pragma once

#include "core/client/nacos/settings.h"

namespace leto::nacos {

/// With the token that request::SignIn gives, or with none if the server asks for none.
std::unique_ptr<Backend> makeBackend(Lifecycle &lifecycle, const Settings &settings);

} // namespace leto::nacos
