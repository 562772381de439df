#pragma once

#include "core/model/change/gray_edits.h"

/// What needs both a gray change and the release under it, for tables and documents alike.
namespace leto {

/// What the chosen clients get, in the stored form. The gray change's keys stay as they were sent; later releases show
/// through on the rest. Only a document can fail.
Result<Snapshot> withGray(std::optional<DocumentKind> kind, const Snapshot &released, const Gray &gray);

/// Of a document's entries: whether one is for its whole text.
bool hasWholeText(std::span<const Entry> entries);

/// A comparison with the release gives no entry for a key that is wanted as it is released. This adds one, which
/// changes nothing in the release, for each such key that the gray change has.
void restateGrayKeys(std::vector<Entry> &entries, const NamespaceState &released, const Gray &gray,
                     const KeyFilter &isNamed);

/// As sendingToGray(), but an entry that changes nothing in the release takes its key out of the gray change.
ItemChangeSet joiningGray(ItemChangeSet set, Audience audience, const Gray &current, const NamespaceState &released);

} // namespace leto
