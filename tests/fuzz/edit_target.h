#pragma once

#include <string_view>

namespace leto {

/// The first line is steps of two bytes, an action and a key's number; the second a value, with "~" for a line end. The
/// rest is a text, which is edited in every syntax that can read it.
void fuzzEdit(std::string_view bytes);

} // namespace leto
