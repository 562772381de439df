#pragma once

#include "core/formats/format.h"

namespace leto {

/// One flat map, since nesting could keep neither the order nor both "a" and "a.b". Every reader takes each value as
/// a string.
std::string writeYamlItems(std::span<const ItemPtr> items);

} // namespace leto
