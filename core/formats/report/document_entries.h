#pragma once

#include "core/model/change/change.h"

/// A document's entries as people read them.
namespace leto {

/// The line at which the entry's lines start, if the set is of a document and the entry is a hunk.
std::optional<int> hunkLineIn(const ItemChangeSet &set, const Entry &entry);
/// Whether the set is of a document, and has an entry for its whole text.
bool hasWholeText(const ItemChangeSet &set);
/// False for XML and plain text.
bool syntaxHasKeys(DocumentKind kind);

/// "Lines 12–14", or in a text that has keys "Line 12: comments and layout".
QString describeHunk(const Entry &hunk, bool hasKeys);
/// Such as "new element before hosts[0]". Empty unless the key is in an element that is being inserted.
QString describeInsertion(std::string_view key);

struct SplitText {
    std::vector<Entry> entries{};
    /// False if they concern a secret whose sealed value the set lacks, or lack the layout of a first text. They can
    /// then be shown, but not sent.
    bool canBeSent = true;
};

/// The keys and hunks that the set's whole text changes. It needs no store. Nothing if the set has no whole text, or if
/// that cannot be split.
std::optional<SplitText> splitWholeText(const ItemChangeSet &set);

} // namespace leto
