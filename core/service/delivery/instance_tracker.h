#pragma once

#include "core/service/delivery/sightings.h"

#include <mutex>

namespace leto {

/// The sightings that one server makes. Noting one writes nothing: the host saves what has changed, now and then.
/// Thread-safe, and bounded: when it is full, new readers are left out until others have gone.
class InstanceTracker {
public:
    /// For 200,000 instances that read five namespaces each.
    static constexpr std::size_t DefaultCapacity = 2'200'000;

    /// A reader of one name takes one place of `capacity` for its fetches and one for its polls, or more if it
    /// describes itself at length.
    explicit InstanceTracker(std::size_t capacity = DefaultCapacity) : m_capacity(capacity) {}

    // `name` is a valid name.
    void fetched(const Reader &reader, std::string_view name, const Holdings &holdings, Time now,
                 std::optional<Unapplied> unapplied = {});
    void pollBegan(const Reader &reader, std::string_view name, Time now);
    void pollEnded(const Reader &reader, std::string_view name, bool hungUp, Time now);

    /// Takes over what was saved before this server started, since clients do not fetch again after a restart.
    void adopt(const SightingsByLine &saved);
    /// Merges in those of its own that the filter matches. Returns whether any reader has been left out lately.
    bool addTo(SightingsByLine &lines, const store::SightingsKey &filter) const;

    /// The rows that are due to be saved, longest due first, until they have `limit` entries. A change of no more than
    /// a time is due once a minute.
    std::vector<store::SightingsRow> takeUnsaved(Time now, std::size_t limit = SIZE_MAX);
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
        /// Those that its entries take.
        std::size_t places = 0;
    };

    /// Null if it is new and there is no room.
    Line *findLine(const Reader &reader, std::string_view name);
    template<typename Entries>
    typename Entries::mapped_type *findEntry(Line &line, Entries &entries, std::string key);

    /// Takes the lock for each of those lines in turn, so that readers get it in between. `visit` can erase its line.
    void visitLines(const std::vector<std::string> &keys,
                    const std::function<void(const std::string &, Line &)> &visit);

    const std::size_t m_capacity;
    mutable std::mutex m_mutex;
    std::unordered_map<std::string, Line> m_lines;
    std::size_t m_used = 0;
    bool m_overflowed = false;
};

} // namespace leto
