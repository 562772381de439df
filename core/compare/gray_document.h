#pragma once

#include "core/document/document.h"
#include "core/model/change/gray.h"

/// Steps of a document's gray change that need a comparison with the release.
namespace leto {

/// The entries that release the gray change to all, and win over what has been released since.
Result<std::vector<Entry>> keepingGray(const Document &released, const Gray &gray);

struct GrayConversion {
    ItemChangeSet set;
    /// What that changes for the chosen clients: the keys of the releases since the gray change was sent.
    std::vector<Entry> gains{};
};

/// Sends a gray change that replaces the whole text again, as the keys that its author changed.
Result<GrayConversion> convertGray(const NamespaceState &released, const Gray &gray);

} // namespace leto
