#pragma once

#include "core/service/served/served_state.h"
#include "core/store/tables/delivery_tables.h"

#include <map>

namespace leto {

/// What a reader was given of one namespace.
struct Holding {
    /// Empty for nothing.
    std::string namespaceId{};
    ReleaseNumber release = 0;
    /// As NamespaceInfo::gray, if the gray change was for this reader.
    Revision gray = 0;
    Revision revision = 0;

    bool operator==(const Holding &) const = default;
};

/// Of the reader's own app, and of the app that owns the name if it is public.
using Holdings = std::array<Holding, 2>;

Holdings holdingsOf(const Supplies &supplies);
/// A text for a client to give back once it has applied them, so that any node can tell what it has.
std::string receiptOf(const Holdings &holdings);
/// What is no receipt gives holdings that are never current.
Holdings holdingsInReceipt(std::string_view receipt);

/// What a reader could not apply.
struct Unapplied {
    ApplyFailure failure = ApplyFailure::Keys;
    /// The latest among its namespaces.
    Revision revision = 0;

    bool operator==(const Unapplied &) const = default;
};

/// What is known of one app's readers of one name in one environment.
///
/// A fetch tells who a reader is and what it has. Some clients fetch only after a change, so their long polls must tell
/// that they are still there; but a poll names no label, and some name no address. Hence the two lists.
struct Sightings {
    struct Fetch {
        Time time{};
        std::string source{};
        std::int64_t accessKey = 0;
        /// Never null. Most readers have the same, and share it.
        std::shared_ptr<const Holdings> holdings{};
        std::optional<Unapplied> unapplied{};
    };
    struct Presence {
        Time time{};
        /// The last poll ended because the client hung up.
        bool left = false;
        /// The polls that this process holds now. Not saved.
        int held = 0;
    };
    struct Seen {
        Reader reader;
        Time time;
        /// Valid as long as the Sightings are.
        const Fetch *fetch;
    };

    /// A reader that has been silent this long has gone: a poll lasts a minute, and its time is saved once a minute.
    static constexpr std::chrono::seconds Lifetime{180};
    /// The same for one that has hung up.
    static constexpr std::chrono::seconds LifetimeAfterLeaving{15};
    /// A fetch is kept this long, in case its reader was only cut off and polls again.
    static constexpr std::chrono::hours Retention{1};

    static std::string fetchKeyOf(const Reader &reader);
    static std::string presenceKeyOf(const Reader &reader);

    /// The readers that have not gone.
    std::vector<Seen> present(Time now) const;
    /// Keeps the later of each pair.
    void merge(const Sightings &other);
    void forgetBefore(Time time);
    std::size_t size() const { return fetches.size() + presences.size(); }
    /// For a Fetch: the last that were asked for, if they are the same.
    const std::shared_ptr<const Holdings> &share(const Holdings &holdings);

    std::string encode() const;
    /// Nothing for bytes that this version did not write: sightings are soon made again.
    static std::optional<Sightings> decode(std::string_view bytes);

    store::SightingsKey key{};
    /// In the spelling of a reader.
    std::string app{};
    /// Readers were left out for lack of room.
    bool partial = false;
    std::unordered_map<std::string, Fetch> fetches{};
    std::unordered_map<std::string, Presence> presences{};
    std::shared_ptr<const Holdings> lastShared{};
};

/// By lineOf().
using SightingsByLine = std::map<std::string, Sightings>;

/// What all servers have saved and the filter matches, merged.
Result<SightingsByLine> loadSavedSightings(Database &database, const store::SightingsKey &filter, Time now);

} // namespace leto
