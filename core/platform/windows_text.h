#pragma once

#include <string>
#include <string_view>

/// Only on Windows.
namespace leto::platform {

/// Half of a surrogate pair becomes a byte that is not valid UTF-8, so that it is refused and not replaced.
std::string utf8Of(std::wstring_view text);

} // namespace leto::platform
