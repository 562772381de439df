#pragma once

#include "core/document/document.h"

#include <unordered_set>

namespace leto::document {

/// One document's keys in the terms of another. Both must have keys.
struct Alignment {
    Alignment(const Document &reference, const Document &other);

    /// One for each key of the other's outline, with the name and path that an entry for the reference would have.
    std::vector<ItemPtr> items;
    /// The reference's lists that the other has too, if only empty.
    std::unordered_set<const Node *> sharedLists;
    /// The names of the other's empty lists that have elements in the reference.
    std::unordered_set<std::string> emptiedLists;
};

/// `after`, in which each placeholder that has no sealed item takes the secret that it stands for in `before`. One that
/// stands for none stays as text, and its key is added to `orphans`.
Document withSecretsOf(const Document &before, const Document &after, std::vector<std::string> &orphans);
/// The same, with an error for an orphan.
Result<Document> withSecretsOf(const Document &before, const Document &after);

} // namespace leto::document
