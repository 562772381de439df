#pragma once

#include "core/formats/format.h"

namespace leto {

/// Follows a value that ends in a backslash. dotenv reads on past \' to the next quote, and takes that as the end if it
/// can be. The one in this comment cannot. It is no comment of the key's.
inline constexpr std::string_view BackslashGuard = R"(ends in '\')";

/// Refuses a key or value that dotenv and a POSIX shell would not read alike.
Result<std::string> writeEnv(std::span<const ItemPtr> items);

/// Lines of "export KEY='value'". Refuses a key that is not a variable name.
Result<std::string> writeShell(std::span<const ItemPtr> items);

} // namespace leto
