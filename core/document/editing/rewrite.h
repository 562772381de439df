#pragma once

#include "core/document/editing/tree_edit.h"

namespace leto::document {

struct Rewritten {
    Document document;
    /// Keys that no operation named have changed too, through an alias.
    bool movedOthers = false;
};

/// Splices the operations into the text, reads that again, and refuses it unless it holds exactly what they ask.
Result<Rewritten> rewrite(const Document &document, std::span<const Operation> operations,
                          Clashes clashes = Clashes::Refuse);

/// The document with another text, and these sealed items in place of its own. What stays keeps its stamp.
Document withText(const Document &document, std::string text, std::span<const ItemPtr> secrets);
std::vector<ItemPtr> sealedItemsOf(const Document &document);

/// The document with an empty section at its end for each new profile that the items give, and the items' names for
/// them.
Document withSectionsFor(const Document &document, std::span<const Entry> entries,
                         std::map<std::string, std::string, std::less<>> &numberOfLabel);

} // namespace leto::document
