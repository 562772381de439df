#pragma once

#include "core/document/document.h"

/// One document over another, by key. The lower text keeps its look, and a list is replaced whole.
namespace leto {

/// An override over the public document. If either has no keys, the upper replaces the lower, unless it has no text.
Result<Document> layOver(const Document &lower, const Document &upper);

/// A gray change over a release, whatever the bases of its entries. One that has DocumentKey replaces the whole text.
Result<Document> layOver(const Document &released, std::span<const Entry> gray);

/// What to keep as the gray change that makes `wanted` of `released`: the keys that differ, those in `pinned` even if
/// they do not, and every element of each list that has such a key. edit() takes them too, to release them to all. If
/// either has no keys, it is the whole text.
std::vector<Entry> grayEntriesOf(const Document &released, const Document &wanted,
                                 std::span<const std::string> pinned = {});

} // namespace leto
