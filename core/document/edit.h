#pragma once

#include "core/document/document.h"

/// Changing a document. Entries for one are of three sorts, which key_names.h tells apart:
///
/// - A key, as in a table. Its items' paths find it again after a list has shifted.
/// - A hunk: its base is the old lines and it wants the new ones; either is null if there are none. In a document with
///   keys, hunks carry only comments and layout, and are applied after the keys.
/// - DocumentKey, the whole text. Beside it there are no hunks, and keys have the names that they have in the wanted
///   text: a sealed one is the secret of its placeholder, a plain one takes its placeholder's place, and any other only
///   says what the text does.
namespace leto {

struct DocumentMerge {
    /// The entries that have an effect, based on the current document, with those that follow through an alias. Applied
    /// to that, they give `merged`. A whole text is split into keys and hunks wherever that is possible; where
    /// it is not, and for the first text, it is followed by the keys that it changes.
    std::vector<Entry> entries;
    /// By the key of the entry that was given, or for a whole text of one derived from it. overrule() settles one.
    std::vector<Conflict> conflicts;
    /// What conflicts is as it was. It has a fault() only if a whole text, or a hunk of a text without keys, gave it
    /// one. The stored items that have changed have no stamp.
    Document merged;
};

/// The three-way merge of entries with the current document. Every byte that they do not concern stays. The result is
/// read again, and an edit that did not give exactly what was asked is refused with its key.
Result<DocumentMerge> mergeDocument(const Address &address, const Document &current, std::span<const Entry> entries);

/// The same for entries that are based on this very document. A conflict is an error.
Result<Document> edit(const Document &document, std::span<const Entry> entries);

/// Completes entries that were made from keys() as for any table. A typed value takes the type that its text and the
/// old value allow, so `8` is a number and `no` a string; a new key gets its path; and a secret's type stays. Items
/// that come from another document keep their types.
void completeEntries(const Document &document, std::vector<Entry> &entries);
/// The type alone. `old` is null for a new key.
ValueType typeInDocument(const Document &document, const Item *old, std::string_view value);

/// The text as clients get it. `open` gives a secret's value. A document that isSecret() is opened as a whole.
Result<std::string> clearText(const Document &document, const std::function<Result<std::string>(const Item &)> &open);

} // namespace leto
