#pragma once

#include "core/document/document.h"

namespace leto::document {

/// The keys and hunks that turn `before` into exactly `after`, whose placeholders all have their sealed items. Nothing
/// if it takes the whole text.
std::optional<std::vector<Entry>> splitIntoParts(const Document &before, const Document &after);

/// What differs between keys of the same name: creates and updates in the order of `to`, then deletes.
std::vector<Entry> diffByName(const Snapshot &from, std::span<const ItemPtr> to);

/// Of those, the entries in which more than the comment differs.
std::vector<Entry> diffValues(const Snapshot &from, const Snapshot &to);

} // namespace leto::document
