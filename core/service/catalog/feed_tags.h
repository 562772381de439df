#pragma once

#include "core/service/call.h"

namespace leto::service {

/// For each user, a digest that changes when, and only when, something that the user may view does. It remembers how
/// far it has got, so after a release it reads only what that changed. Used on one thread.
class FeedTags {
public:
    Result<std::string> tagOf(Call &call);

private:
    struct Seen {
        Revision revision = -1;
        /// A digest of all but the namespaces.
        std::string settings{};
        /// The highest revision of a namespace that concerns the user.
        Revision newest = 0;
    };

    Result<Revision> findNewest(Call &call, const Seen &seen);

    /// With the limits of a narrowed token.
    std::unordered_map<std::string, Seen> m_byUser;
    /// What was written between two revisions. Most users want the same.
    std::pair<Revision, Revision> m_writtenBetween;
    std::vector<NamespaceInfo> m_written;
};

} // namespace leto::service
