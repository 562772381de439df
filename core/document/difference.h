#pragma once

#include "core/document/document.h"
#include "core/model/change/gray_edits.h"

/// From two documents to the entries between them.
namespace leto {

struct DocumentDiff {
    /// Keys in the order of the new text, then deletes, then hunks. Lists are compared as sequences.
    std::vector<Entry> entries{};
    /// The keys of those entries whose wanted value is plain and must be sealed before it is shown or kept. No hunk
    /// holds such a value.
    std::vector<std::string> toSeal{};
};

/// The entries with which edit() turns `before` into exactly `after`. If either has no keys they are hunks, and as a
/// last resort the whole text. A placeholder with no sealed item in `after` keeps the secret that it has in `before`,
/// also where it has moved; one that stands for none is an error. So is an `after` with a fault, if `before` has keys.
/// `isSecret` names further keys whose values must be sealed.
Result<DocumentDiff> diffDocuments(const Document &before, const Document &after, const KeyFilter &isSecret = {});

/// The keys alone, for carrying values from one document to another: no hunks, and nothing is refused. Secrets are as
/// they are on each side. Both must have keys.
std::vector<Entry> diffKeys(const Document &before, const Document &after);

/// For setting documents side by side: the keys of `other`, with each list element named as the one in `reference` that
/// it matches. One that matches none is named as an insertion.
Snapshot alignedKeys(const Document &reference, const Document &other);

} // namespace leto
