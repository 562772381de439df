#pragma once

#include "core/model/change/hunk_key.h"

/// How a document's keys are named.
///
///     db.hosts[0].name   A path, as Spring writes it.
///     [a.b]              A name in brackets, only where two paths would collide, and for a top-level "content".
///     [prod] db.url      A key of a section with a profile, or one that a later section overrides.
///     db.hosts[+0]       In an entry: a new element before the one at 0. Further ones there are [+0.2], [+0.3]...
///     content@12         In an entry: a hunk of lines that starts at line 12.
///
/// Every index and line in an entry is one of the text that its author saw, so any entry can be left out.
namespace leto {

struct SectionedKey {
    /// Empty if the name has none.
    std::string_view section;
    std::string_view key;
};
SectionedKey splitSection(std::string_view name);

/// "a.b[1].c[2]" gives "a.b": the outermost list that the key is in. Empty if it is in none.
std::string_view outerListOf(std::string_view key);
/// What is laid over a document as one: the key's outermost list, or else the key.
std::string_view layerUnitOf(std::string_view key);
/// "a[1].b" and "a[+0].b" give "a[].b".
std::string withoutIndexes(std::string_view key);

} // namespace leto
