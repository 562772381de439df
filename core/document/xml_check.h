#pragma once

#include "core/text/faults.h"

namespace leto::document {

/// An empty text is fine. Entities are never expanded without bound, and nesting past the limit is a fault.
std::optional<SyntaxFault> findXmlFault(std::string_view text);

} // namespace leto::document
