#pragma once

#include "core/document/edit.h"
#include "core/document/editing/tree_edit.h"

namespace leto::document {

/// mergeDocument() for entries that are all keys. The document must have keys.
Result<DocumentMerge> mergeKeys(const Address &address, const Document &current, std::span<const Entry> entries);

/// Makes the entries' wanted states true, whatever their bases. Lists go by index, and a key takes the place of
/// whatever is in its way.
Result<Document> forceKeys(const Document &document, std::span<const Entry> entries);

/// The first operation that adds an element further than just past the end of its list, or null.
const Operation *findGap(std::span<const Operation> operations);

ItemPtr withPath(const Item &item, std::vector<Segment> segments);

} // namespace leto::document
