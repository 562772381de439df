#pragma once

#include "core/service/delivery/sightings.h"

#include <mutex>

namespace leto {

/// The sightings that one server makes. Noting one writes nothing: the host saves what has changed, now and then.
/// Thread-safe, and bounded: when it is full, new readers are left out until others have gone.
class InstanceTracker {
public:
    static constexpr std::size_t DefaultCapacity = 250'000;

    /// A reader of one name takes one place of `capacity` for its fetches and one for its polls.
    explicit InstanceTracker(std::size_t capacity = DefaultCapacity) : m_capacity(capacity) {}

    // `name` is a valid name.
    void fetched(const Reader &reader, std::string_view name, const Holdings &holdings, Time now);
    void pollBegan(const Reader &reader, std::string_view name, Time now);
    void pollEnded(const Reader &reader, std::string_view name, bool hungUp, Time now);

    /// Takes over what was saved before this server started, since clients do not fetch again after a restart.
    void adopt(const SightingsByLine &saved);
    /// Merges in those of its own that the filter matches. Returns whether any reader has been left out lately.
    bool addTo(SightingsByLine &lines, const store::SightingsKey &filter) const;

    /// The rows that are due to be saved. A change of no more than a time is due once a minute.
    std::vector<store::SightingsRow> takeUnsaved(Time now);
    /// Makes them due again.
    void failedToSave(const std::vector<store::SightingsRow> &rows);
    /// Frees the room of readers that have gone.
    void sweep(Time now);

private:
    struct Line {
        Sightings sightings{};
        bool changed = false;
        bool touched = false;
        Time saved{};
    };

    /// Null if it is new and there is no room.
    Line *findLine(const Reader &reader, std::string_view name);
    template<typename Entries>
    typename Entries::mapped_type *findEntry(Line &line, Entries &entries, std::string key);

    const std::size_t m_capacity;
    mutable std::mutex m_mutex;
    std::unordered_map<std::string, Line> m_lines;
    std::size_t m_used = 0;
    bool m_overflowed = false;
};

} // namespace leto
