#pragma once

#include "core/model/address.h"
#include "core/text/faults.h"

namespace leto {

/// The first fault in a document. An empty text is fine, JSON may have comments and YAML several documents. Aliases and
/// entities are never expanded without bound, and nesting past the limit is a fault.
std::optional<SyntaxFault> findSyntaxFault(DocumentKind kind, std::string_view text);

} // namespace leto
