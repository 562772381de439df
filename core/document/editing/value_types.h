#pragma once

#include "core/document/document.h"

namespace leto::document {

/// The type that the text has if it is written without quotes. String if it cannot be.
ValueType bareTypeOf(DocumentKind kind, std::string_view value);

/// The item with a type that the document's syntax has. The document must have keys.
ItemPtr fittedTo(const Document &document, ItemPtr item);

} // namespace leto::document
