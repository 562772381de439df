#pragma once

#include "core/document/node.h"

namespace leto::spring {

/// The value that Spring's loader gives a leaf of YAML, as JSON. It follows YAML 1.1: `on` is true, and `010` is 8.
std::string jsonOfLeaf(const document::Node &leaf);

} // namespace leto::spring
