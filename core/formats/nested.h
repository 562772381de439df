#pragma once

#include "core/formats/format.h"

namespace leto {

/// The items as a tree in YAML, JSON, TOML or INI, with their types, and their comments but in JSON. An error names a
/// key that the tree cannot hold, such as "a" beside "a.b".
Result<std::string> writeNested(std::span<const ItemPtr> items, Format format);

} // namespace leto
