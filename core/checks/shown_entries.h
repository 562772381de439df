#pragma once

#include "core/model/change/change.h"

namespace leto {

/// A set's entries as counts, findings and webhooks name them: a document's whole text is split into keys and hunks,
/// as far as that can be done with no store.
class ShownEntries {
public:
    /// The entries must outlive it.
    ShownEntries(std::optional<DocumentKind> kind, std::span<const Entry> entries);
    explicit ShownEntries(const ItemChangeSet &set) : ShownEntries(set.documentKind(), set.entries) {}

    std::span<const Entry> entries() const { return m_split ? *m_split : m_given; }

private:
    std::span<const Entry> m_given;
    std::optional<std::vector<Entry>> m_split;
};

} // namespace leto
