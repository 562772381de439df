#pragma once

#include "core/client/foreign/text_namespace.h"

namespace leto::foreign {

/// The releases of a namespace that is kept as a text. What each has changed is worked out from the texts.
class TextHistory {
public:
    /// Gives the texts of the releases at those indexes.
    using Loader = std::function<Result<std::vector<std::string>>(std::span<const std::size_t>)>;

    /// The releases are oldest first, with rising numbers and no counts.
    TextHistory(NamespaceInfo info, std::vector<Release> releases, Loader load);

    const NamespaceInfo &info() const { return m_info; }
    /// Number 0 is the empty state before the first release.
    Result<NamespaceState> stateAt(ReleaseNumber number) const;
    /// The same, with its counts, and with the release that last changed each key if that is recent enough to be cheap.
    Result<NamespaceState> stampedStateAt(ReleaseNumber number) const;
    Result<ItemChangeSet> changesOf(ReleaseNumber number) const;
    Result<std::vector<HistoryRecord>> list(const HistoryQuery &query) const;
    /// Names the release behind each, if that is recent and can be read.
    void stamp(std::span<Conflict> conflicts) const;

private:
    /// Gets a release, with its stored items and those before it. Returns whether to go on.
    using Visitor = std::function<bool(const Release &release, const Snapshot &before, const Snapshot &after)>;

    Result<std::size_t> indexOf(ReleaseNumber number) const;
    /// From that index to the oldest release. A text that cannot be read counts as empty.
    Result<> walkBack(std::size_t from, const Visitor &visit) const;

    NamespaceInfo m_info;
    std::vector<Release> m_releases;
    Loader m_load;
};

} // namespace leto::foreign
