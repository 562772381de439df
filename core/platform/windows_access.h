#pragma once

#include <vector>

/// Only on Windows.
namespace leto::platform {

/// A security descriptor with the file's access list. Empty if the file or the list cannot be read.
std::vector<char> accessListOf(const wchar_t *path);

} // namespace leto::platform
