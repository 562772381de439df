#pragma once

#include "core/model/address.h"
#include "core/model/items/item.h"

/// The outlines of the last few texts, for the whole process. A submit reads the same text several times, as does a
/// window that shows it in several places.
namespace leto::document {

class Outline;

/// `text` holds the text as its plain value.
std::shared_ptr<const Outline> cachedOutline(DocumentKind kind, const ItemPtr &text);
/// The newest outlines are kept even if they are too large for it.
void setOutlineCacheSize(std::size_t bytes);

} // namespace leto::document
