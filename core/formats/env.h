#pragma once

#include "core/formats/format.h"

namespace leto {

/// Refuses a key or value that dotenv and a POSIX shell would not read alike.
Result<std::string> writeEnv(std::span<const ItemPtr> items);

/// Lines of "export KEY='value'". Refuses a key that is not a variable name.
Result<std::string> writeShell(std::span<const ItemPtr> items);

} // namespace leto
