#pragma once

#include "core/model/records/release.h"

/// A gray change is laid over a namespace's current release, for some clients only. Every step of its life is an
/// ordinary change, so it needs the rights and approvals of a release.
namespace leto {

struct Gray {
    Address address;
    std::string namespaceId{};
    Revision revision = 0;
    std::string title{};
    std::string author{};
    Time time{};
    Audience audience{};
    /// Based on the release that each was first sent over.
    std::vector<Entry> entries{};
};

/// The set's entries for the audience only. The entries of the gray change that the namespace has, if any, stay unless
/// the set has their key.
ItemChangeSet sendingToGray(ItemChangeSet set, Audience audience, const std::optional<Gray> &current);
/// The same entries for another audience.
ItemChangeSet wideningOf(const NamespaceInfo &info, const Gray &gray, Audience audience);
/// Releases the entries to all. A key that a release has changed meanwhile is an ordinary conflict.
ItemChangeSet releaseToAllOf(const NamespaceInfo &info, const Gray &gray);
ItemChangeSet abandonmentOf(const NamespaceInfo &info);

} // namespace leto
