#pragma once

#include "core/model/change/change.h"

#include <map>

namespace leto {

/// Names an entry by its place in a change.
struct EntryRef {
    std::uint32_t set = 0;
    std::uint32_t entry = 0;

    auto operator<=>(const EntryRef &) const = default;
};

/// A create and a delete that are one rename.
struct Rename {
    EntryRef created;
    EntryRef deleted;
    /// Both halves as an update. It is only for showing, since its two items have different keys.
    Entry whole;
};

/// The counts with so many creates and deletes taken as that many updates.
EntryCounts withRenames(const EntryCounts &counts, std::size_t renames);

/// The renames of a change. No entry is part of two.
class Renames {
public:
    Renames() = default;
    explicit Renames(const Change &change);

    const std::vector<Rename> &all() const { return m_all; }
    /// The one of which the entry is either half, or null.
    const Rename *of(EntryRef half) const;

private:
    std::vector<Rename> m_all;
    std::map<EntryRef, std::size_t> m_places;
};

/// countEntries(), with each rename as one update.
EntryCounts countLines(const Change &change);

} // namespace leto
