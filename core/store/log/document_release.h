#pragma once

#include "core/store/log/log_records.h"

/// A document's release, between the form in which it is stored and the one in which it is shown.
namespace leto::store {

/// A document's stored form on both sides of a release.
struct ReleaseSides {
    Snapshot before{};
    Snapshot after{};

    /// Whether either is secret as a whole.
    bool hasSecretText() const;
};

/// What leads from one side to the other. If one of `marks` makes the whole text secret, its sealed base is kept.
LoggedRelease logDifference(const ReleaseSides &sides, std::span<const Entry> marks);
/// The items before a release, without their stamps. Nothing if it does not tell them.
std::optional<Snapshot> undoRelease(Snapshot after, const LoggedRelease &logged);

/// As keys and hunks, or as the whole text where it has no parts to show.
std::vector<Entry> entriesToShow(DocumentKind kind, const LoggedRelease &logged, const ReleaseSides &sides);
/// What became of one name, or with DocumentKey of the text.
std::optional<Entry> entryOfKey(DocumentKind kind, const ReleaseSides &sides, std::string_view key);

} // namespace leto::store
