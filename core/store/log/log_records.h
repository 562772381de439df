#pragma once

#include "core/model/records/release.h"
#include "core/store/log/text_splice.h"

namespace leto::store {

/// What a release did to the keys of a document, as history tells it. Replaying the text does not need it.
struct KeyRecord {
    /// Without their paths.
    std::vector<Entry> entries{};
    /// The keys whose entries were too large to keep. Those are read from the texts.
    std::vector<std::string> large{};
    /// Where lists gained or lost an element, as "hosts[2]". Every index from there on may stand for another element.
    std::vector<std::string> shifts{};
};

/// The content of a release's row.
struct LoggedRelease {
    /// For the items as they are stored. A document's text is among them only where it cannot be spliced.
    std::vector<Entry> entries{};
    std::vector<TextSplice> splices{};
    /// Unset for a table, and where a document's keys must be read from its texts.
    std::optional<KeyRecord> keys{};
};

struct Checkpoint {
    Snapshot items{};
    Snapshot keyStamps{};
};

/// A namespace's items at one release.
struct LogPosition {
    Release release{};
    Snapshot items{};
    /// What loading it from the store costs, in bytes: the last checkpoint and the releases since.
    std::size_t loadCost = 0;
    /// For a document, rows without values that keyStampsOf() reads.
    Snapshot keyStamps{};
};

} // namespace leto::store
