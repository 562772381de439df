#pragma once

#include "core/document/edit.h"

/// The gray change of a document. It holds keys, with every element of each list that it touches, or else the whole
/// text with all of its sealed items.
namespace leto::service {

/// What a set that is sent to gray makes of the `stored` entries. The result's entries are the new gray change, and its
/// document is what the chosen clients get. Entries that are sent again as they are stored stay so.
Result<DocumentMerge> mergeDocumentGray(const ItemChangeSet &set, const Document &released,
                                        std::span<const Entry> stored);

/// Takes out of a gray change all that would hide the `released` entries, which give `result`.
void trimDocumentGray(std::vector<Entry> &gray, std::span<const Entry> released, const Document &result);

} // namespace leto::service
