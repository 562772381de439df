#pragma once

#include "core/formats/format.h"

namespace leto {

/// Flattens one document: the one numbered `chosen`, from 1, or with 0 the only one that holds anything.
Result<Source> readYamlItems(std::string_view text, int chosen);

/// One flat map, since nesting could keep neither the order nor both "a" and "a.b". Every reader takes each value as
/// a string.
std::string writeYamlItems(std::span<const ItemPtr> items);

} // namespace leto
