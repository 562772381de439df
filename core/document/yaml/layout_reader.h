#pragma once

#include "core/document/yaml/layout.h"

namespace leto::document::yaml {

/// Refuses a text whose aliases would expand beyond the limits, without expanding them.
tl::expected<Layout, SyntaxFault> readLayout(std::string_view text);

} // namespace leto::document::yaml
