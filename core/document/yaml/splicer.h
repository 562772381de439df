#pragma once

#include "core/document/syntax.h"
#include "core/document/yaml/layout.h"

namespace leto::document::yaml {

/// See ParsedText::splicesFor().
Result<std::vector<Splice>> spliceMarks(const Layout &layout, std::span<const Node> marked);

} // namespace leto::document::yaml
