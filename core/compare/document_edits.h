#pragma once

#include "core/document/difference.h"
#include "core/formats/namespace_file.h"
#include "core/model/change/diff.h"
#include "core/model/records/catalog.h"

/// What a front end needs to put a document's edits together.
namespace leto {

/// "a.b[1].c" gives "a.b[1]", and that gives "a.b". Empty at the top.
std::string_view parentKeyOf(std::string_view key);
/// The keys of the list, list element or map of that name.
std::vector<ItemPtr> keysBelow(const Snapshot &keys, std::string_view parent);

/// editOf(), whose count of items is that of a document's keys or, if it has none, of its lines.
ItemChangeSet editOfKeys(const NamespaceState &state, std::vector<Entry> entries);

/// DocumentKey, even if the text stays, and the sealed items that differ.
std::vector<Entry> wholeTextEntries(const Document &before, const Document &after);
/// The document that such entries were made from.
Document beforeWholeText(const Document &after, std::span<const Entry> entries);

// In the next three, `secretKeys` is what request::ListSecretKeys gives.

/// The entries that give a document exactly this text: keys and hunks, or the whole text if it has none yet or is
/// secret as a whole. They need sealDifference() before they are shown or kept.
Result<DocumentDiff> diffText(const Document &current, std::string text, std::span<const std::string> secretKeys);
/// Seals the values that a set of those entries has for DocumentDiff::toSeal and for the secret keys.
Result<> sealDifference(ItemChangeSet &set, std::span<const std::string> toSeal,
                        std::span<const std::string> secretKeys, std::string_view publicKey);
/// Whether a key is secret in a document that has these keys, or would be if it were added.
bool isSecretIn(const Snapshot &keys, std::span<const std::string> secretKeys, std::string_view key);

/// diffSource() for a document that has keys. A list that the source gives replaces the list, and nothing moves.
std::vector<Entry> diffSourceKeys(const Document &current, std::vector<SourceItem> source, Prune prune);

/// rollbackOf(), for a document by key. If `keys` are given, only those and the keys below them go back.
Result<Change> rollbackByKey(const Catalog &catalog, const NamespaceState &current, const NamespaceState &earlier,
                             std::span<const std::string> keys = {});

/// Those of a merge's entries that were not given, and so follow through an alias.
std::vector<Entry> followersIn(std::span<const Entry> merged, std::span<const Entry> given);

/// Entries that were made from another text, based on this one. Where they conflict, the fields that they change win.
/// It is a Conflict if that concerns a hunk, or a list element that the document lacks.
Result<std::vector<Entry>> overruleConflicts(const Address &address, const Document &current,
                                             std::span<const Entry> entries);

} // namespace leto
